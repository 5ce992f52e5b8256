//! How often each word has each type, and what types it may have beyond those.

use rustc_hash::FxHashMap;

use super::hash::Key;
use super::ranked::ranked;
use super::samples::Tree;
use super::tokens::{Token, Tokens};
use crate::grammar::{TypeId, WordId};

/// A word offers so many of its own types, and borrows so many. More changes no measure.
const MOST_TYPES: usize = 30;
/// How many uses a word borrows from its class for each type that it has (Witten and Bell 1991).
const BORROWED_PER_TYPE: f64 = 2.0;

pub struct Entries {
    of_words: FxHashMap<WordId, Vec<(TypeId, u32)>>,
    /// The share of each type among the entries of a narrow class.
    of_classes: FxHashMap<Key, Vec<(TypeId, f64)>>,
    /// The same among all entries, for a word without a class.
    of_all: Vec<(TypeId, f64)>,
}

impl Entries {
    /// An assignment counts as one use.
    pub fn learn(tokens: &Tokens, samples: &[&Tree], assignments: &[(WordId, TypeId)]) -> Self {
        let entries = ranked(samples.iter().flat_map(|sample| sample.leaves()).chain(assignments.iter().copied()));
        let mut of_words = FxHashMap::<_, Vec<_>>::default();
        for &((word, ty), count) in &entries {
            of_words.entry(word).or_default().push((ty, count));
        }
        let mut of_classes = FxHashMap::<_, Vec<_>>::default();
        for &((word, ty), _) in &entries {
            of_classes.entry(tokens.of_word(word).narrow).or_default().push(ty);
        }
        Self {
            of_words,
            of_classes: of_classes.into_iter().map(|(class, types)| (class, shares(types))).collect(),
            of_all: shares(entries.iter().map(|&((_, ty), _)| ty).collect()),
        }
    }

    /// A word's types with their counts, commonest first.
    pub fn counts(&self, word: Option<WordId>) -> &[(TypeId, u32)] {
        word.and_then(|word| self.of_words.get(&word)).map_or(&[], Vec::as_slice)
    }

    pub fn count(&self, word: WordId, ty: TypeId) -> u32 {
        self.counts(Some(word)).iter().find(|&&(other, _)| other == ty).map_or(0, |&(_, count)| count)
    }

    /// A word's own types with their counts. An unknown word has those of its class.
    pub fn attested(&self, token: &Token) -> Vec<(TypeId, f64)> {
        match self.counts(token.word) {
            [] => self.chances(token),
            counts => counts.iter().map(|&(ty, count)| (ty, count.into())).collect(),
        }
    }

    /// The chance of each type for a word, by its own counts and those that it borrows from its class.
    pub fn chances(&self, token: &Token) -> Vec<(TypeId, f64)> {
        let own = self.counts(token.word);
        let borrowed = BORROWED_PER_TYPE * own.len() as f64 + 1.0;
        let total = borrowed + own.iter().map(|&(_, count)| f64::from(count)).sum::<f64>();
        let mut chances: Vec<_> =
            own.iter().take(MOST_TYPES).map(|&(ty, count)| (ty, f64::from(count) / total)).collect();
        for &(ty, share) in self.of_classes.get(&token.narrow).unwrap_or(&self.of_all) {
            match chances.iter_mut().find(|(other, _)| *other == ty) {
                Some((_, chance)) => *chance += share * borrowed / total,
                None => chances.push((ty, share * borrowed / total)),
            }
        }
        chances
    }
}

fn shares(types: Vec<TypeId>) -> Vec<(TypeId, f64)> {
    let total = types.len() as f64;
    ranked(types).into_iter().take(MOST_TYPES).map(|(ty, count)| (ty, f64::from(count) / total)).collect()
}
