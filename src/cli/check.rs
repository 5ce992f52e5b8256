//! `abgram check`

use std::fmt::Write as _;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::Status;
use super::input::Learning;
use super::output::Output;
use super::report::{self, Record};
use crate::formats::visible::visible;
use crate::ide;
use crate::ide::Severity;

/// Report what is wrong with each file
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  abgram check corpus.abg\n  abgram check --format json *.abg")]
pub struct Check {
    /// Each is a problem of its own
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    learning: Learning,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
enum Format {
    /// Source excerpts with labels
    #[default]
    Text,
    /// A line for each diagnostic
    Short,
    /// One array, with hints and related locations
    Json,
}

impl Check {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        let renderer = self.output.renderer();
        // Nothing is written until every file is read, as the last one may use the file that the output goes to.
        let (mut text, mut summaries, mut inputs) = (String::new(), Vec::new(), self.files.clone());
        let (mut status, mut records) = (Status::Clean, Vec::new());
        for (index, file) in self.files.iter().enumerate() {
            let mut project = match self.learning.learn(std::slice::from_ref(file)) {
                Ok(project) => project,
                Err(error) => {
                    report::failure(&error);
                    status = Status::Failed;
                    continue;
                }
            };
            inputs.append(&mut project.inputs);
            ide::review(&project);
            let diagnostics = ide::diagnostics(&project);
            status = status.max(report::status(&diagnostics));
            for diagnostic in &diagnostics {
                match self.format {
                    Format::Json => records.push(Record::new(&project, diagnostic)),
                    // A hint's line is shown with the warning that cites it.
                    _ if diagnostic.code.severity() == Severity::Hint => {}
                    Format::Short => writeln!(text, "{}", Record::new(&project, diagnostic))?,
                    Format::Text => writeln!(text, "{}\n", report::excerpt(&project, diagnostic, &renderer))?,
                }
            }
            if self.format == Format::Text {
                summaries.push(format!("{}: {}", project.path(project.main_file()).display(), ide::summary(&project)));
            }
            if index + 1 < self.files.len() {
                drop(project.into_host());
            }
        }
        if self.format == Format::Json {
            writeln!(text, "{}", visible(&serde_json::to_string_pretty(&records)?))?;
        }
        // A report that lacks a file is not whole.
        if status != Status::Failed || !self.output.is_given() {
            self.output.write(&text, &inputs, out)?;
        }
        for summary in summaries {
            report::note(summary);
        }
        Ok(status)
    }
}
