//! `abgram eval`

use std::io::Write;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum, value_parser};

use super::input::{Learning, Rarity};
use super::output::Output;
use super::{Status, progress, report};
use crate::{Corpus, Experiment, Monitor};

/// How many sizes of training set a learning curve has.
const CURVE_POINTS: u8 = 10;

/// Learn from one part of a corpus, and measure the grammar on another
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  abgram eval corpus.abg\n  abgram eval train.conllu test.conllu --format json\n  \
    abgram eval treebank.conllu --folds 5 --min-length 4 --plot curve.svg")]
pub struct Eval {
    /// The corpus to learn from
    file: PathBuf,
    /// The samples and checks to test on, in place of a part of FILE
    #[arg(conflicts_with_all = ["held_out", "folds"])]
    test: Option<PathBuf>,
    /// How many of every hundred samples to hold out
    #[arg(long, value_name = "PERCENT", default_value_t = 10, value_parser = value_parser!(u8).range(1..100))]
    held_out: u8,
    /// Repeat with other samples held out, and add up the results
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..))]
    folds: u8,
    /// The seed of the split and of the shuffles
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Ignore held-out phrases of fewer words than this
    #[arg(long, value_name = "WORDS", default_value_t = 1)]
    min_length: usize,
    /// A lexicon to compare with, in place of the categories of the held-out samples
    #[arg(long, value_name = "FILE")]
    gold: Option<PathBuf>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Style::Table)]
    format: Style,
    /// Also learn from tenths of the training samples, and draw the learning curve as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    rarity: Rarity,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    learning: Learning,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Style {
    Table,
    Json,
}

impl Eval {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        let plot = self.plot.as_ref().map(Output::to);
        ensure!(
            !plot.as_ref().is_some_and(|plot| plot.is_same_file(&self.output)),
            "the plot and the results would go to the same file; choose another for one of them"
        );
        let (mut paths, mut status) = (Vec::new(), Status::Clean);
        let mut read = |path: &Path, learning: Learning| self.read(path, &learning, &mut paths, &mut status);
        let files: Vec<&PathBuf> = std::iter::once(&self.file).chain(&self.test).collect();
        let corpus = read(&self.file, self.learning.for_one_of(&self.file, &files))?;
        let test = self.test.as_ref().map(|path| read(path, self.learning.for_one_of(path, &files))).transpose()?;
        let gold = self.gold.as_ref().map(|path| read(path, self.learning.for_reference(path))).transpose()?;
        let gold =
            gold.map(|gold| gold.gold().unwrap_or_else(|| ManuallyDrop::into_inner(gold).learn(&Monitor::default())));

        let Self { held_out, folds, seed, min_length, .. } = self;
        let sizes = if plot.is_some() { CURVE_POINTS } else { 1 };
        let min_share = self.rarity.min_share.unwrap_or(0.0);
        let experiment = Experiment {
            test: test.as_deref(),
            held_out,
            folds,
            seed,
            min_length,
            min_share,
            gold: gold.as_ref(),
            sizes,
        };
        let evaluation =
            progress::count("learning", sizes.into(), "sizes", |monitor| corpus.evaluate(experiment, monitor))?;
        if let Some(plot) = plot {
            plot.write(&evaluation.svg(), &paths, out)?;
        }
        let text = match self.format {
            Style::Table => evaluation.to_string(),
            Style::Json => serde_json::to_string_pretty(&evaluation)? + "\n",
        };
        self.output.write(&text, &paths, out)?;
        Ok(status)
    }

    /// Reads a file, says what is wrong with it, and adds to `paths` all that was read.
    fn read(
        &self,
        path: &Path,
        learning: &Learning,
        paths: &mut Vec<PathBuf>,
        status: &mut Status,
    ) -> Result<ManuallyDrop<Corpus>> {
        let corpus = learning.read(&[path])?;
        paths.extend_from_slice(corpus.paths());
        self.output.refuse_inputs(paths)?;
        *status = report::in_brief(&corpus).max(*status);
        Ok(corpus)
    }
}
