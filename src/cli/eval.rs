//! `abgram eval`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum, value_parser};

use super::import::ConversionFlags;
use super::input::{self, Learning, Rarity};
use super::output::Output;
use super::{Status, progress, report};
use crate::{Conversion, Corpus, Experiment, ImportOptions, Monitor};

/// How many sizes of training set a learning curve has.
const CURVE_POINTS: u8 = 10;

/// Learn from one part of a corpus, and measure the grammar on another
#[derive(Args, Debug)]
#[command(after_help = "Files in the formats of `abgram import` are imported first.\n\n\
    Examples:\n  abgram eval corpus.abg\n  abgram eval train.conllu test.conllu --format json\n  \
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
    #[command(flatten)]
    conversion: ConversionFlags,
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
        let (conversion, mut paths, mut status) = (self.conversion.get(), Vec::new(), Status::Clean);
        let mut read = |path: &Path, conversion| self.read(path, conversion, &mut paths, &mut status);
        let corpus = read(&self.file, conversion)?;
        let test = self.test.as_ref().map(|path| read(path, conversion)).transpose()?;
        let gold = self.gold.as_ref().map(|path| read(path, Conversion { from: None, ..conversion })).transpose()?;
        let gold = gold.map(|gold| gold.gold().unwrap_or_else(|| gold.learn(&Monitor::default())));

        let Self { held_out, folds, seed, min_length, .. } = self;
        let sizes = if plot.is_some() { CURVE_POINTS } else { 1 };
        let min_share = self.rarity.min_share.unwrap_or(0.0);
        let experiment = Experiment {
            test: test.as_ref(),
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

    /// Reads a file of any format, says what is wrong with it, and adds to `paths` all that was read.
    fn read(
        &self,
        path: &Path,
        conversion: Conversion,
        paths: &mut Vec<PathBuf>,
        status: &mut Status,
    ) -> Result<Corpus> {
        let (corpus, imported) = Corpus::import(&input::at(path), conversion, self.learning.options())?;
        match imported {
            Some(imported) => *status = report::notes(&imported.notes).max(*status),
            None => ensure!(
                conversion.options == ImportOptions::default() || self.gold.as_deref() == Some(path),
                "the import options do not apply to {}; name its format with `--from` if it is no .abg file",
                corpus.name().display()
            ),
        }
        paths.extend_from_slice(corpus.paths());
        self.output.refuse_inputs(paths)?;
        *status = report::in_brief(&corpus).max(*status);
        Ok(corpus)
    }
}
