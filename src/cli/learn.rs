//! `abgram learn`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::input::Learning;
use super::meter::{Listed, Meter};
use super::output::Output;
use super::{Status, report};
use crate::grammar::print;
use crate::ide;
use crate::ide::Snapshot;
use crate::learn::GrammarSet;

/// Print the grammar learned from all the files together
#[derive(Args, Debug)]
#[command(
    after_help = "Examples:\n  abgram learn corpus.abg -o grammar.abg\n  abgram learn --class 2-valued corpus.abg\n  \
                        abgram learn --all --class optimal corpus.abg"
)]
pub struct Learn {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// List the class's whole set of grammars, up to renaming: VG_k, OG or MG for structures, amb[ψ] for strings
    #[arg(long)]
    all: bool,
    /// Only count that set
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    learning: Learning,
}

impl Learn {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        if self.all || self.count {
            let project = self.learning.read(&self.files)?;
            return self.output.print(&project.inputs, out, |out| self.list(&project, out));
        }
        let project = self.learning.learn(&self.files)?;
        self.output.print(&project.inputs, out, |out| self.write_grammar(&project, out))
    }

    fn write_grammar(&self, project: &Snapshot, out: &mut dyn Write) -> Result<Status> {
        if !self.output.takes(project.grammar()) {
            return Ok(report::aside(project));
        }
        if let Some(least) = ide::describe_least(project) {
            writeln!(out, "# {least}")?;
        }
        out.write_all(print::grammar(project.grammar(), project.notation(project.main_file())).as_bytes())?;
        out.flush()?;
        Ok(report::aside(project))
    }

    fn list(&self, project: &Snapshot, out: &mut dyn Write) -> Result<Status> {
        let (status, notation) = (report::aside(project), project.notation(project.main_file()));
        let class = project.settings().class;
        let (mut set, mut meter) = (GrammarSet::new(project.corpus(), class), Meter::new("listing", project));
        let Listed { count, is_cut_short } = meter.list(out, |before, budget| {
            Ok(set.next(budget)?.map(|grammar| match self.count {
                true => String::new(),
                false => {
                    let gap = if before == 0 { "" } else { "\n" };
                    format!("{gap}# grammar {}\n{}", before + 1, print::grammar(&grammar, notation))
                }
            }))
        })?;
        match (self.count, is_cut_short) {
            (true, false) => writeln!(out, "{count}")?,
            (true, true) => writeln!(out, "at least {count}")?,
            (false, true) => writeln!(out, "\n# undecided: the budget cut this list short")?,
            (false, false) => {}
        }
        out.flush()?;
        if is_cut_short {
            return Ok(meter.warn(format_args!("the list is cut short at {count}")));
        }
        if count == 0 {
            report::note(format_args!(
                "warning[not-learnable]: no {class} grammar covers every sample; `abgram check` shows the conflicts"
            ));
            return Ok(Status::Faulty);
        }
        Ok(status)
    }
}
