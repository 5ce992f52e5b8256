//! Parsing with composition, raising and substitution.

use fastrand::Rng;
use itertools::Itertools;

use crate::Bench;
use crate::common::model::lines;
use crate::learning::beside;
use crate::process::Run;
use crate::table::{self, heading, row};

const ALL_RULES: &str = "%rules composition, crossed, raising, substitution";
const SENTENCES: usize = 200;

/// Words with a category, as both programs write it under CCG's notation.
const LEXICON: [(&str, &str); 10] = [
    ("John Mary Bill Sue", "NP"),
    ("dog cat book park", "N"),
    ("the a", "NP/N"),
    ("old small", "N/N"),
    ("sleeps walks", r"S\NP"),
    ("sees likes", r"(S\NP)/NP"),
    ("thinks says", r"(S\NP)/S"),
    ("in near", r"(N\N)/NP"),
    ("that", r"(N\N)/(S/NP)"),
    ("who", r"(N\N)/(S\NP)"),
];

/// A small phrase structure grammar over those words, whose relative clauses need composition and raising.
fn expansions(symbol: &str) -> &'static [&'static str] {
    match symbol {
        "S" => &["NP VP"],
        "NP" => &["John", "Mary", "Bill", "Sue", "the N", "a N", "the N"],
        "N" => &["dog", "cat", "book", "park", "old N", "small N", "N in NP", "N that GAP", "N who VP"],
        "GAP" => &["NP sees", "NP likes", "NP thinks GAP"],
        "VP" => &["sleeps", "walks", "sees NP", "likes NP", "says S", "VP and VP", "sees and likes NP"],
        _ => &[],
    }
}

fn sentence(rng: &mut Rng, length: usize) -> String {
    loop {
        let (mut words, mut pending) = (Vec::new(), vec!["S"]);
        while let Some(symbol) = pending.pop().filter(|_| words.len() + pending.len() <= length) {
            match rng.choice(expansions(symbol)) {
                Some(expansion) => pending.extend(expansion.rsplit(' ')),
                None => words.push(symbol),
            }
        }
        if pending.is_empty() && words.len() == length {
            return words.join(" ");
        }
    }
}

pub fn run(bench: &Bench) {
    beside_nltk(bench);
    fragment(bench);
}

fn all_yes(run: &Run) -> bool {
    run.out.lines().filter(|&line| line == "yes").count() == SENTENCES
}

fn beside_nltk(bench: &Bench) {
    let title = format!("Parsing {SENTENCES} sentences with all rules");
    heading(&title, &["Words in each", "`abgram parse FILE -`", "NLTK", "Times as fast"]);
    let entries = |sign: &str| {
        lines(LEXICON.iter().flat_map(|(words, ty)| words.split(' ').map(move |word| format!("{word} {sign} {ty}"))))
    };
    let grammar =
        bench.file("rules.abg", format!("%notation ccg\n%goal S\n{ALL_RULES}\n{}and : (?X\\?X)/?X\n", entries(":")));
    let lexicon = format!(":- S, NP, N\n{}and => var\\.,var/.,var\n", entries("=>"));
    for length in [6, 9, 12] {
        let rng = &mut bench.rng(0);
        let strings = bench.file("strings", lines((0..SENTENCES).map(|_| sentence(rng, length))));
        let own = bench.median(&bench.options.binary, &["parse", &grammar, "-"], Some(&strings));
        let peer = bench.nltk_with_rules(&lexicon, &strings);
        assert!(all_yes(&own) && peer.iter().all(all_yes));
        row([length.to_string()].into_iter().chain(beside(&own, peer.as_ref())));
    }
}

fn fragment(bench: &Bench) {
    heading(
        "The 30-word sentence of examples/fragment.abg",
        &["Rules", "The verdict", "With its readings and a meaning"],
    );
    let text = include_str!("../../examples/fragment.abg");
    let sentence = text.lines().last().and_then(|line| line.strip_prefix("? ")).unwrap();
    assert_eq!(sentence.split(' ').count(), 30);
    let strings = bench.file("strings", lines([sentence; SENTENCES]));
    let entries = text.lines().filter(|line| !line.starts_with(['?', '*'])).join("\n");
    for (name, added) in [("Its own", ""), ("All", ALL_RULES)] {
        let grammar = bench.file("fragment.abg", format!("{added}\n{entries}"));
        let runs = ["text", "json"].map(|format| {
            bench.median(&bench.options.binary, &["parse", &grammar, "--format", format, "-"], Some(&strings)).clean()
        });
        assert!(all_yes(&runs[0]));
        row([name.to_owned()].into_iter().chain(runs.map(|run| table::time(run.time / SENTENCES as u32))));
    }
}
