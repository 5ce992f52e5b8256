//! The constructions of the two papers, held to their theorems and to brute force.

#[path = "../common/mod.rs"]
mod common;

mod brute;
mod commands;
mod grammars;
mod imports;
mod languages;
mod learners;
mod lesson;
mod sets;

use std::sync::Arc;

use abgram::budget::Budget;
use abgram::grammar::{Grammar, Notation, Phrase, print};
use abgram::ide::{self, Host, Snapshot};
use abgram::learn::Settings;
use common::model::Lexicon;

/// A text that is read, and not learned from.
fn read(text: &str) -> Snapshot {
    let project = Host::read_text(text);
    assert_eq!(ide::diagnostics(project.snapshot()), [], "in\n{text}");
    project.into_snapshot()
}

/// The grammar of a text.
fn grammar(text: impl ToString) -> Arc<Grammar> {
    ide::learn_text(&text.to_string()).grammar().clone()
}

fn lexicon(grammar: &Grammar) -> Lexicon {
    Lexicon::read(&print::grammar(grammar, Notation::Lambek))
}

fn written(sentence: &Phrase, grammar: &Grammar) -> String {
    print::phrase(sentence, grammar.vocabulary(), |_| unreachable!("a sentence has no annotation"))
}

fn budget() -> Budget {
    Budget::new(Settings::DEFAULT_BUDGET)
}

fn is_within(a: &Grammar, b: &Grammar) -> bool {
    a.is_within(b, &mut budget()).unwrap()
}

fn has_same_structures(a: &Grammar, b: &Grammar) -> bool {
    is_within(a, b) && is_within(b, a)
}
