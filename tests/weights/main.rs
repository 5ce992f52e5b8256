//! The weights: `score`, the likeliest derivation, and the counts of entries.

#[path = "../common/mod.rs"]
mod common;

mod counts;
mod ranking;
mod scoring;

use common::command::{Ran, abgram_in, folder};

/// A corpus of a small rigid language, in which every verb and noun is common.
fn sentences(count: usize) -> String {
    let phrase = |n: usize| format!("({} > ({} : n) : np)", ["the", "a"][n % 2], ["dog", "cat", "bird"][n % 3]);
    let line = |n: usize| match n % 5 {
        0 => format!("{} < {}\n", phrase(n), ["sleeps", "runs"][n / 5 % 2]),
        _ => format!("{} < ({} > {})\n", phrase(n), ["sees", "eats"][n / 7 % 2], phrase(n / 4)),
    };
    (0..count).map(line).collect()
}

/// The same with one sample whose last two words are the wrong way round.
fn with_a_slip(count: usize) -> String {
    format!("%learn optimal\n{}(the > (dog : n) : np) < (sees > ((cat : n) < the : np))\n", sentences(count))
}

/// Runs a command on a corpus.
fn run(command: &str, corpus: &str, arguments: &[&str], input: &str) -> Ran {
    abgram_in(folder(&[("a.abg", corpus)]).path(), &[&[command, "a.abg"], arguments].concat(), input)
}
