//! Edits of whole treebanks, in each class: how soon something is shown, and how soon all that `check` would print.

use std::time::Duration;

use abgram::grammar::{Phrase, print};
use abgram::ide;
use fastrand::Rng;
use itertools::Itertools;
use serde_json::Value;

use crate::Bench;
use crate::common::corpora::Family;
use crate::common::model::lines;
use crate::edits::{marks, pick};
use crate::server::Server;
use crate::table::{self, blank, heading, percentile, row};
use crate::workload::{LARGE, draw};

/// Samples that are taken out of a treebank, to be added again or to be its checks.
const HELD_OUT: usize = 2_000;
const ROUNDS: usize = 40;

struct Row {
    class: &'static str,
    has_checks: bool,
    /// How many of the last edits are followed until they settle. Each takes a run of `check`.
    settled: usize,
}

const ROWS: [Row; 7] = [
    Row { class: "optimal", has_checks: false, settled: 40 },
    Row { class: "optimal", has_checks: true, settled: 40 },
    Row { class: "rigid", has_checks: false, settled: 8 },
    Row { class: "rigid", has_checks: true, settled: 8 },
    Row { class: "3-valued", has_checks: true, settled: 1 },
    Row { class: "minimal", has_checks: true, settled: 1 },
    Row { class: "least-valued", has_checks: true, settled: 1 },
];

pub fn run(bench: &Bench) {
    if bench.options.treebanks.is_empty() {
        eprintln!("`keystrokes` has nothing to time: name a treebank with `--treebank`");
        return;
    }
    let columns = [
        "Treebank",
        "Class",
        "`?` lines",
        "Open",
        "A comment, p95",
        "An edit and a hover: median",
        "p95",
        "SWI-Prolog ÷ p95",
        "Until all is as `check` has it: median",
        "p95",
        "Peak memory",
    ];
    heading("From an edit of a treebank to its diagnostics and a hover", &columns);
    let prolog = bench.prolog(&draw(&mut bench.rng(0), Family::English, LARGE, 1).1).map(|run| run.time);
    for path in &bench.options.treebanks {
        let import = bench.once(&bench.options.binary, &["import", &path.display().to_string()], None).out;
        for row in ROWS.iter().filter(|row| bench.options.class.as_ref().is_none_or(|class| class == row.class)) {
            time_row(bench, &path.file_stem().unwrap().display().to_string(), &import, row, prolog);
        }
    }
}

fn time_row(bench: &Bench, name: &str, import: &str, kind: &Row, prolog: Option<Duration>) {
    let rng = &mut bench.rng(1);
    let mut text = import.lines().filter(|line| !line.starts_with("%learn")).map(String::from).collect_vec();
    text.insert(0, format!("%learn {}", kind.class));
    let held_out = HELD_OUT.min(text.iter().filter(|line| is_sample(line)).count() / 4);
    let spare = (0..held_out).map(|_| text.remove(pick_sample(rng, &text))).collect_vec();
    let strings = strings_of(&spare);
    if kind.has_checks {
        text.extend(strings.iter().map(|string| format!("? {string}")));
    }
    let expected = printed_by_check(bench, &text);
    let mut server = Server::open(bench, &lines(&text));
    let open = server.startup + server.await_diagnostics_that(|shown| agrees(shown, &expected));
    // A person takes a moment to start typing.
    std::thread::sleep(server.startup / 2);

    let (mut comments, mut firsts, mut settled) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let edit = Edit { line: pick_sample(rng, &text), removed: 0, added: Some("# a comment".into()) };
        edit.apply(&mut text);
        comments.push(edit.send(&mut server) + server.hover(first_word(&text, edit.line + 1)));
    }
    let mut undo = None;
    for round in (0..6 * ROUNDS).rev() {
        let line = pick_sample(rng, &text);
        // Half of the edits are mistakes or plain sentences, and the next takes each of those back.
        let edit = undo.take().unwrap_or_else(|| match rng.u8(..4) {
            0 => Edit { line, removed: 0, added: rng.choice(&spare).cloned() },
            1 => Edit { line, removed: 1, added: None },
            2 => {
                undo = Some(Edit { line, removed: 1, added: None });
                Edit { line, removed: 0, added: rng.choice(&strings).cloned() }
            }
            _ => {
                undo = Some(Edit { line, removed: 1, added: Some(text[line].clone()) });
                Edit { line, removed: 1, added: Some(with_a_mark_turned(rng, &text[line])) }
            }
        });
        edit.apply(&mut text);
        let expected = (round < kind.settled).then(|| printed_by_check(bench, &text));
        let first = edit.send(&mut server);
        match expected {
            Some(expected) => settled.push(first + server.await_diagnostics_that(|shown| agrees(shown, &expected))),
            None => firsts.push(first + server.hover(first_word(&text, edit.line))),
        }
    }
    let shown = |times: &[Duration], share| table::time(percentile(times, share));
    row([
        name.to_owned(),
        format!("`{}`", kind.class),
        table::number(if kind.has_checks { strings.len() } else { 0 }),
        table::time(open),
        shown(&comments, 95),
        shown(&firsts, 50),
        shown(&firsts, 95),
        prolog.map_or_else(blank, |prolog| table::speedup(prolog, percentile(&firsts, 95))),
        shown(&settled, 50),
        shown(&settled, 95),
        table::megabytes(server.memory("VmHWM")),
    ]);
}

/// Replaces no line or one with no line or one.
struct Edit {
    line: usize,
    removed: usize,
    added: Option<String>,
}

impl Edit {
    fn apply(&self, text: &mut Vec<String>) {
        text.splice(self.line..self.line + self.removed, self.added.clone());
    }

    fn send(&self, server: &mut Server) -> Duration {
        let added = self.added.as_ref().map_or(String::new(), |line| format!("{line}\n"));
        server.edit((self.line, 0), (self.line + self.removed, 0), &added)
    }
}

/// That of the sample at this line, or of the next.
fn first_word(text: &[String], line: usize) -> (usize, usize) {
    let line = (line..text.len()).find(|&line| !text[line].starts_with('#')).unwrap_or(line - 1);
    (line, text[line].find(|c| c != '(').unwrap_or(0))
}

fn is_sample(line: &str) -> bool {
    marks(line).next().is_some()
}

fn pick_sample(rng: &mut Rng, text: &[String]) -> usize {
    pick(rng, text, text.len())
}

fn with_a_mark_turned(rng: &mut Rng, line: &str) -> String {
    let column = rng.choice(marks(line).collect_vec()).unwrap();
    format!("{}{}{}", &line[..column], if line[column..].starts_with('>') { '<' } else { '>' }, &line[column + 1..])
}

fn strings_of(samples: &[String]) -> Vec<String> {
    let host = ide::Host::read_text(&lines(samples));
    let corpus = host.snapshot().corpus();
    let string = |phrase: &Phrase| phrase.words().map(|word| print::word(corpus.vocabulary(), word)).join(" ");
    corpus.samples().map(|(_, phrase)| string(phrase)).collect()
}

/// The line and the message of each error and warning, sorted.
fn printed_by_check(bench: &Bench, text: &[String]) -> Vec<(u64, String)> {
    let file = bench.file("edited.abg", lines(text));
    let run = bench.once(&bench.options.binary, &["check", "--format", "json", &file], None);
    let records: Vec<Value> = serde_json::from_str(&run.out).unwrap();
    let faults = records.iter().filter(|record| record["severity"] == "warning" || record["severity"] == "error");
    faults.map(|it| (it["line"].as_u64().unwrap(), it["message"].as_str().unwrap().to_owned())).sorted().collect()
}

/// Whether the server shows just these faults or, where it has capped them, some of these and no others.
fn agrees(diagnostics: &[Value], expected: &[(u64, String)]) -> bool {
    let faults = diagnostics.iter().filter(|it| it["severity"] == 1 || it["severity"] == 2);
    let place = |it: &Value| it["range"]["start"]["line"].as_u64().unwrap() + 1;
    let shown = faults.map(|it| (place(it), it["message"].as_str().unwrap().to_owned())).sorted().collect_vec();
    let has = |code: &str| diagnostics.iter().any(|it| it["code"] == code);
    let is_part = || !shown.is_empty() && shown.iter().all(|fault| expected.binary_search(fault).is_ok());
    !has("provisional") && (shown == expected || (has("capped") && is_part()))
}
