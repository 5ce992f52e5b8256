//! String languages, one length at a time, as shared decision diagrams.
//!
//! A set of strings of one length is a node with an edge for each first word. Equal sets are one
//! node, so sets of astronomically many strings are built and compared without listing them.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Difference;
use super::lengths::Lengths;
use crate::budget::{Budget, Exhausted};
use crate::grammar::{Grammar, Phrase, WordId};

/// The steps for a remembered result and for each of its edges, which mostly pay for memory.
const RESULT_STEPS: u64 = 150;
const EDGE_STEPS: u64 = 12;

/// A set of strings, all of one length, in a [`StringSets`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Set(u32);

impl Set {
    const EMPTY: Self = Self(0);
    /// The set of the empty string.
    const END: Self = Self(1);
}

/// A first word, by its place in the alphabet, and all that may follow it.
type Edge = (u32, Set);

/// The strings of one grammar, as far as they have been needed.
#[derive(Clone, Debug)]
pub struct StringLanguage {
    lengths: Lengths<Set>,
    /// The place in the alphabet of each word of the grammar's vocabulary.
    letters: Vec<u32>,
}

/// The diagrams of some grammars' languages.
#[derive(Debug)]
pub struct StringSets {
    /// In code point order.
    alphabet: Vec<(String, Option<String>)>,
    nodes: IndexSet<Box<[Edge]>, FxBuildHasher>,
    concatenations: FxHashMap<(Set, Set), Set>,
    unions: FxHashMap<Box<[Set]>, Set>,
    inclusions: FxHashMap<(Set, Set), bool>,
}

impl Grammar {
    /// A shortest string of at most `longest` words that this grammar generates and `other` does not.
    pub fn string_outside(
        &self,
        other: &Grammar,
        longest: usize,
        budget: &mut Budget,
    ) -> Result<Option<Difference>, Exhausted> {
        if budget.within(budget.left() / 4, |budget| self.is_within(other, budget)) == Ok(true) {
            return Ok(None);
        }
        let mut sets = StringSets::new(&[self, other]);
        let (mut own, mut others) = (sets.language(self), sets.language(other));
        for length in 1..=own.longest().min(longest) {
            let (set, other) = (sets.slice(&mut own, length, budget)?, sets.slice(&mut others, length, budget)?);
            if !sets.is_subset(set, other, budget)? {
                let letters = sets.first_outside(set, other, budget)?;
                return Ok(Some(Difference { words: length as u64, sentence: Some(sets.phrase(letters, self)) }));
            }
        }
        Ok(None)
    }
}

impl StringLanguage {
    /// No string has more words.
    pub fn longest(&self) -> usize {
        usize::try_from(self.lengths.longest).unwrap_or(usize::MAX)
    }
}

impl StringSets {
    /// For grammars over the vocabularies of these.
    pub fn new(grammars: &[&Grammar]) -> Self {
        let vocabularies = grammars.iter().map(|grammar| grammar.vocabulary());
        let spellings = vocabularies.flat_map(|vocabulary| vocabulary.ids().map(|word| vocabulary.spelling(word)));
        Self {
            alphabet: spellings.sorted().dedup().map(|(text, sense)| (text.into(), sense.map(Into::into))).collect(),
            // `END` needs a node of its own, and its edge leads nowhere.
            nodes: IndexSet::from_iter([Box::default(), [(u32::MAX, Set::EMPTY)].into()]),
            concatenations: FxHashMap::default(),
            unions: FxHashMap::default(),
            inclusions: FxHashMap::default(),
        }
    }

    pub fn language(&self, grammar: &Grammar) -> StringLanguage {
        let letter = |word| {
            let spelling = grammar.vocabulary().spelling(word);
            self.alphabet.partition_point(|(text, sense)| (text.as_str(), sense.as_deref()) < spelling) as u32
        };
        StringLanguage { lengths: Lengths::new(grammar), letters: grammar.vocabulary().ids().map(letter).collect() }
    }

    /// The language's strings of this length.
    pub(super) fn slice(
        &mut self,
        language: &mut StringLanguage,
        length: usize,
        budget: &mut Budget,
    ) -> Result<Set, Exhausted> {
        language.lengths.sentences(length, budget, |lengths, ty, length, budget| {
            let row = lengths.row(ty);
            budget.spend(6 + (row.productions.len() * length) as u64)?;
            if length == 1 {
                let edges = row.words.iter().map(|word| (language.letters[word.index()], Set::END));
                return self.node(edges.collect(), budget);
            }
            let mut parts = Vec::new();
            for ([left, right], cut) in
                row.productions.iter().map(|production| production.daughters()).cartesian_product(1..length)
            {
                parts.push(self.concatenate(lengths.get(left, cut), lengths.get(right, length - cut), budget)?);
            }
            self.unite(parts, budget)
        })
    }

    /// Whether `other` has every string of this length that `language` has.
    pub fn is_within_at(
        &mut self,
        [language, other]: [&mut StringLanguage; 2],
        length: usize,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let set = self.slice(language, length, budget)?;
        let other = if set == Set::EMPTY { set } else { self.slice(other, length, budget)? };
        self.is_subset(set, other, budget)
    }

    fn edges(&self, set: Set) -> &[Edge] {
        &self.nodes[set.0 as usize]
    }

    fn after(&self, set: Set, letter: u32) -> Set {
        let edges = self.edges(set);
        edges.binary_search_by_key(&letter, |edge| edge.0).map_or(Set::EMPTY, |index| edges[index].1)
    }

    fn node(&mut self, edges: Vec<Edge>, budget: &mut Budget) -> Result<Set, Exhausted> {
        budget.spend(RESULT_STEPS + EDGE_STEPS * edges.len() as u64)?;
        Ok(Set(self.nodes.insert_full(edges.into()).0 as u32))
    }

    // These three recurse on the length of the strings, which `LONGEST_SENTENCE` bounds.

    fn concatenate(&mut self, first: Set, second: Set, budget: &mut Budget) -> Result<Set, Exhausted> {
        match (first, second) {
            (Set::EMPTY, _) | (_, Set::EMPTY) => return Ok(Set::EMPTY),
            (Set::END, _) => return Ok(second),
            _ => {}
        }
        if let Some(&known) = self.concatenations.get(&(first, second)) {
            return Ok(known);
        }
        let mut edges = self.edges(first).to_vec();
        for (_, rest) in &mut edges {
            *rest = self.concatenate(*rest, second, budget)?;
        }
        let set = self.node(edges, budget)?;
        self.concatenations.insert((first, second), set);
        Ok(set)
    }

    fn unite(&mut self, mut sets: Vec<Set>, budget: &mut Budget) -> Result<Set, Exhausted> {
        sets.retain(|&set| set != Set::EMPTY);
        sets.sort_unstable();
        sets.dedup();
        if sets.len() < 2 {
            return Ok(sets.pop().unwrap_or(Set::EMPTY));
        }
        if let Some(&known) = self.unions.get(&sets[..]) {
            return Ok(known);
        }
        let all: Vec<Edge> = sets.iter().flat_map(|&set| self.edges(set)).copied().sorted_unstable().collect();
        budget.spend(4 * (all.len() + sets.len()) as u64)?;
        let mut edges = Vec::new();
        for alike in all.chunk_by(|a, b| a.0 == b.0) {
            edges.push((alike[0].0, self.unite(alike.iter().map(|edge| edge.1).collect(), budget)?));
        }
        let set = self.node(edges, budget)?;
        self.unions.insert(sets.into(), set);
        Ok(set)
    }

    fn is_subset(&mut self, set: Set, other: Set, budget: &mut Budget) -> Result<bool, Exhausted> {
        if set == other || set == Set::EMPTY || other == Set::EMPTY {
            return Ok(set == other || set == Set::EMPTY);
        }
        if let Some(&known) = self.inclusions.get(&(set, other)) {
            return Ok(known);
        }
        budget.spend(RESULT_STEPS / 2 + 2 * self.edges(set).len() as u64)?;
        let is_subset = self.edge_outside(set, other, budget)?.is_none();
        self.inclusions.insert((set, other), is_subset);
        Ok(is_subset)
    }

    /// The first edge of `set` that leads to a string which `other` lacks.
    fn edge_outside(&mut self, set: Set, other: Set, budget: &mut Budget) -> Result<Option<Edge>, Exhausted> {
        for index in 0..self.edges(set).len() {
            let (letter, rest) = self.edges(set)[index];
            if !self.is_subset(rest, self.after(other, letter), budget)? {
                return Ok(Some((letter, rest)));
            }
        }
        Ok(None)
    }

    fn first_outside(&mut self, mut set: Set, mut other: Set, budget: &mut Budget) -> Result<Vec<u32>, Exhausted> {
        let mut letters = Vec::new();
        while let Some((letter, rest)) = self.edge_outside(set, other, budget)? {
            letters.push(letter);
            (set, other) = (rest, self.after(other, letter));
        }
        Ok(letters)
    }

    fn phrase(&self, letters: impl IntoIterator<Item = u32>, grammar: &Grammar) -> Phrase {
        let word = |letter: u32| -> WordId {
            let (text, sense) = &self.alphabet[letter as usize];
            grammar.vocabulary().get(text, sense.as_deref()).expect("the string is of this grammar")
        };
        Phrase::string(letters.into_iter().map(word))
    }

    /// Moves `path` on to the set's next string in code point order. An empty path is before the first.
    pub(super) fn next_string(&self, set: Set, path: &mut Vec<(Set, usize)>, grammar: &Grammar) -> Option<Phrase> {
        let mut next = if path.is_empty() {
            (set != Set::EMPTY).then_some((set, 0))?
        } else {
            let mut later = std::iter::from_fn(|| path.pop()).map(|(set, edge)| (set, edge + 1));
            later.find(|&(set, edge)| edge < self.edges(set).len())?
        };
        while next.0 != Set::END {
            path.push(next);
            next = (self.edges(next.0)[next.1].1, 0);
        }
        Some(self.phrase(path.iter().map(|&(set, edge)| self.edges(set)[edge].0), grammar))
    }
}
