//! Learning that needs a search, held to brute force and to an independent checker.

#[path = "../common/mod.rs"]
mod common;
// The tests of the whole sets use the rest of it.
#[allow(dead_code)]
#[path = "../theory/brute.rs"]
mod brute;

mod examples;
mod planted;
mod properties;
mod sentences;
mod treebanks;

use abgram::grammar::{Grammar, Notation, print};
use abgram::ide::{self, Location, Snapshot};
use common::model::Lexicon;

/// A warning or an error. Lines count from 0.
#[derive(Debug)]
struct Fault {
    line: usize,
    code: &'static str,
    message: String,
    related: Vec<usize>,
}

struct Learned {
    project: Snapshot,
    lexicon: Lexicon,
    faults: Vec<Fault>,
}

fn lexicon(grammar: &Grammar) -> Lexicon {
    Lexicon::read(&print::grammar(grammar, Notation::Lambek))
}

fn learn(text: &str) -> Learned {
    let project = ide::learn_text(text);
    let line = |place: &Location| project.text(place.file).byte_to_line(place.range.start);
    let faults = ide::diagnostics(&project).into_iter().filter(|diagnostic| diagnostic.code.severity().is_fault());
    let faults = faults.map(|diagnostic| Fault {
        line: line(&diagnostic.place),
        code: diagnostic.code.name(),
        message: diagnostic.message.to_string(),
        related: diagnostic.related.iter().map(|related| line(&related.place)).collect(),
    });
    Learned { lexicon: lexicon(project.grammar()), faults: faults.collect(), project }
}

impl Learned {
    fn codes(&self) -> Vec<(usize, &'static str)> {
        self.faults.iter().map(|fault| (fault.line, fault.code)).collect()
    }
}
