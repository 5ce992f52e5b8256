//! Learning that needs a search: how fast it is, and how good its grammars are.

use std::time::Duration;

use itertools::Itertools;

use crate::Bench;
use crate::common::corpora::{Family, Hidden, swap_word, typo};
use crate::common::model::{Lexicon, Tree, lines};
use crate::peers::Z3_LIMIT;
use crate::process::Run;
use crate::table::{self, blank, heading, percentile, row};
use crate::workload::{LONGEST, MEDIUM, Size, draw};

#[derive(Clone, Copy, PartialEq)]
enum Task {
    Structures,
    Strings,
    /// Structures, learned as `least-valued`.
    Least,
}

/// The hidden grammar, its k, the samples and words, the task, and whether Z3 gets it too.
type Row = (Family, usize, (usize, usize), Task, bool);

const ROWS: [Row; 13] = [
    (Family::English, 2, (1_000, 300), Task::Structures, true),
    (Family::English, 2, (10_000, 2_000), Task::Structures, false),
    (Family::English, 3, (10_000, 2_000), Task::Structures, false),
    (Family::English, 3, (100_000, 10_000), Task::Structures, false),
    (Family::English, 1, (100, 40), Task::Strings, true),
    (Family::English, 1, (10_000, 2_000), Task::Strings, false),
    (Family::English, 2, (10_000, 2_000), Task::Strings, false),
    (Family::English, 3, (1_000, 300), Task::Least, false),
    (Family::VerbFinal, 2, (10_000, 2_000), Task::Structures, false),
    (Family::VerbFinal, 3, (1_000, 300), Task::Structures, false),
    (Family::VerbFinal, 1, (1_000, 300), Task::Strings, false),
    (Family::HigherOrder, 2, (10_000, 2_000), Task::Structures, false),
    (Family::HigherOrder, 3, (1_000, 300), Task::Structures, false),
];

/// A row takes no more seeds once it has taken this long.
const ROW_TIME: Duration = Duration::from_secs(50);

fn learn(bench: &Bench, class: &str, samples: &[Tree]) -> Run {
    let corpus = bench.file("search.abg", format!("%learn {class}\n{}", lines(samples)));
    bench.once(&bench.options.binary, &["learn", &corpus], None)
}

/// The results for seed after seed, as far as time allows.
fn over_seeds<T>(bench: &Bench, mut attempt: impl FnMut(&mut fastrand::Rng) -> (Run, T)) -> (Vec<Run>, Vec<T>) {
    let mut spent = Duration::ZERO;
    let results = (0..bench.options.seeds).map(|seed| attempt(&mut bench.rng(seed)));
    let has_time = |(run, _): &(Run, T)| {
        spent += run.time;
        spent < ROW_TIME
    };
    results.take_while_inclusive(has_time).unzip()
}

fn time_at(runs: &[Run], hundredths: usize) -> Duration {
    percentile(&runs.iter().map(|run| run.time).collect_vec(), hundredths)
}

pub fn speed(bench: &Bench) {
    let columns = ["Corpus", "Samples/words", "Found", "Median", "Slowest", "Peak memory", "Z3", "Times as fast"];
    heading("Search", &columns);
    for (family, k, (samples, words), task, with_z3) in ROWS {
        let size = Size { samples, words };
        let corpus = |rng: &mut fastrand::Rng| match task {
            Task::Strings => Hidden::new(rng, family, words, k).strings(rng, samples, 10),
            _ => draw(rng, family, size, k).1,
        };
        let valued = if k == 1 { "rigid".into() } else { format!("{k}-valued") };
        let (runs, found) = over_seeds(bench, |rng| {
            let samples = corpus(rng);
            let run = learn(bench, if task == Task::Least { "least-valued" } else { &valued }, &samples);
            let (grammar, is_found) = (Lexicon::read(&run.out), run.status == Some(0));
            assert!(!is_found || (grammar.k() <= k && samples.iter().all(|sample| grammar.generates(sample))));
            assert!(!run.err.contains("not-learnable"), "a corpus that has a grammar is called impossible");
            (run, is_found)
        });
        let median = time_at(&runs, 50);
        let z3 = with_z3.then(|| bench.z3(&corpus(&mut bench.rng(0)), k)).flatten();
        let z3 = z3.map_or([blank(), blank()], |z3| match z3.out.trim() {
            "sat" => [table::time(z3.time), table::speedup(z3.time, median)],
            "unknown" => {
                [format!("no answer in {} s", Z3_LIMIT.as_secs()), format!("over {}", table::speedup(Z3_LIMIT, median))]
            }
            other => panic!("Z3 says {other}"),
        });
        let kind = match task {
            Task::Structures => "structures",
            Task::Strings => "strings",
            Task::Least => "structures as `least-valued`",
        };
        let cells = [
            format!("{family}, {valued} {kind}"),
            size.to_string(),
            format!("{} of {}", found.iter().filter(|&&found| found).count(), runs.len()),
            table::time(median),
            table::time(time_at(&runs, 100)),
            table::megabytes(runs.iter().map(|run| run.peak_bytes).max().unwrap_or(0)),
        ];
        row(cells.into_iter().chain(z3));
    }
}

/// How many fresh structures, and how many corruptions, a grammar is tried on.
const TRIALS: usize = 1_000;

pub fn quality(bench: &Bench) {
    let columns = ["Grammar", "Seeds", "Recall", "False accepts", "With a typo: time", "Lines marked", "Typo marked"];
    heading("The grammar found for 10,000/2,000 2-valued structures", &columns);
    for family in [Family::English, Family::VerbFinal] {
        let (runs, results) = over_seeds(bench, |rng| {
            let (hidden, mut samples) = draw(rng, family, MEDIUM, 2);
            let grammar = Lexicon::read(&learn(bench, "2-valued", &samples).out);
            let seen: std::collections::HashSet<&Tree> = samples.iter().collect();
            let is_fresh = |it: &Tree| !seen.contains(it) && it.words().iter().all(|word| grammar.0.contains_key(word));
            let fresh =
                (0..1_000 * TRIALS).map(|_| hidden.structure(rng, LONGEST)).filter(is_fresh).take(TRIALS).collect_vec();
            let known = grammar.0.keys().map(|word| Tree::word(word)).collect_vec();
            let corrupted = fresh.iter().cycle().map(|structure| {
                let word = &known[rng.usize(..known.len())];
                swap_word(rng, structure, word)
            });
            let corrupted = corrupted.filter(|it| !hidden.lexicon.generates(it)).take(TRIALS).collect_vec();
            let accepted = [fresh, corrupted].map(|trials| trials.iter().filter(|it| grammar.generates(it)).count());

            let index = rng.usize(..samples.len());
            let spoiled = std::iter::repeat_with(|| typo(rng, &samples[index], &samples))
                .find(|it| !hidden.lexicon.generates(it));
            samples[index] = spoiled.unwrap();
            let run = learn(bench, "2-valued", &samples);
            let grammar = Lexicon::read(&run.out);
            let marked = samples.iter().positions(|sample| !grammar.generates(sample)).collect_vec();
            (run, [accepted[0], accepted[1], marked.len(), usize::from(marked.contains(&index))])
        });
        let column = |index: usize| results.iter().map(|figures| figures[index]).collect_vec();
        let share = |index| format!("{:.1}%", 100.0 * percentile(&column(index), 50) as f64 / TRIALS as f64);
        row([
            family.to_string(),
            runs.len().to_string(),
            share(0),
            share(1),
            format!("{}, at worst {}", table::time(time_at(&runs, 50)), table::time(time_at(&runs, 100))),
            format!("at most {}", percentile(&column(2), 100)),
            format!("{} of {}", column(3).iter().sum::<usize>(), runs.len()),
        ]);
    }
}

/// The hidden grammar, its k, and the strings and words.
const TIGHTNESS_ROWS: [(Family, usize, (usize, usize)); 6] = [
    (Family::English, 1, (2_000, 300)),
    (Family::English, 1, (10_000, 2_000)),
    (Family::English, 2, (10_000, 2_000)),
    (Family::VerbFinal, 1, (2_000, 300)),
    (Family::VerbFinal, 2, (10_000, 2_000)),
    (Family::HigherOrder, 1, (2_000, 300)),
];
/// How many strings of each kind a grammar is tried on.
const STRING_TRIALS: usize = 300;

/// How near a grammar that is learned from plain strings comes to the hidden one.
pub fn tightness(bench: &Bench) {
    let columns = ["Corpus", "Strings/words", "Found", "Median time", "Recall", "False accepts", "Precision"];
    heading("The grammar found for strings", &columns);
    for (family, k, (samples, words)) in TIGHTNESS_ROWS {
        let class = if k == 1 { "rigid".into() } else { format!("{k}-valued") };
        let (runs, results) = over_seeds(bench, |rng| {
            let hidden = Hidden::new(rng, family, words, k);
            let mut strings = hidden.strings(rng, samples + STRING_TRIALS, 10);
            rng.shuffle(&mut strings);
            let (fresh, seen) = strings.split_at(STRING_TRIALS);
            let run = learn(bench, &class, seen);
            let grammar = Lexicon::read(&run.out);
            let is_known = |string: &&Tree| string.words().iter().all(|word| grammar.0.contains_key(word));
            let fresh = fresh.iter().filter(is_known).cloned().collect_vec();
            let known = grammar.0.keys().map(|word| Tree::word(word)).collect_vec();
            let corrupted = fresh.iter().map(|string| {
                let word = &known[rng.usize(..known.len())];
                swap_word(rng, string, word)
            });
            let corrupted = corrupted.filter(|it| !hidden.lexicon.generates(it)).collect_vec();
            let generated = generate(bench, &run.out);
            (
                run,
                [
                    thousandths(&grammar, &fresh),
                    thousandths(&grammar, &corrupted),
                    thousandths(&hidden.lexicon, &generated),
                ],
            )
        });
        let median = |index: usize| percentile(&results.iter().map(|shares| shares[index]).collect_vec(), 50);
        let cells = [
            format!("{family}, {class}"),
            Size { samples, words }.to_string(),
            format!("{} of {}", runs.iter().filter(|run| run.status == Some(0)).count(), runs.len()),
            table::time(time_at(&runs, 50)),
        ];
        row(cells.into_iter().chain((0..3).map(|index| format!("{:.1}%", median(index) as f64 / 10.0))));
    }
}

/// Random short strings of a grammar.
fn generate(bench: &Bench, grammar: &str) -> Vec<Tree> {
    let (file, count) = (bench.file("learned.abg", grammar), STRING_TRIALS.to_string());
    let arguments = ["generate", &file, "--strings", "--random", "--count", &count, "--max-length", "8"];
    let run = bench.once(&bench.options.binary, &arguments, None);
    let lines = run.out.lines().filter(|line| !line.is_empty() && !line.starts_with(['%', '#']));
    lines.map(|line| Tree::open(&line.split(' ').map(Tree::word).collect_vec())).collect()
}

fn thousandths(grammar: &Lexicon, strings: &[Tree]) -> usize {
    1_000 * strings.iter().filter(|string| grammar.generates(string)).count() / strings.len().max(1)
}
