//! The numbers that the papers attach to a grammar, and Dziemidowicz-Gryz's two orders.

use std::cmp::Ordering;

use itertools::{EitherOrBoth, Itertools};

use crate::grammar::{Grammar, Type, TypeId, Types, WordId};

impl Types {
    /// |A| for each type, by its index.
    pub fn lengths(&self) -> Vec<u64> {
        let mut lengths = Vec::new();
        self.measure(&mut lengths);
        lengths
    }

    /// Extends `lengths` to the whole table with |A|, the occurrences of primitive types, up to `u64::MAX`.
    pub fn measure(&self, lengths: &mut Vec<u64>) {
        for ty in (lengths.len()..self.len()).map(TypeId::from_index) {
            lengths.push(match self[ty] {
                Type::Functor { result, argument, .. } => {
                    lengths[result.index()].saturating_add(lengths[argument.index()])
                }
                _ => 1,
            });
        }
    }
}

impl Grammar {
    /// |G|: the occurrences of primitive types in all the entries. It stops at `u64::MAX`.
    pub fn size(&self) -> u64 {
        let lengths = self.types().lengths();
        self.assignments().fold(0, |size, (_, ty)| size.saturating_add(lengths[ty.index()]))
    }

    /// d(G) over an alphabet of this many symbols: the primitive types besides the goals, and the
    /// symbols that have no type.
    pub fn degree(&self, alphabet: usize) -> usize {
        let is_primitive = |ty: TypeId| matches!(self.types()[ty], Type::Constant(_) | Type::Variable(_));
        let primitives = self.subtypes().into_iter().filter(|&ty| is_primitive(ty) && !self.goals().contains(&ty));
        primitives.count() + alphabet.saturating_sub(self.words().count())
    }

    /// The least k for which the grammar is k-valued.
    pub fn least_k(&self) -> usize {
        self.words().map(|word| self.entries(word).len()).max().unwrap_or(0).max(1)
    }

    /// The types that this grammar gives to a word of another grammar.
    pub fn entries_like(&self, other: &Grammar, word: WordId) -> &[TypeId] {
        if std::sync::Arc::ptr_eq(self.vocabulary(), other.vocabulary()) {
            return self.entries(word);
        }
        let (text, sense) = other.vocabulary().spelling(word);
        self.vocabulary().get(text, sense).map_or(&[], |word| self.entries(word))
    }

    /// The order under ≼₁: by the assignments in all, then by those of each word in code point order.
    pub fn lexicographic_order(&self, other: &Grammar) -> Ordering {
        let by_word = self.counts().merge_join_by(other.counts(), |a, b| a.0.cmp(&b.0)).map(|pair| match pair {
            EitherOrBoth::Both(a, b) => a.1.cmp(&b.1),
            EitherOrBoth::Left(_) => Ordering::Greater,
            EitherOrBoth::Right(_) => Ordering::Less,
        });
        by_word.fold(self.assignments().count().cmp(&other.assignments().count()), Ordering::then)
    }

    /// The order under ≼₂: by the assignments in all. Only grammars of the same words have one.
    pub fn cardinality_order(&self, other: &Grammar) -> Option<Ordering> {
        let same_words = self.words().count() == other.words().count()
            && self.words().all(|word| !other.entries_like(self, word).is_empty());
        same_words.then(|| self.assignments().count().cmp(&other.assignments().count()))
    }

    fn counts(&self) -> impl Iterator<Item = ((&str, Option<&str>), usize)> {
        self.sorted_words().into_iter().map(|word| (self.vocabulary().spelling(word), self.entries(word).len()))
    }
}
