//! `abgram eval`

mod show;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum, value_parser};

use super::import::{self, Conversion};
use super::input::{self, Learning};
use super::output::Output;
use super::{Status, progress, report};
use crate::disk;
use crate::formats::import::{Format, Importer, Options};
use crate::ide::Snapshot;
use crate::ide::{self, Host};
use crate::learn::evaluation::{Evaluation, Score};

/// How many sizes of training set a learning curve has.
const CURVE_POINTS: usize = 10;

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
    output: Output,
    #[command(flatten)]
    learning: Learning,
    #[command(flatten)]
    conversion: Conversion,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Style {
    Table,
    Json,
}

/// What reading the files has come to so far.
struct Inputs {
    paths: Vec<PathBuf>,
    status: Status,
    /// The gold lexicon of the last file, if that holds derivations.
    gold: Option<Snapshot>,
}

impl Eval {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        let plot = self.plot.as_ref().map(Output::to);
        ensure!(
            !plot.as_ref().is_some_and(|plot| plot.is_same_file(&self.output)),
            "the plot and the results would go to the same file; choose another for one of them"
        );
        let mut inputs = Inputs { paths: Vec::new(), status: Status::Clean, gold: None };
        let project = self.read(&self.file, self.conversion, &mut inputs)?.into_snapshot();
        let mut evaluation = match &self.test {
            Some(test) => Evaluation::against(
                project.corpus(),
                self.read(test, self.conversion, &mut inputs)?.snapshot().corpus(),
                self.seed,
            ),
            None => self.split(&project)?,
        };
        if let Some(path) = &self.gold {
            let mut gold = self.read(path, Conversion { from: None, ..self.conversion }, &mut inputs)?;
            inputs.gold.get_or_insert_with(|| {
                gold.relearn();
                gold.into_snapshot()
            });
        }
        evaluation.gold = inputs.gold.as_ref().map(|gold| &**gold.grammar());
        evaluation.min_length = self.min_length;

        let (points, done) = (if self.plot.is_some() { CURVE_POINTS } else { 1 }, AtomicU64::new(0));
        let scores = (1..=points).map(|point| evaluation.score(project.settings(), point as f64 / points as f64));
        let style = "{msg} {bar:30} {pos} of {len} sizes, {elapsed}";
        let curve: Vec<Score> = progress::show(
            "learning",
            style,
            points as u64,
            || done.load(Ordering::Relaxed),
            || scores.inspect(|_| _ = done.fetch_add(1, Ordering::Relaxed)).collect(),
        );
        if let Some(plot) = plot {
            plot.write(&show::plot(&curve).svg(), &inputs.paths, out)?;
        }
        let text = match self.format {
            Style::Table => show::table(&curve[points - 1], project.settings().class),
            Style::Json => show::json(&curve, project.settings().class)?,
        };
        self.output.write(&text, &inputs.paths, out)?;
        Ok(inputs.status)
    }

    fn split(&self, project: &Snapshot) -> Result<Evaluation<'static>> {
        let (percent, folds) = (usize::from(self.held_out), usize::from(self.folds));
        ensure!(percent * folds <= 100, "{folds} folds cannot each hold out another {percent}% of the samples");
        let (count, name) = (project.corpus().sample_count(), input::shown(&self.file).display());
        ensure!(count > 1, "{name} has too few samples to split; name a second file to test on");
        Ok(Evaluation::split(project.corpus(), percent, folds, self.seed))
    }

    /// Reads a file of any format, and learns nothing yet.
    fn read(&self, path: &Path, conversion: Conversion, inputs: &mut Inputs) -> Result<Host> {
        let (mut text, format) = (input::text(path)?, conversion.format(path));
        inputs.gold = (format == Some(Format::Auto)).then(|| {
            let mut importer = Importer::new(Options { lexicon: true, annotate: None, ..conversion.options });
            importer.add(Format::Auto, &text);
            ide::learn_text(&importer.finish())
        });
        match format {
            Some(format) => {
                let mut importer = Importer::new(conversion.options);
                inputs.status = inputs.status.max(import::show_notes(path, &importer.add(format, &text)));
                text = importer.finish();
            }
            None => ensure!(
                conversion.options == Options::default() || self.gold.as_deref() == Some(path),
                "the import options do not apply to {}; name its format with `--from` if it is no .abg file",
                input::shown(path).display()
            ),
        }
        let mut loaded = self.learning.read_sources(&[path.into()], &[disk::source(input::shown(path), &text)]);
        self.output.refuse_inputs(&loaded.inputs)?;
        inputs.status = inputs.status.max(report::in_brief(&loaded));
        inputs.paths.append(&mut loaded.inputs);
        Ok(loaded.into_host())
    }
}
