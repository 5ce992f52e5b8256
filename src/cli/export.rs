//! `abgram export`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::input::{Learning, Rarity, one_of};
use super::output::Output;
use super::{Status, report};
use crate::ExportFormat;
use crate::api::choices::EXPORT_FORMATS;

/// Print the grammar of a file, or its derivations, in another format
#[derive(Args, Debug)]
#[command(after_help = "What a format cannot hold is reported, and the exit status is then 1.\n\n\
    Examples:\n  abgram export corpus.abg --to nltk -o lexicon.ccg\n  abgram export grammar.abg --to cfg --small\n  \
    abgram export corpus.abg --to auto\n  abgram export grammar.abg --to html --whole -o handout.html")]
pub struct Export {
    /// A grammar, or a corpus to learn one from
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = one_of(EXPORT_FORMATS))]
    to: ExportFormat,
    /// For cfg: fewer and longer rules, in place of Chomsky normal form
    #[arg(long)]
    small: bool,
    /// For latex and html: the whole file, each check with its derivations
    #[arg(long, conflicts_with = "min_share")]
    whole: bool,
    #[command(flatten)]
    rarity: Rarity,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    learning: Learning,
}

impl Export {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        let format = self.to.variant(self.small, self.whole)?;
        let grammar = self.learning.learn(&self.files)?;
        self.output.print(grammar.corpus().paths(), out, |out| {
            let status = report::aside(grammar.corpus());
            let export = match self.rarity.min_share.map(|share| grammar.excerpt(share)).transpose()? {
                Some(excerpt) => {
                    report::note(excerpt.note());
                    excerpt.export(format)?
                }
                None => grammar.export(format)?,
            };
            let status = status.max(report::notes(&export.notes));
            if self.output.takes(grammar.corpus(), grammar.is_empty())? {
                write!(out, "{export}")?;
            }
            Ok(status)
        })
    }
}
