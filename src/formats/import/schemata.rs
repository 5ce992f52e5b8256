//! The assignments of conjunctions and punctuation, whose many types are instances of a few schemata.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::grammar::{Slash, Type, TypeId, Types, WordId};

/// `X|X`, or `(X|X)|X` for a conjunction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Schema {
    modifies: Slash,
    takes: Option<Slash>,
}

impl Schema {
    fn of(ty: TypeId, types: &Types) -> Option<Self> {
        let Type::Functor { slash, result, argument } = types[ty] else { return None };
        if result == argument {
            return Some(Self { modifies: slash, takes: None });
        }
        let modifies =
            Slash::BOTH.into_iter().find(|&inner| types.parts(result, inner) == Some((argument, argument)))?;
        Some(Self { modifies, takes: Some(slash) })
    }

    fn intern(self, any: TypeId, types: &mut Types) -> TypeId {
        let modifier = types.functor(self.modifies, any, any);
        self.takes.map_or(modifier, |slash| types.functor(slash, modifier, any))
    }
}

#[derive(Clone, Debug, Default)]
struct WordUses {
    count: usize,
    /// How often it is a conjunction or punctuation.
    as_link: usize,
    /// Whether a sample leaves its type open, which an assignment might then lack.
    is_open: bool,
}

/// How the words of the written samples are used.
#[derive(Debug, Default)]
pub struct Uses {
    words: Vec<WordUses>,
    counts: FxHashMap<(WordId, TypeId), usize>,
    /// The types that each word has as a conjunction or punctuation.
    links: FxHashSet<(WordId, TypeId)>,
}

impl Uses {
    pub fn add(&mut self, word: WordId, ty: TypeId) {
        self.of(word).count += 1;
        *self.counts.entry((word, ty)).or_default() += 1;
    }

    /// Says that one of the word's uses is as a conjunction or punctuation.
    pub fn add_as_link(&mut self, word: WordId, ty: TypeId) {
        self.links.insert((word, ty));
        self.of(word).as_link += 1;
    }

    pub fn add_open(&mut self, word: WordId) {
        self.of(word).is_open = true;
    }

    fn of(&mut self, word: WordId) -> &mut WordUses {
        if self.words.len() <= word.index() {
            self.words.resize(word.index() + 1, WordUses::default());
        }
        &mut self.words[word.index()]
    }

    /// All the entries of each word that gets a schema, the commonest first. `any` stands for any type.
    ///
    /// One slip must not make `for` join everything. So a quarter of the word's uses must be as a conjunction or
    /// punctuation, and those must show two instances of the schema.
    pub fn assignments(&self, any: TypeId, types: &mut Types) -> Vec<(WordId, Vec<TypeId>)> {
        let is_link = |uses: &WordUses| !uses.is_open && 4 * uses.as_link >= uses.count;
        let of_links = self.counts.iter().filter(|((word, _), _)| is_link(&self.words[word.index()]));
        let of_links = of_links.map(|(&(word, ty), &count)| (word, ty, count)).sorted_unstable().collect_vec();
        let mut assignments = Vec::new();
        for uses in of_links.chunk_by(|one, other| one.0 == other.0) {
            let links = uses.iter().filter(|&&(word, ty, _)| self.links.contains(&(word, ty)));
            let instances = links.filter_map(|&(_, ty, _)| Schema::of(ty, types)).counts();
            if instances.values().all(|&count| count < 2) {
                continue;
            }
            let mut entries = FxHashMap::<TypeId, usize>::default();
            for &(_, ty, count) in uses {
                let schema =
                    Schema::of(ty, types).filter(|schema| instances.get(schema).is_some_and(|&count| count > 1));
                *entries.entry(schema.map_or(ty, |schema| schema.intern(any, types))).or_default() += count;
            }
            let entries = entries.into_iter().sorted_unstable_by_key(|&(ty, count)| (Reverse(count), ty));
            assignments.push((uses[0].0, entries.map(|(ty, _)| ty).collect()));
        }
        assignments
    }
}
