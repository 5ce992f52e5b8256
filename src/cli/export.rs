//! `abgram export`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::{Args, ValueEnum};

use super::input::Learning;
use super::output::Output;
use super::{Status, report};
use crate::formats::cfg::{self, Form};
use crate::formats::export::{self, Exported};
use crate::grammar::Senses;
use crate::ide::Snapshot;

/// Print the grammar of a file, or its derivations, in another format
#[derive(Args, Debug)]
#[command(after_help = "What a format cannot hold is reported, and the exit status is then 1.\n\n\
    Examples:\n  abgram export corpus.abg --to nltk -o lexicon.ccg\n  abgram export grammar.abg --to cfg --small\n  \
    abgram export corpus.abg --to auto")]
pub struct Export {
    /// A grammar, or a corpus to learn one from
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    /// For cfg: fewer and longer rules, in place of Chomsky normal form
    #[arg(long)]
    small: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    learning: Learning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    /// A lexicon for NLTK's CCG parser
    Nltk,
    /// A context-free grammar with the same strings, as NLTK reads them
    Cfg,
    /// The lexicon as one object
    Json,
    /// The lexicon with an entry a row
    Tsv,
    /// The lexicon as a document
    Latex,
    /// A derivation of each sample or, if there are none, of each check
    Auto,
}

impl Export {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        ensure!(!self.small || self.to == Format::Cfg, "`--small` goes with `--to cfg` only");
        let project = self.learning.learn(&self.files)?;
        self.output.print(&project.inputs, out, |out| self.export(&project, out))
    }

    fn export(&self, project: &Snapshot, out: &mut dyn Write) -> Result<Status> {
        let status = report::aside(project);
        let Exported { text, omissions } = self.convert(project)?;
        for omission in &omissions {
            report::note(format_args!("warning: left out {omission}"));
        }
        if self.output.takes(project.grammar()) {
            out.write_all(text.as_bytes())?;
        }
        Ok(if omissions.is_empty() { status } else { Status::Faulty })
    }

    fn convert(&self, project: &Snapshot) -> Result<Exported> {
        let (grammar, notation) = (project.grammar(), project.notation(project.main_file()));
        let text = match self.to {
            Format::Nltk => return Ok(export::nltk(grammar)),
            Format::Auto => return Ok(derivations(project)),
            Format::Cfg => cfg::write(grammar, if self.small { Form::Small } else { Form::Chomsky }, notation)
                .map_err(|why| anyhow!("cannot write the context-free grammar: {why}"))?,
            Format::Json => export::json(grammar, notation),
            Format::Tsv => export::tsv(grammar, notation),
            Format::Latex => export::latex(grammar, notation),
        };
        Ok(Exported { text, omissions: Vec::new() })
    }
}

fn derivations(project: &Snapshot) -> Exported {
    let corpus = project.corpus();
    let (lines, senses) = match corpus.sample_count() {
        0 => (corpus.checks().to_vec(), Senses::Any),
        _ => (corpus.samples().map(|(id, _)| id).collect(), Senses::Exact),
    };
    let phrases = lines.into_iter().filter_map(|id| {
        let (file, line) = project.line_number(id);
        Some((format!("{}:{line}", project.path(file).display()), corpus[id].phrase()?))
    });
    export::auto(project.grammar(), phrases, senses, corpus.types())
}
