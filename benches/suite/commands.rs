//! Each command and the library's main calls, as the input grows.

use std::hint::black_box;
use std::time::{Duration, Instant};

use abgram::grammar::{Notation, print};
use abgram::ide::{self, Host, NoFiles, Overrides, Source};
use itertools::Itertools;

use crate::common::corpora::{Family, Hidden};
use crate::common::model::{Tree, lines};
use crate::process::Run;
use crate::table::{self, heading, row};
use crate::workload::{SIZE_NAMES, SIZES, draw};
use crate::{Bench, treebanks};

/// The words in capitals stand for files. `< FILE` is standard input.
const COMMANDS: [&str; 19] = [
    "learn CORPUS",
    "learn --class optimal CORPUS",
    "learn --class general CORPUS",
    "check CORPUS",
    "check --format json CORPUS",
    "parse GRAMMAR - < STRINGS",
    "explain CORPUS 1",
    "fmt --check CORPUS",
    "trace CORPUS",
    "analyze GRAMMAR",
    "reduce GRAMMAR",
    "compare GRAMMAR CORPUS",
    "generate --characteristic GRAMMAR",
    "import --from conllu TREEBANK",
    "import --from text STRINGS",
    "export --to nltk GRAMMAR",
    "export --to cfg GRAMMAR",
    "export --to auto CORPUS",
    "eval CORPUS",
];

impl Bench {
    pub fn command(&self, command: &str, files: &[(&str, String)]) -> Run {
        let path = |word| files.iter().find(|(name, _)| *name == word).map_or(word, |(_, path)| path.as_str());
        let (arguments, input) =
            command.split_once(" < ").map_or((command, None), |(it, input)| (it, Some(path(input))));
        self.median(&self.options.binary, &arguments.split(' ').map(path).collect_vec(), input)
    }
}

/// The cost of a command that gave its result, be that a yes or a no.
fn cost(run: &Run) -> String {
    if matches!(run.status, Some(0 | 1)) { run.cost() } else { "failed".into() }
}

pub fn each(bench: &Bench) {
    heading("Commands", &[&["`abgram …`"][..], &SIZE_NAMES, &["Growth of time", "Growth of memory"]].concat());
    let files = SIZES.map(|size| {
        let (_, samples) = draw(&mut bench.rng(0), Family::English, size, 1);
        let file = |name: &'static str, text: String| (name, bench.file(&format!("{name}-{}", size.samples), text));
        let corpus = file("CORPUS", lines(&samples));
        let grammar = file("GRAMMAR", bench.once(&bench.options.binary, &["learn", &corpus.1], None).clean().out);
        [
            corpus,
            grammar,
            file("STRINGS", lines(samples.iter().map(Tree::string))),
            file("TREEBANK", treebanks::conllu(&samples)),
        ]
    });
    for command in COMMANDS {
        let runs = files.each_ref().map(|files| bench.command(command, files));
        let [_, medium, large] = &runs;
        let growth =
            [table::speedup(large.time, medium.time), table::ratio(large.peak_bytes as f64, medium.peak_bytes as f64)];
        row(itertools::chain!([format!("`{command}`")], runs.iter().map(cost), growth));
    }
}

pub fn on_a_grammar(bench: &Bench) {
    heading("A rigid grammar of 20,000 words", &["`abgram …`", "English-like", "Verb-final", "Higher-order"]);
    let files = Family::ALL.map(|family| {
        let text = Hidden::new(&mut bench.rng(0), family, 20_000, 1).lexicon.to_string();
        let fewer = lines(text.lines().skip(1));
        [("GRAMMAR", text), ("FEWER", fewer)].map(|(name, text)| (name, bench.file(&format!("{name}-{family}"), text)))
    });
    for command in ["analyze GRAMMAR", "reduce GRAMMAR", "compare GRAMMAR FEWER", "generate --characteristic GRAMMAR"] {
        row([format!("`{command}`")].into_iter().chain(files.iter().map(|files| cost(&bench.command(command, files)))));
    }
}

pub fn library(bench: &Bench) {
    const CALLS: [&str; 5] =
        ["`Host::read`", "`Host::relearn`", "`diagnostics`", "`print::grammar`", "`Chart::parse` of every sample"];
    heading("The library", &[&["Call"][..], &SIZE_NAMES].concat());
    let runs = SIZES.map(|size| {
        let source = [Source::named("corpus", &lines(draw(&mut bench.rng(0), Family::English, size, 1).1))];
        [(); 5].map(|()| library_calls(&source))
    });
    for (index, call) in CALLS.into_iter().enumerate() {
        let medians = runs.iter().map(|runs| table::percentile(&runs.map(|times| times[index]), 50));
        row([call.into()].into_iter().chain(medians.map(table::time)));
    }
}

fn library_calls(source: &[Source]) -> [Duration; 5] {
    fn timed<T>(call: impl FnOnce() -> T) -> (T, Duration) {
        let start = Instant::now();
        (black_box(call()), start.elapsed())
    }
    let (mut project, read) = timed(|| Host::read(source, &NoFiles, Overrides::default()));
    let ((), learn) = timed(|| project.relearn());
    let (corpus, mut chart) = (project.snapshot().corpus(), project.snapshot().chart());
    let (is_covered, parse) = timed(|| corpus.samples().all(|(_, phrase)| chart.parse(phrase, corpus.types())));
    assert!(is_covered);
    [
        read,
        learn,
        timed(|| ide::diagnostics(project.snapshot())).1,
        timed(|| print::grammar(project.snapshot().grammar(), Notation::Lambek)).1,
        parse,
    ]
}
