//! A grammar for one phrase, in which each position is a word with types of its own.

use std::sync::{Arc, LazyLock};

use itertools::Itertools;

use super::MOST_WORDS;
use crate::grammar::{Grammar, Node, Phrase, TypeId, Types, Vocabulary, WordId};
use crate::parse::{Chart, Semiring, Senses};

/// A word for each position.
static POSITIONS: LazyLock<Arc<Vocabulary>> = LazyLock::new(|| {
    let mut vocabulary = Vocabulary::default();
    for position in 0..MOST_WORDS {
        vocabulary.intern(&position.to_string(), None);
    }
    vocabulary.into()
});

pub struct Lattice {
    grammar: Grammar,
    entries: Vec<Vec<(TypeId, f64)>>,
}

impl Lattice {
    /// `entries` has, for each of at most [`MOST_WORDS`] positions, its types with their weights.
    pub fn new(types: &Types, entries: Vec<Vec<(TypeId, f64)>>) -> Self {
        // Callers pick among the types of the whole, so any goal will do.
        let mut grammar = Grammar::new(POSITIONS.clone(), types.clone(), TypeId::from_index(0));
        for (position, weighted) in entries.iter().enumerate() {
            grammar.set_entries(WordId::from_index(position), &weighted.iter().map(|&(ty, _)| ty).collect_vec());
        }
        Self { grammar, entries }
    }

    pub fn weight(&self, position: usize, ty: TypeId) -> f64 {
        self.entries[position].iter().find(|&&(other, _)| other == ty).map_or(0.0, |&(_, weight)| weight)
    }

    /// The chart of the positions as a plain string.
    pub fn parse_string<S: Semiring>(&self, semiring: S) -> Chart<'_, S> {
        self.parse(semiring, &Phrase::string((0..self.entries.len()).map(WordId::from_index)), self.grammar.types())
    }

    /// The chart of the positions with the brackets, marks and annotations of a phrase.
    pub fn parse<S: Semiring>(&self, semiring: S, phrase: &Phrase, written: &Types) -> Chart<'_, S> {
        let mut chart = Chart::over(semiring, &self.grammar, Senses::Exact);
        chart.parse(&with_words(phrase.nodes(), (0..).map(WordId::from_index)), written);
        chart
    }
}

/// The phrase of these nodes, with other words in place of theirs.
pub fn with_words(nodes: &[Node], mut words: impl Iterator<Item = WordId>) -> Phrase {
    let replaced = |&node: &Node| match node {
        Node::Word(word) => Node::Word(words.next().unwrap_or(word)),
        other => other,
    };
    Phrase::new(&nodes.iter().map(replaced).collect_vec())
}
