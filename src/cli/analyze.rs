//! `abgram analyze`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::input::Learning;
use super::output::Output;
use super::{Status, progress, report};

/// Measure a grammar, and show a phrase and a context for each of its subtypes
#[derive(Args, Debug)]
#[command(after_help = "Example:\n  abgram analyze grammar.abg")]
pub struct Analyze {
    /// A grammar, or a corpus to learn one from
    file: PathBuf,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    learning: Learning,
}

impl Analyze {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        let grammar = self.learning.learn(&[&self.file])?;
        self.output.print(grammar.corpus().paths(), out, |out| {
            let status = report::in_brief(grammar.corpus());
            let analysis = progress::watch("analysing", grammar.corpus().budget(), |monitor| grammar.analyze(monitor))?;
            Ok(status.max(report::result(&analysis, &analysis.notes, out)?))
        })
    }
}
