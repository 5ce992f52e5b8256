//! `abgram generate`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::import::IMPORTED_LENGTH;
use super::input::{Learning, sentence_length};
use super::output::Output;
use super::{Status, progress, report};
use crate::{Generation, Monitor};

/// Print sentences of the grammar as a corpus, shortest first or at random
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  abgram generate grammar.abg --max-length 4\n  \
                        abgram generate grammar.abg --strings --seed 1 --count 20\n  \
                        abgram generate grammar.abg --characteristic | abgram learn -")]
#[command(mut_arg(IMPORTED_LENGTH, |arg| arg.long("import-max-length")))]
pub struct Generate {
    /// A grammar, or a corpus to learn one from
    file: PathBuf,
    /// Print strings in place of structures
    #[arg(long)]
    strings: bool,
    /// Print at most this many [default: 100, or all that `--max-length` lets through in order]
    #[arg(long, short = 'n', value_name = "N")]
    count: Option<usize>,
    /// Print none of more words than this [default at random: 12]
    #[arg(long, value_name = "WORDS", value_parser = sentence_length())]
    max_length: Option<usize>,
    /// Draw them at random, from this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Draw them at random, from seed 0 unless another is given
    #[arg(long)]
    random: bool,
    /// Print the characteristic sample of a rigid grammar, from which `abgram learn` recovers it
    #[arg(long, conflicts_with_all = ["strings", "count", "max_length", "seed", "random"])]
    characteristic: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    learning: Learning,
}

impl Generate {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        let grammar = self.learning.learn(&[&self.file])?;
        self.output.print(grammar.corpus().paths(), out, |out| {
            let (status, budget) = (report::in_brief(grammar.corpus()), grammar.corpus().budget());
            if self.characteristic {
                let sample = progress::watch("generating", budget, |monitor| grammar.characteristic_sample(monitor))?;
                return Ok(status.max(report::result(&sample, &sample.notes, out)?));
            }
            let Self { strings, count, max_length, .. } = self;
            let (seed, monitor) = (self.seed.or(self.random.then_some(0)), Monitor::default());
            let mut sentences = grammar.generate(Generation { strings, count, max_length, seed }, &monitor)?;
            progress::list("generating", budget, &monitor, sentences.by_ref().map(|line| line + "\n"), out)?;
            Ok(status.max(report::notes(&sentences.notes())))
        })
    }
}
