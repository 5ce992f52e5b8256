//! A grammar, or its derivations, in other programs' formats.

mod auto;
mod handout;
mod names;
mod nltk;
mod tables;

pub use auto::auto;
pub use handout::lexicon;
pub use nltk::nltk;
pub use tables::{json, tsv};

use std::cmp::Reverse;

use itertools::Itertools;

use crate::grammar::print::{Abbreviation, TypePrinter};
use crate::grammar::{Entry, Grammar, Notation, RuleFamily};
use crate::meaning::Meaning;
use crate::weights::Counts;

/// What a format can hold of a grammar.
#[derive(Clone, Debug, Default)]
pub struct Exported {
    pub text: String,
    /// What is left out, and why.
    pub omissions: Vec<String>,
}

/// A grammar's types as they are written, with names for the huge ones.
#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase")]
struct Listing<'a> {
    notation: &'static str,
    goal: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    other_goals: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rules: Vec<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    features: Vec<Declared<'a>>,
    /// Each name and its definition, which may use the names before it.
    abbreviations: Vec<Abbreviation>,
    /// In code point order.
    lexicon: Vec<Listed<'a>>,
}

#[derive(serde::Serialize)]
struct Listed<'a> {
    word: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    sense: Option<&'a str>,
    /// The commonest first. One with several meanings is listed once for each.
    types: Vec<String>,
    /// How many samples use each.
    counts: Vec<usize>,
    /// One for each type if the grammar has meanings, and otherwise none.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_text")]
    meanings: Vec<Meaning>,
}

#[derive(serde::Serialize)]
struct Declared<'a> {
    name: &'a str,
    values: &'a [String],
}

fn as_text<S: serde::Serializer>(meanings: &[Meaning], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(meanings.iter().map(Meaning::to_string))
}

impl<'a> Listing<'a> {
    fn new(grammar: &'a Grammar, notation: Notation, counts: &Counts) -> Self {
        let mut printer = TypePrinter::new(grammar.types(), notation);
        let abbreviations = printer.abbreviate(grammar.assignments().map(|(_, ty)| ty));
        let listed = |id| {
            let (word, sense) = grammar.vocabulary().spelling(id);
            let mut listed = Listed { word, sense, types: Vec::new(), counts: Vec::new(), meanings: Vec::new() };
            let entries = grammar.entries(id).iter().map(|&ty| Entry { word: id, ty });
            for entry in entries.sorted_by_key(|&entry| Reverse(counts.of(entry))) {
                for index in 0..grammar.meanings(entry).len() {
                    listed.types.push(printer.whole(entry.ty));
                    listed.counts.push(counts.of(entry));
                    if grammar.has_meanings() {
                        listed.meanings.push(grammar.meaning(entry, index));
                    }
                }
            }
            listed
        };
        Self {
            notation: if notation == Notation::Ccg { "ccg" } else { "lambek" },
            goal: printer.whole(grammar.goal()),
            other_goals: grammar.goals()[1..].iter().map(|&goal| printer.whole(goal)).collect(),
            rules: grammar.rules().families().map(RuleFamily::name).collect(),
            features: grammar
                .types()
                .features()
                .iter()
                .map(|it| Declared { name: &it.name, values: &it.values })
                .collect(),
            abbreviations,
            lexicon: grammar.sorted_words().into_iter().map(listed).collect(),
        }
    }
}
