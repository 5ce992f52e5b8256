//! What the weights make of held-out sentences, and what they cost, on the treebanks given by path.

use abgram::grammar::{Phrase, print};
use abgram::ide::Host;
use serde_json::Value;

use crate::Bench;
use crate::common::corpora::Family;
use crate::table::{self, heading, row};
use crate::treebanks::conllu;
use crate::workload::{MEDIUM, draw};

const IMPORT: [&str; 2] = ["--lowercase", "--no-punctuation"];
const MEASURES: [&str; 6] = ["strings", "shuffled", "usual", "shuffles_usual", "swaps_preferred", "phrases_found"];
/// How many sentences `score` is timed on.
const SCORED: usize = 2_000;

pub fn run(bench: &Bench) {
    let generated = bench.file("generated.conllu", conllu(&draw(&mut bench.rng(0), Family::English, MEDIUM, 1).1));
    let paths: Vec<String> =
        [generated].into_iter().chain(bench.options.treebanks.iter().map(|path| path.display().to_string())).collect();
    heading(
        "Held-out sentences of four or more words",
        &["File", "Samples", "Generated", "Shuffled", "Usual", "Shuffled", "Swap preferred", "Brackets found"],
    );
    for path in &paths {
        measure(bench, path);
    }
    heading("`abgram score`, with learning", &["File", "One sentence", "2,000 sentences"]);
    for path in &paths {
        time(bench, path);
    }
}

/// A row for a tenth of the training samples, and one for all.
fn measure(bench: &Bench, path: &str) {
    let (plot, seed) = (bench.file("curve.svg", ""), bench.options.seed.to_string());
    let arguments = ["eval", path, "--min-length", "4", "--seed", &seed, "--format", "json", "--plot", &plot];
    let run = bench.once(&bench.options.binary, &[&arguments[..], &IMPORT].concat(), None);
    let evaluation: Value = serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err));
    for point in [&evaluation["curve"][0], &evaluation] {
        let percent = |key: &str| match [&point[key]["count"], &point[key]["of"]].map(|it| it.as_f64().unwrap()) {
            [count, of] if of > 0.0 => format!("{:.1}%", 100.0 * count / of),
            _ => table::blank(),
        };
        let samples = table::number(point["learned"]["of"].as_u64().unwrap() as usize);
        row([name(path), samples].into_iter().chain(MEASURES.map(percent)));
    }
}

fn time(bench: &Bench, path: &str) {
    let imported = bench.abgram(&[&["import", path][..], &IMPORT].concat()).out;
    let (file, host) = (bench.file("imported.abg", &imported), Host::read_text(&imported));
    let corpus = host.snapshot().corpus();
    let string = |(_, phrase): (_, &Phrase)| {
        print::phrase(&Phrase::string(phrase.words()), corpus.vocabulary(), |_| String::new()) + "\n"
    };
    let strings: Vec<String> = corpus.samples().map(string).collect();
    let cost = |count: usize| {
        let lines: String = strings.iter().cycle().step_by(7).take(count).map(String::as_str).collect();
        let run = bench.once(&bench.options.binary, &["score", &file, "-"], Some(&bench.file("sentences.txt", lines)));
        assert_eq!(run.out.lines().count(), count, "{}", run.err);
        run.cost()
    };
    row([name(path), cost(1), cost(SCORED)]);
}

fn name(path: &str) -> String {
    std::path::Path::new(path).file_name().unwrap().display().to_string()
}
