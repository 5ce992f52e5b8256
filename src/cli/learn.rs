//! `abgram learn`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::input::{Choices, Learning, Rarity, one_of};
use super::output::Output;
use super::{Status, progress, report};
use crate::{Corpus, HandoutFormat, Monitor};

const FORMATS: Choices<HandoutFormat> = &[
    ("text", HandoutFormat::Text, "For a terminal"),
    ("latex", HandoutFormat::Latex, "A whole document"),
    ("html", HandoutFormat::Html, "A web page"),
];

/// Print the grammar learned from all the files together
#[derive(Args, Debug)]
#[command(
    after_help = "Examples:\n  abgram learn corpus.abg -o grammar.abg\n  abgram learn --class 2-valued corpus.abg\n  \
                        abgram learn --all --class optimal corpus.abg\n  abgram learn --steps --format latex corpus.abg -o steps.tex"
)]
pub struct Learn {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// List the class's whole set of grammars, up to renaming: VG_k, OG or MG for structures, amb[ψ] for strings
    #[arg(long, conflicts_with = "min_share")]
    all: bool,
    /// Only count that set
    #[arg(long, conflicts_with = "min_share")]
    count: bool,
    /// Work the algorithm RG through: the labelled structures, the general form, the equations, the unifier and the grammar
    #[arg(long, conflicts_with_all = ["all", "count", "class", "min_share"])]
    steps: bool,
    /// How to write the steps [default: text]
    #[arg(long, requires = "steps", value_parser = one_of(FORMATS))]
    format: Option<HandoutFormat>,
    #[command(flatten)]
    rarity: Rarity,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    learning: Learning,
}

impl Learn {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        if self.steps {
            let corpus = self.learning.read(&self.files)?;
            return self.output.print(corpus.paths(), out, |out| {
                let status = report::aside(&corpus);
                let steps = corpus.steps(self.format.unwrap_or_default())?;
                Ok(status.max(report::result(&steps, &steps.notes, out)?))
            });
        }
        if self.all || self.count {
            let corpus = self.learning.read(&self.files)?;
            return self.output.print(corpus.paths(), out, |out| {
                let status = report::aside(&corpus);
                Ok(status.max(if self.count { count(&corpus, out)? } else { list(&corpus, out)? }))
            });
        }
        let grammar = self.learning.learn(&self.files)?;
        self.output.print(grammar.corpus().paths(), out, |out| {
            if self.output.takes(grammar.corpus(), grammar.is_empty())? {
                match self.rarity.min_share.map(|share| grammar.excerpt(share)).transpose()? {
                    Some(excerpt) => report::result(&excerpt, &[excerpt.note()], out)?,
                    None => report::result(&*grammar, &[], out)?,
                };
            }
            Ok(report::aside(grammar.corpus()))
        })
    }
}

fn count(corpus: &Corpus, out: &mut dyn Write) -> Result<Status> {
    let count = progress::watch("listing", corpus.budget(), |monitor| corpus.count_grammars(monitor));
    report::result(format_args!("{count}\n"), &count.notes, out)
}

fn list(corpus: &Corpus, out: &mut dyn Write) -> Result<Status> {
    let monitor = Monitor::default();
    let mut grammars = corpus.grammars(&monitor);
    let numbered = (1u64..)
        .zip(&mut grammars)
        .map(|(number, grammar)| format!("{}# grammar {number}\n{grammar}", if number == 1 { "" } else { "\n" }));
    progress::list("listing", corpus.budget(), &monitor, numbered, out)?;
    let ending = if grammars.is_cut_short() { "\n# undecided: the budget cut this list short\n" } else { "" };
    report::result(ending, &grammars.notes(), out)
}
