//! `abgram reduce`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::input::Learning;
use super::output::Output;
use super::{Status, progress, report};

/// Print the grammar in reduced form: the same structures, with no entry or slash to spare
#[derive(Args, Debug)]
#[command(after_help = "Example:\n  abgram reduce grammar.abg -o reduced.abg")]
pub struct Reduce {
    /// A grammar, or a corpus to learn one from
    file: PathBuf,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    learning: Learning,
}

impl Reduce {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        let grammar = self.learning.learn(&[&self.file])?;
        self.output.print(grammar.corpus().paths(), out, |out| {
            let status = report::aside(grammar.corpus());
            let reduction = progress::watch("reducing", grammar.corpus().budget(), |monitor| grammar.reduce(monitor))?;
            let text = if self.output.takes(grammar.corpus(), reduction.words == 0)? {
                reduction.grammar.as_str()
            } else {
                ""
            };
            Ok(status.max(report::result(text, &reduction.notes, out)?))
        })
    }
}
