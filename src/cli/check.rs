//! `abgram check`

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::Write;
use std::mem::ManuallyDrop;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::input::Learning;
use super::output::Output;
use super::{Status, report};
use crate::formats::visible::visible;
use crate::{Diagnostic, Severity, Style};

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
pub enum Format {
    /// Source excerpts with labels
    #[default]
    Text,
    /// A line for each diagnostic
    Short,
    /// One array, with hints and related locations
    Json,
}

impl Format {
    pub fn render(self, diagnostics: &[Diagnostic], style: Style) -> Result<String> {
        if self == Self::Json {
            // A million diagnostics are too much to hold twice.
            let mut json = serde_json::to_string_pretty(&diagnostics)?;
            if let Cow::Owned(escaped) = visible(&json) {
                json = escaped;
            }
            return Ok(json + "\n");
        }
        let mut text = String::new();
        // A hint's line is shown with the warning that cites it.
        let mut shown: Vec<_> = diagnostics.iter().filter(|diagnostic| diagnostic.severity != Severity::Hint).collect();
        // After thousands of excerpts, only the end is still on screen.
        shown.sort_by_key(|diagnostic| self == Self::Text && diagnostic.code == "far-from-class");
        for diagnostic in shown {
            if self == Self::Text {
                writeln!(text, "{}\n", diagnostic.excerpt(style))?;
            } else {
                writeln!(text, "{diagnostic}")?;
            }
        }
        Ok(text)
    }
}

impl Check {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        let style = self.output.style();
        // Nothing is written until every file is read, as the last one may use the file that the output goes to.
        let (mut diagnostics, mut summaries, mut paths) = (Vec::new(), Vec::new(), self.files.clone());
        let mut status = Status::Clean;
        for (index, file) in self.files.iter().enumerate() {
            let grammar = match self.learning.for_one_of(file, &self.files).learn(&[file]) {
                Ok(grammar) => grammar,
                Err(error) => {
                    status = report::failure(&error);
                    continue;
                }
            };
            paths.extend_from_slice(grammar.corpus().paths());
            diagnostics.extend(grammar.diagnostics());
            if self.format == Format::Text {
                summaries.push(format!("{}: {}", grammar.corpus().name().display(), grammar.summary()));
            }
            if index + 1 < self.files.len() {
                drop(ManuallyDrop::into_inner(grammar));
            }
        }
        let text = self.format.render(&diagnostics, style)?;
        // A report that lacks a file is not whole.
        if status != Status::Failed || !self.output.is_given() {
            self.output.write(&text, &paths, out)?;
        }
        for summary in summaries {
            report::note(summary);
        }
        Ok(status.max(report::status(&diagnostics)))
    }
}
