//! A grammar, or its derivations, in other programs' formats.

mod auto;
mod latex;
mod nltk;
mod tables;

pub use auto::auto;
pub use latex::latex;
pub use nltk::nltk;
pub use tables::{json, tsv};

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::grammar::print::{Abbreviation, TypePrinter};
use crate::grammar::{Entry, Grammar, Notation, Type};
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
struct Listing<'a> {
    notation: &'static str,
    goal: String,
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
    /// The commonest first.
    types: Vec<String>,
    /// How many samples use each.
    counts: Vec<usize>,
}

impl<'a> Listing<'a> {
    fn new(grammar: &'a Grammar, notation: Notation, counts: &Counts) -> Self {
        let mut printer = TypePrinter::new(grammar.types(), notation);
        let abbreviations = printer.abbreviate(grammar.assignments().map(|(_, ty)| ty));
        let listed = |id| {
            let (word, sense) = grammar.vocabulary().spelling(id);
            let counted = grammar.entries(id).iter().map(|&ty| (printer.whole(ty), counts.of(Entry { word: id, ty })));
            let (types, counts) = counted.sorted_by_key(|&(_, count)| Reverse(count)).unzip();
            Listed { word, sense, types, counts }
        };
        Self {
            notation: if notation == Notation::Ccg { "ccg" } else { "lambek" },
            goal: printer.whole(grammar.goal()),
            abbreviations,
            lexicon: grammar.sorted_words().into_iter().map(listed).collect(),
        }
    }
}

/// The atoms of a grammar under names that another program can read.
struct Atoms<'a> {
    /// It writes result first, with the new names.
    printer: TypePrinter<'a>,
    /// Each atom's new name and its old one, the goal first.
    names: Vec<(String, String)>,
}

impl<'a> Atoms<'a> {
    /// `legal` makes a name legal, and leaves a legal one as it is. Letters are added to keep names apart.
    fn new(grammar: &'a Grammar, legal: impl Fn(&str) -> String) -> Self {
        let types = grammar.types();
        let mut printer = TypePrinter::new(types, Notation::Ccg);
        let used = types.subtypes(grammar.assignments().map(|(_, ty)| ty)).into_iter();
        let atoms = used.filter(|&ty| ty != grammar.goal() && !matches!(types[ty], Type::Functor { .. }));
        let written = |ty| match types[ty] {
            Type::Constant(name) => (types.name(name).to_owned(), ty),
            _ => (printer.whole(ty), ty),
        };
        let others =
            atoms.map(written).sorted_by_cached_key(|(name, ty)| (name.len(), name.clone(), types.is_ground(*ty)));
        let atoms = [written(grammar.goal())].into_iter().chain(others).collect_vec();
        let mut unchanged: FxHashSet<&str> =
            atoms.iter().map(|(name, _)| name.as_str()).filter(|&name| legal(name) == name).collect();
        let mut taken: FxHashSet<String> = unchanged.iter().map(|&name| name.into()).collect();
        let (mut names, mut suffixes) = (Vec::new(), (0..).map(letters));
        for (old, ty) in &atoms {
            let stem = legal(old);
            let mut name = stem.clone();
            while !unchanged.remove(old.as_str()) && !taken.insert(name.clone()) {
                name = format!("{stem}{}", suffixes.next().unwrap_or_default());
            }
            names.push((name.clone(), printer.whole(*ty)));
            printer.alias(*ty, name);
        }
        Self { printer, names }
    }
}

/// `A` to `Z`, then `BA`, and so on.
fn letters(number: usize) -> String {
    let digits = std::iter::successors(Some(number), |&rest| (rest >= 26).then_some(rest / 26)).collect_vec();
    digits.iter().rev().map(|rest| char::from(b'A' + (rest % 26) as u8)).collect()
}
