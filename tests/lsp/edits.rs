//! After any edits the server says what it says of the same text opened afresh, and what `check` prints.

use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::client::{BINARY, Client, edit, folder, full_capabilities, position, text, uri_of};

const WORDS: [&str; 9] = ["John", "Mary", "walks", "é", "e\u{301}", "語", "𝔸", "bank@1", "\"a b\""];
const TYPES: [&str; 7] = ["np", "n", "np\\t", "x1", "x1\\t", "vp", "_"];
const DIRECTIVES: [&str; 7] =
    ["%use \"used.abg\"", "%type vp = np\\t", "%learn optimal", "%learn rigid", "%goal s", "%notation ccg", "# 𝔸"];
const KEYS: [&str; 12] = ["(", ")", " ", "<", ">", ":", "x", "𝔸", "\n", "\r", "\r\n", "\n  "];

fn pick(rng: &mut Rng, items: &[&'static str]) -> &'static str {
    items[rng.usize(..items.len())]
}

fn structure(rng: &mut Rng, depth: u32) -> String {
    let mut daughter =
        || if depth > 0 && rng.bool() { format!("({})", structure(rng, depth - 1)) } else { pick(rng, &WORDS).into() };
    let (left, right) = (daughter(), daughter());
    format!("{left} {} {right}", pick(rng, &["<", ">"]))
}

fn statement(rng: &mut Rng) -> String {
    match rng.u32(..12) {
        0 => pick(rng, &DIRECTIVES).into(),
        1 => format!("{} : {}", pick(rng, &WORDS), pick(rng, &TYPES)),
        2 => format!("{} {} {}", pick(rng, &["?", "*"]), pick(rng, &WORDS), pick(rng, &WORDS)),
        3 => format!("? {} : {}", structure(rng, 0), pick(rng, &TYPES)),
        4 => format!("{} : {}", structure(rng, 1), pick(rng, &TYPES)),
        _ => structure(rng, 1),
    }
}

/// The offsets at which a cursor can be.
fn stops(text: &str) -> Vec<usize> {
    let is_stop =
        |&at: &usize| text.is_char_boundary(at) && !(text[..at].ends_with('\r') && text[at..].starts_with('\n'));
    (0..=text.len()).filter(is_stop).collect()
}

fn random_edit(rng: &mut Rng, text: &mut String, line_end: &str, width: fn(char) -> usize) -> Value {
    let mut stops = stops(text);
    let is_keystroke = rng.u32(..4) == 0;
    stops.retain(|&at| is_keystroke || at == 0 || text[..at].ends_with(['\r', '\n']));
    let first = rng.usize(..stops.len());
    let (start, end) = (stops[first], stops[(first + rng.usize(..2)).min(stops.len() - 1)]);
    let new = match rng.u32(..3) {
        0 => String::new(),
        _ if is_keystroke => pick(rng, &KEYS).into(),
        _ => statement(rng) + line_end,
    };
    let change = edit(position(text, start, width), position(text, end, width), &new);
    text.replace_range(start..end, &new);
    change
}

/// What `check` prints about one of the files of a problem: line, code, message and related lines.
fn checked(root: &Path, file: &Path) -> Vec<Value> {
    let output = Command::new(BINARY).args(["check", "--format", "json"]).arg(root).output().unwrap();
    let records: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    let summary = |record: &Value| {
        let related = record["related"].as_array().unwrap().iter().map(|r| json!([r["line"], r["message"]]));
        json!([record["line"], record["code"], record["message"], related.collect::<Vec<_>>()])
    };
    records.iter().filter(|record| Path::new(text(&record["file"])) == file).map(summary).collect()
}

fn as_checked(diagnostic: &Value) -> Value {
    let line = |range: &Value| range["start"]["line"].as_u64().unwrap() + 1;
    let related = diagnostic["relatedInformation"].as_array().into_iter().flatten();
    let related: Vec<Value> = related.map(|r| json!([line(&r["location"]["range"]), r["message"]])).collect();
    json!([line(&diagnostic["range"]), diagnostic["code"], diagnostic["message"], related])
}

fn unversioned(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(unversioned).collect(),
        Value::Object(fields) => fields
            .into_iter()
            .filter(|(key, _)| key != "version")
            .map(|(key, value)| (key, unversioned(value)))
            .collect(),
        other => other,
    }
}

fn edit_at_random(seed: u64, encoding: &str, width: fn(char) -> usize, line_end: &str) {
    let (mut rng, (_folder, path)) = (Rng::with_seed(seed), folder());
    let paths = [path.join("main.abg"), path.join("used.abg")];
    let uris = paths.each_ref().map(|path| uri_of(path));
    let mut capabilities = full_capabilities();
    capabilities["general"] = json!({"positionEncodings": [encoding]});
    let (mut edited, mut fresh) = (Client::with(capabilities.clone()), Client::with(capabilities));
    let mut texts = [10, 3].map(|lines| (0..lines).map(|_| statement(&mut rng) + line_end).collect::<String>());
    texts[0] = format!("%budget 20000{line_end}%use \"used.abg\"{line_end}{}", texts[0]);
    (0..2).for_each(|file| edited.open(&uris[file], &texts[file]));
    for round in 0..25 {
        // The main file is edited last, so that its new version waits for both.
        for file in [1, 0] {
            let count = rng.usize(..3 - file);
            let changes = (0..count).map(|_| random_edit(&mut rng, &mut texts[file], line_end, width)).collect();
            edited.change(&uris[file], changes);
        }
        let context = format!("seed {seed}, round {round}: {texts:?}");
        let diagnostics = edited.diagnostics(&uris[0]);
        (0..2).for_each(|file| std::fs::write(&paths[file], &texts[file]).unwrap());
        let shown: Vec<Value> = diagnostics.iter().map(as_checked).collect();
        assert_eq!(shown, checked(&paths[0], &paths[0]), "{context}");

        fresh.heard.clear();
        [1, 0].into_iter().for_each(|file| fresh.open(&uris[file], &texts[file]));
        assert_eq!(diagnostics, fresh.diagnostics(&uris[0]), "{context}");
        [&mut edited, &mut fresh].into_iter().for_each(|client| drop(client.diagnostics(&uris[1])));
        for offset in rng.choose_multiple(stops(&texts[0]), 2) {
            let (line, column) = position(&texts[0], offset, width);
            let answers = [&mut edited, &mut fresh].map(|client| client.ask_everything(&uris[0], line, column));
            for (own, afresh) in answers[0].iter().zip(&answers[1]) {
                assert_eq!(
                    unversioned(own.1.clone()),
                    unversioned(afresh.1.clone()),
                    "{} at {line}:{column}, {context}",
                    own.0
                );
            }
        }
        uris.iter().for_each(|uri| fresh.close(uri));
        fresh.until(|client| client.published(&uris[0]).next_back()?.get("version").is_none().then_some(()));
    }
}

#[test]
fn random_edits_in_utf_8() {
    (0..).zip(["\n", "\r\n", "\r"]).for_each(|(seed, end)| edit_at_random(seed, "utf-8", char::len_utf8, end));
}

#[test]
fn random_edits_in_utf_16() {
    (3..).zip(["\n", "\r\n", "\r"]).for_each(|(seed, end)| edit_at_random(seed, "utf-16", char::len_utf16, end));
}
