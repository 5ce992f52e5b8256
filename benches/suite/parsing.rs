//! Parsing strings: generated ones beside NLTK, and the sentences of treebanks as checks.

use std::path::Path;

use abgram::grammar::{Phrase, print};
use abgram::ide;
use itertools::Itertools;

use crate::Bench;
use crate::common::corpora::{Family, Hidden};
use crate::common::model::lines;
use crate::learning::beside;
use crate::process::Run;
use crate::table::{self, heading, row};

const STRINGS: usize = 3_000;

pub fn run(bench: &Bench) {
    beside_nltk(bench);
    if !bench.options.treebanks.is_empty() {
        let columns = ["File", "Samples", "`?` strings", "They are", "Hold", "`abgram check`"];
        heading("A treebank with its sentences as checks", &columns);
    }
    for path in &bench.options.treebanks {
        as_checks(bench, path);
    }
}

fn beside_nltk(bench: &Bench) {
    let columns = ["Grammar", "Generated", "`abgram parse FILE -`", "NLTK", "Times as fast"];
    heading("Parsing 3,000 strings of up to 14 words, half of them shuffled", &columns);
    for (name, k, words) in [("Rigid", 1, 2_000), ("2-valued", 2, 200), ("3-valued", 3, 2_000)] {
        let rng = &mut bench.rng(0);
        let hidden = Hidden::new(rng, Family::English, words, k);
        let strings = hidden.strings(rng, STRINGS, 14).into_iter().enumerate().map(|(index, string)| {
            let mut words = string.words();
            if index % 2 == 1 {
                rng.shuffle(&mut words);
            }
            words.join(" ")
        });
        let (strings, grammar) =
            (bench.file("strings", lines(strings)), bench.file("grammar.abg", hidden.lexicon.to_string()));
        let own = bench.median(&bench.options.binary, &["parse", &grammar, "-"], Some(&strings));
        let peer = bench.nltk(&hidden.lexicon, &strings);
        let answers = |run: &Run| run.out.lines().map(|line| line.starts_with("yes")).collect_vec();
        assert!(answers(&own).len() == STRINGS && peer.iter().all(|peer| answers(peer) == answers(&own)));
        let generated = table::number(answers(&own).into_iter().filter(|&yes| yes).count());
        let grammar = format!("{name}, {} words", table::number(words));
        row([grammar, generated].into_iter().chain(beside(&own, peer.as_ref())));
    }
}

/// Checks a treebank's own sentences, and then those of its last sixth against the rest.
fn as_checks(bench: &Bench, path: &Path) {
    let import = bench.abgram(&["import", &path.display().to_string()]);
    assert!(matches!(import.status, Some(0 | 1)), "{}", import.err);
    let text = import.out.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect_vec();
    let own = checks_of(&import.out);
    let held = own.len() / 6;
    // An import ends with its samples, a line each.
    let parts = [("Its own", &text[..], &own[..]), ("Held out", &text[..text.len() - held], &own[own.len() - held..])];
    for (index, (kind, corpus, checks)) in parts.into_iter().enumerate() {
        let file = bench.file("checks.abg", lines(corpus) + &lines(checks));
        let check = bench.abgram(&["check", "--format", "short", &file]);
        assert!(!check.out.contains("[undecided]") && !check.out.contains("[limit]"), "a check ran into a limit");
        let failing = check.out.matches("[not-generated]").count();
        row([
            path.file_name().unwrap().display().to_string(),
            table::number(own.len() - index * held),
            table::number(checks.len()),
            kind.into(),
            table::number(checks.len() - failing),
            check.cost(),
        ]);
    }
}

/// A `?` line with the words of each sample.
fn checks_of(text: &str) -> Vec<String> {
    let snapshot = ide::learn_text(text);
    let corpus = snapshot.corpus();
    let samples = corpus.sequence().iter().filter_map(|&id| corpus.sample(id));
    let strings = samples.map(|sample| Phrase::string(sample.words()));
    strings.map(|string| format!("? {}", print::phrase(&string, corpus.vocabulary(), |_| String::new()))).collect()
}
