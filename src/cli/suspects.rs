//! `abgram suspects`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clap::builder::RangedU64ValueParser;

use super::check::Format;
use super::input::Learning;
use super::output::Output;
use super::{Status, report};
use crate::Monitor;

/// List the uses of words that are most likely to be mistakes, the likeliest first
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  abgram suspects treebank.conllu\n  \
                        abgram suspects train.conllu dev.conllu --count 300 --format json")]
pub struct Suspects {
    /// They are one corpus
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How many to list at most
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    count: usize,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    learning: Learning,
}

impl Suspects {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        let grammar = self.learning.learn(&self.files)?;
        self.output.refuse_inputs(grammar.corpus().paths())?;
        let suspects = grammar.suspects(self.count, &Monitor::default())?;
        self.output.write(&self.format.render(&suspects, self.output.style())?, grammar.corpus().paths(), out)?;
        if suspects.is_empty() && self.format == Format::Text {
            report::note(format_args!("{}: no use of a word is suspect", grammar.corpus().name().display()));
        }
        Ok(report::in_brief(grammar.corpus()))
    }
}
