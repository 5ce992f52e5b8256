//! The time from an edit to its diagnostics.

use std::time::{Duration, Instant};

use fastrand::Rng;
use itertools::Itertools;
use serde_json::Value;

use crate::common::corpora::Family;
use crate::common::model::{Tree, lines};
use crate::server::Server;
use crate::table::{self, blank, heading, percentile, row};
use crate::workload::{self, HUGE, LARGE, LONGEST, MEDIUM, SMALL, draw};
use crate::{Bench, learning};

/// How often a line is added, deleted, broken and repaired.
const ROUNDS: usize = 100;
const TROUBLED: &str = "… with 100 typos and 10,000 `?` lines";
/// A row ends early once it has taken this long.
const PATIENCE: Duration = Duration::from_secs(20);

pub fn edits_heading(title: &str) {
    let columns = [
        "Corpus",
        "Warnings",
        "Open",
        "Add",
        "Delete",
        "Break",
        "Repair",
        "Median",
        "p95",
        "Worst",
        "Peak memory",
        "SWI-Prolog ÷ p95",
    ];
    heading(title, &columns);
}

pub fn rigid(bench: &Bench) {
    edits_heading("From an edit to its diagnostics");
    for size in [SMALL, MEDIUM] {
        let (_, samples) = draw(&mut bench.rng(0), Family::English, size, 1);
        edits_row(bench, format!("{}, {size}", Family::English), texts(&samples), None);
    }
    for family in Family::ALL {
        let rng = &mut bench.rng(0);
        let (_, samples) = draw(rng, family, LARGE, 1);
        let prolog = bench.prolog(&samples).map(|run| run.time);
        edits_row(bench, format!("{family}, {LARGE}"), texts(&samples), prolog);
        let troubled = workload::troubled(rng, &samples, 100, 10_000);
        edits_row(bench, TROUBLED.into(), troubled, prolog);
    }
    let (_, samples) = draw(&mut bench.rng(0), Family::English, LARGE, 2);
    edits_row(bench, format!("{}, 2-valued, {LARGE}", Family::English), texts(&samples), None);
}

/// Types new lines a key at a time, so that most versions hold a line that is not finished. The server may hold such a
/// version's diagnostics back, so the time runs to the answer of a hover on the line.
pub fn typing(bench: &Bench) {
    const LINES: usize = 20;
    heading(
        "From a keystroke to a hover on its line: median, p95 and worst",
        &["Corpus", "A sample", "A `?` line", "An assignment"],
    );
    let rng = &mut bench.rng(0);
    let (hidden, samples) = draw(rng, Family::English, LARGE, 1);
    let troubled = workload::troubled(rng, &samples, 100, 10_000);
    for (name, text) in [(format!("{}, {LARGE}", Family::English), texts(&samples)), (TROUBLED.into(), troubled)] {
        let mut server = Server::open(bench, &lines(&text));
        std::thread::sleep(server.startup / 2);
        let kinds: [fn(Tree) -> String; 3] =
            [|it| it.to_string(), |it| format!("? {}", it.string()), |it| format!("{} : _", it.words()[0])];
        let cells = kinds.map(|kind| {
            let mut times = Vec::new();
            for _ in 0..LINES {
                let (line, typed) = (rng.usize(..text.len()), kind(hidden.structure(rng, 10)));
                server.edit((line, 0), (line, 0), "\n");
                times.extend((0..typed.len()).map(|at| server.key((line, at), &typed[at..=at])));
                server.edit((line, 0), (line + 1, 0), "");
            }
            [50, 95, 100].map(|share| table::time(percentile(&times, share))).join(", ")
        });
        row([name].into_iter().chain(cells));
    }
}

pub fn million(bench: &Bench) {
    let (_, samples) = draw(&mut bench.rng(0), Family::English, HUGE, 1);
    learning::cold_heading();
    learning::cold_row(bench, Family::English, HUGE, &samples);
    edits_heading("From an edit to its diagnostics");
    edits_row(bench, format!("{}, {HUGE}", Family::English), texts(&samples), None);
}

fn texts(samples: &[Tree]) -> Vec<String> {
    samples.iter().map(Tree::to_string).collect()
}

/// Edits a corpus of these lines. Some of its samples are held back, to be added.
pub fn edits_row(bench: &Bench, name: String, mut text: Vec<String>, prolog: Option<Duration>) {
    let rng = &mut bench.rng(1);
    let mut spare =
        (0..(text.len() / 100).clamp(1, ROUNDS)).map(|_| text.remove(pick(rng, &text, text.len()))).collect_vec();
    bench.file(&format!("{}.abg", name.replace(|c: char| !c.is_ascii_alphanumeric(), "")), lines(&text));
    let mut server = Server::open(bench, &lines(&text));
    let warnings = server.diagnostics.iter().filter(|diagnostic| diagnostic["severity"] == 2).count();
    // A person takes a moment to start typing.
    std::thread::sleep(server.startup / 2);
    let mut times: [Vec<Duration>; 4] = Default::default();
    let started = Instant::now();
    for round in 0..ROUNDS {
        // The first samples are the ones that teach, so they get a third of the edits.
        let among = if round % 3 == 0 { text.len().min(100) } else { text.len() };
        let (line, added) = (pick(rng, &text, among), spare.remove(0));
        times[0].push(server.edit((line, 0), (line, 0), &format!("{added}\n")));
        text.insert(line, added);

        let line = pick(rng, &text, among);
        times[1].push(server.edit((line, 0), (line + 1, 0), ""));
        spare.push(text.remove(line));

        let line = pick(rng, &text, among);
        let column = rng.choice(marks(&text[line]).collect_vec()).unwrap();
        let mark = &text[line][column..=column];
        times[2].push(server.edit((line, column), (line, column + 1), if mark == ">" { "<" } else { ">" }));
        let is_last = round + 1 == ROUNDS || started.elapsed() > PATIENCE;
        if is_last {
            let mut broken = text.clone();
            broken[line].replace_range(column..=column, if mark == ">" { "<" } else { ">" });
            assert_shows_what_check_prints(bench, &server, &lines(broken));
        }
        times[3].push(server.edit((line, column), (line, column + 1), mark));
        if is_last {
            break;
        }
    }
    let all = times.concat();
    let figures =
        times.iter().map(|times| percentile(times, 95)).chain([50, 95, 100].map(|share| percentile(&all, share)));
    let speedup = prolog.map_or_else(blank, |prolog| table::speedup(prolog, percentile(&all, 95)));
    row(itertools::chain!(
        [name, table::number(warnings), table::time(server.startup)],
        figures.map(table::time),
        [table::megabytes(server.memory("VmHWM")), speedup]
    ));
}

/// The columns of a sample's marks.
pub fn marks(line: &str) -> impl Iterator<Item = usize> {
    let sample = if line.starts_with(['#', '%', '?']) { "" } else { line };
    sample.match_indices(" > ").chain(sample.match_indices(" < ")).map(|(space, _)| space + 1)
}

/// One of the first lines, which is a sample with a mark.
pub fn pick(rng: &mut Rng, text: &[String], among: usize) -> usize {
    let lines = (0..10_000).map(|_| rng.usize(..among.min(text.len())));
    lines.into_iter().find(|&line| marks(&text[line]).next().is_some()).expect("the corpus has structures")
}

pub fn assert_shows_what_check_prints(bench: &Bench, server: &Server, text: &str) {
    let run = bench.once(&bench.options.binary, &["check", "--format", "json", &bench.file("edited.abg", text)], None);
    let records: Vec<Value> = serde_json::from_str(&run.out).unwrap();
    let printed = records.iter().filter(|record| record["severity"] == "warning");
    let printed = printed.map(|record| (record["line"].as_u64(), &record["message"]));
    let shown = server.diagnostics.iter().filter(|diagnostic| diagnostic["severity"] == 2);
    let shown = shown.map(|it| (it["range"]["start"]["line"].as_u64().map(|line| line + 1), &it["message"]));
    let (shown, printed) = (shown.collect_vec(), printed.collect_vec());
    let is_capped = server.diagnostics.first().is_some_and(|first| first["code"] == "capped");
    let agree = if is_capped { shown.iter().all(|it| printed.contains(it)) } else { shown == printed };
    assert!(agree, "the server and `check` disagree");
}

pub fn endurance(bench: &Bench) {
    const STAGES: usize = 5;
    const EDITS: usize = 100_000;
    let columns = (0..=STAGES).map(|stage| format!("{} edits", table::number(stage * EDITS / STAGES))).collect_vec();
    heading(
        "The server's memory under edits",
        &["Corpus"].into_iter().chain(columns.iter().map(String::as_str)).collect_vec(),
    );
    let (rng, size) = (&mut bench.rng(0), workload::Size { samples: 50, words: 40 });
    let (hidden, samples) = draw(rng, Family::English, size, 1);
    let mut server = Server::open(bench, &lines(&samples));
    let mut held = vec![server.memory("VmRSS")];
    for edit in 1..=EDITS {
        // Every tenth line brings a word that was never seen before.
        let sample = hidden.structure(rng, LONGEST).to_string().replacen(
            'w',
            &format!("new{edit}w"),
            usize::from(edit % 10 == 0),
        );
        let line = rng.usize(..samples.len());
        server.edit((line, 0), (line + 1, 0), &format!("{sample}\n"));
        held.extend((edit % (EDITS / STAGES) == 0).then(|| server.memory("VmRSS")));
    }
    row([format!("{}, {size}", Family::English)].into_iter().chain(held.into_iter().map(table::megabytes)));
}
