//! `abgram check`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::Status;
use super::input::Learning;
use super::report::{self, Record};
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
    pub fn run(self, out: &mut impl Write) -> Result<Status> {
        let renderer = report::renderer();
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
            project.review();
            let diagnostics = project.diagnostics();
            status = status.max(report::status(&diagnostics));
            for diagnostic in &diagnostics {
                match self.format {
                    Format::Json => records.push(Record::new(&project, diagnostic)),
                    // A hint's line is shown with the warning that cites it.
                    _ if diagnostic.code.severity() == Severity::Hint => {}
                    Format::Short => Record::new(&project, diagnostic).write_line(out)?,
                    Format::Text => writeln!(out, "{}\n", report::excerpt(&project, diagnostic, &renderer))?,
                }
            }
            if self.format == Format::Text {
                out.flush()?;
                report::note(format_args!("{}: {}", project.path(project.main_file()).display(), project.summary()));
            }
            if index + 1 < self.files.len() {
                drop(std::mem::ManuallyDrop::into_inner(project));
            }
        }
        if self.format == Format::Json {
            serde_json::to_writer_pretty(&mut *out, &records).map_err(io::Error::from)?;
            writeln!(out)?;
        }
        Ok(status)
    }
}
