//! Every benchmark, as Markdown tables: `cargo bench --bench suite -- --help`.

#[path = "../../tests/common/mod.rs"]
mod common;

mod blame;
mod commands;
mod edits;
mod keystrokes;
mod learning;
mod limits;
mod parsing;
mod peers;
mod process;
mod requests;
mod rules;
mod search;
mod server;
mod table;
mod theory;
mod treebanks;
mod weights;
mod workload;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::{Parser, ValueEnum};
use itertools::Itertools;

/// Times abgram and its peers, and prints Markdown tables
#[derive(Debug, Parser)]
struct Options {
    /// What to run; by default all but `million`
    groups: Vec<Group>,
    /// The binary to time
    #[arg(long, default_value = common::command::BINARY)]
    binary: PathBuf,
    /// A treebank to import, learn and edit; give it once for each
    #[arg(long = "treebank", value_name = "FILE")]
    treebanks: Vec<PathBuf>,
    /// The one class that `keystrokes` is to time
    #[arg(long)]
    class: Option<String>,
    /// The seed of the first corpus; by default a fresh one
    #[arg(long, default_value_t = fastrand::u64(..1_000_000), hide_default_value = true)]
    seed: u64,
    /// How many corpora each row of `search` is run on
    #[arg(long, default_value_t = 10)]
    seeds: u64,
    /// Count processor time, not the clock's, as is better on a busy machine
    #[arg(long)]
    cpu_time: bool,
    /// Leave out SWI-Prolog, Z3 and NLTK
    #[arg(long)]
    no_peers: bool,
    /// A Python that has `z3-solver` and `nltk`
    #[arg(long, default_value = "python3")]
    python: PathBuf,
    /// Write the corpora to this folder and leave them there
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Group {
    /// Rigid learning from cold, beside SWI-Prolog
    Learn,
    /// From an edit to its diagnostics, over a pipe to the server
    Edits,
    /// Edits that move the blame, among 100 conflicts
    Blame,
    /// Lines typed a key at a time
    Typing,
    /// The server's memory over 100,000 edits
    Endurance,
    /// The server's start, and each kind of request
    Requests,
    /// Each command at three sizes
    Commands,
    /// The library's main calls at three sizes
    Library,
    /// The operations on a rigid grammar of 20,000 words
    Grammars,
    /// Parsing strings, beside NLTK, and the sentences of treebanks as checks
    Parse,
    /// Parsing with all rules, beside NLTK, and the English fragment
    Rules,
    /// Ambiguous words and plain strings, beside Z3
    Search,
    /// What a 2-valued grammar accepts, and what a typo does to its search
    Quality,
    /// How near a grammar that is learned from strings comes to the hidden one
    Tightness,
    /// Importing and learning treebanks
    Treebanks,
    /// Editing the treebanks that are given, in each class and with checks
    Keystrokes,
    /// `analyze`, `reduce`, `trace`, `generate` and the searches, on the treebanks that are given
    Theory,
    /// How well `score` judges held-out sentences of treebanks, and how quickly
    Weights,
    /// Hostile input, under caps on time and memory
    Limits,
    /// Learning and editing 1,000,000 samples
    Million,
}

impl Group {
    fn run(self, bench: &Bench) {
        match self {
            Self::Learn => learning::cold(bench, &[workload::MEDIUM, workload::LARGE]),
            Self::Edits => edits::rigid(bench),
            Self::Blame => blame::run(bench),
            Self::Typing => edits::typing(bench),
            Self::Endurance => edits::endurance(bench),
            Self::Requests => requests::run(bench),
            Self::Commands => commands::each(bench),
            Self::Library => commands::library(bench),
            Self::Grammars => commands::on_a_grammar(bench),
            Self::Parse => parsing::run(bench),
            Self::Rules => rules::run(bench),
            Self::Search => search::speed(bench),
            Self::Quality => search::quality(bench),
            Self::Tightness => search::tightness(bench),
            Self::Treebanks => treebanks::run(bench),
            Self::Keystrokes => keystrokes::run(bench),
            Self::Theory => theory::run(bench),
            Self::Weights => weights::run(bench),
            Self::Limits => limits::run(bench),
            Self::Million => edits::million(bench),
        }
    }
}

/// The options, and where the corpora go.
struct Bench {
    options: Options,
    folder: PathBuf,
}

impl Bench {
    fn rng(&self, offset: u64) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.options.seed + offset)
    }

    /// Writes a file, and gives its path.
    fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.folder.join(name);
        std::fs::write(&path, content).unwrap();
        path.display().to_string()
    }
}

fn main() -> ExitCode {
    let (options, scratch) = (Options::parse(), tempfile::tempdir().unwrap());
    let folder = options.keep.clone().unwrap_or_else(|| scratch.path().into());
    std::fs::create_dir_all(&folder).unwrap();
    let groups = match &options.groups[..] {
        [] => Group::value_variants().iter().copied().filter(|&group| group != Group::Million).collect_vec(),
        chosen => chosen.to_vec(),
    };
    let clock = if options.cpu_time { "processor" } else { "wall-clock" };
    println!("Seed {}; {}; {clock} time.", options.seed, process::machine());
    let bench = Bench { options, folder };
    let mut status = ExitCode::SUCCESS;
    for group in groups {
        let start = Instant::now();
        // A wrong result ends its group, and spares the others.
        if catch_unwind(AssertUnwindSafe(|| group.run(&bench))).is_err() {
            status = ExitCode::FAILURE;
        }
        eprintln!("{group:?} took {:.0?}", start.elapsed());
    }
    status
}
