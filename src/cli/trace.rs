//! `abgram trace`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use super::input::{self, Learning, sentence_length};
use super::output::Output;
use super::{Status, progress, report};
use crate::Tracing;

/// Feed the samples in order to the papers' learning function, and show each change of mind
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  abgram trace corpus.abg --target grammar.abg\n  \
                        abgram trace corpus.abg --class minimal --whole\n  abgram trace corpus.abg --format svg -o trace.svg")]
pub struct Trace {
    file: PathBuf,
    /// Mark the sample from which the hypothesis has the language of this grammar
    #[arg(long, value_name = "GRAMMAR")]
    target: Option<PathBuf>,
    /// When learning from strings, compare with the target's strings of up to this many words
    #[arg(long, value_name = "WORDS", default_value = "12", requires = "target", value_parser = sentence_length())]
    strings: usize,
    /// Show the whole of each hypothesis, and not only the entries that changed
    #[arg(long)]
    whole: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    learning: Learning,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
enum Format {
    /// A table
    #[default]
    Text,
    /// One object
    Json,
    /// A plot of degree, size and number of candidates against samples
    Svg,
}

impl Trace {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        if input::is_stdin(&self.file) && self.target.as_deref().is_some_and(input::is_stdin) {
            bail!("standard input can hold the corpus or the target, but not both");
        }
        let corpus = self.learning.read(&[&self.file])?;
        let target = self.target.as_ref().map(|path| self.learning.for_reference(path).learn(&[path])).transpose()?;
        let paths = [target.as_ref().map_or(&[][..], |target| target.corpus().paths()), corpus.paths()].concat();
        self.output.print(&paths, out, |out| {
            let mut status = report::in_brief(&corpus);
            if let Some(target) = &target {
                status = status.max(report::in_brief(target.corpus()));
            }
            let tracing = Tracing { target: target.as_deref(), strings: self.strings, whole: self.whole };
            let trace = progress::watch("tracing", corpus.budget(), |monitor| corpus.trace(tracing, monitor))?;
            match self.format {
                Format::Text => write!(out, "{trace}")?,
                Format::Svg => write!(out, "{}", trace.svg())?,
                Format::Json => {
                    serde_json::to_writer_pretty(&mut *out, &trace).map_err(std::io::Error::from)?;
                    writeln!(out)?;
                }
            }
            out.flush()?;
            Ok(status.max(report::notes(&trace.notes)))
        })
    }
}
