//! `abgram reduce`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::input::Learning;
use super::meter::Meter;
use super::output::Output;
use super::{Status, report};
use crate::grammar::print;
use crate::ide::Snapshot;
use crate::learn;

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
        let project = self.learning.learn(std::slice::from_ref(&self.file))?;
        self.output.print(&project.inputs, out, |out| self.reduce(&project, out))
    }

    fn reduce(&self, project: &Snapshot, out: &mut dyn Write) -> Result<Status> {
        let (status, mut meter) = (report::aside(project), Meter::new("reducing", project));
        let reduction = meter.run(|budget| learn::reduce(project.grammar(), budget));
        if self.output.takes(&reduction.grammar) {
            out.write_all(print::grammar(&reduction.grammar, project.notation(project.main_file())).as_bytes())?;
            out.flush()?;
        }
        if reduction.grammar.words().next().is_none() {
            report::note("note: the grammar generates no sentence, so no entry is left");
        }
        Ok(match reduction.is_reduced {
            true => status,
            false => meter.warn("this grammar is adequate and has the same structures, but may not be in reduced form"),
        })
    }
}
