//! A finished grammar.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Match, Type, TypeId, Types, Variable, Vocabulary, WordId, matches};

/// One type of one word. A derivation names the entry of each of its words, so counts can be kept by entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Entry {
    pub word: WordId,
    pub ty: TypeId,
}

/// A classical categorial grammar: the types of each word, and the type of a sentence.
#[derive(Clone, Debug)]
pub struct Grammar {
    vocabulary: Arc<Vocabulary>,
    types: Types,
    goal: TypeId,
    entries: Vec<SmallVec<[TypeId; 2]>>,
    /// What learning made of the variables that its input wrote.
    bindings: FxHashMap<Variable, TypeId>,
}

impl Grammar {
    /// A grammar with no entries yet. `goal` is a constant of `types`.
    pub fn new(vocabulary: Arc<Vocabulary>, types: Types, goal: TypeId) -> Self {
        let entries = vec![SmallVec::new(); vocabulary.len()];
        Self { vocabulary, types, goal, entries, bindings: FxHashMap::default() }
    }

    /// Gives the word one more type, unless it has that type already.
    pub fn assign(&mut self, word: WordId, ty: TypeId) {
        if !self.entries[word.index()].contains(&ty) {
            self.entries[word.index()].push(ty);
        }
    }

    /// Gives the word these types, each once, in place of any it had.
    pub fn set_entries(&mut self, word: WordId, types: &[TypeId]) {
        self.entries[word.index()] = match types {
            [] | [_] => SmallVec::from_slice(types),
            _ => itertools::Itertools::unique(types.iter().copied()).collect(),
        };
    }

    /// Records the type that a written variable stands for in annotations.
    pub fn bind(&mut self, variable: Variable, ty: TypeId) {
        self.bindings.insert(variable, ty);
    }

    pub fn vocabulary(&self) -> &Arc<Vocabulary> {
        &self.vocabulary
    }

    pub fn types(&self) -> &Types {
        &self.types
    }

    pub fn types_mut(&mut self) -> &mut Types {
        &mut self.types
    }

    pub fn goal(&self) -> TypeId {
        self.goal
    }

    /// The word's types: none if the grammar lacks the word.
    pub fn entries(&self, word: WordId) -> &[TypeId] {
        self.entries.get(word.index()).map_or(&[], |types| types)
    }

    /// The words that have a type, in no particular order.
    pub fn words(&self) -> impl Iterator<Item = WordId> + '_ {
        self.vocabulary.ids().filter(|&word| !self.entries(word).is_empty())
    }

    /// The words that have a type, in code point order.
    pub fn sorted_words(&self) -> Vec<WordId> {
        let mut words: Vec<WordId> = self.words().collect();
        words.sort_by_cached_key(|&word| {
            // The first bytes, as one number, settle most comparisons.
            let spelling = self.vocabulary.spelling(word);
            (
                u64::from_be_bytes(std::array::from_fn(|at| spelling.0.as_bytes().get(at).copied().unwrap_or(0))),
                spelling,
            )
        });
        words
    }

    /// Every pair of a word and one of its types, in no particular order.
    pub fn assignments(&self) -> impl Iterator<Item = (WordId, TypeId)> + '_ {
        self.vocabulary.ids().flat_map(|word| self.entries(word).iter().map(move |&ty| (word, ty)))
    }

    /// Whether `ty` is what an annotation asks for. `annotation` is of the table `written`.
    pub fn fits(&self, ty: TypeId, written: &Types, annotation: TypeId) -> bool {
        matches((written, annotation), (&self.types, ty), |annotation, ty| {
            match (written[annotation], self.types[ty]) {
                (Type::Wildcard, _) => Match::Yes,
                (Type::Variable(variable), found) => match self.bindings.get(&variable) {
                    Some(&bound) => (bound == ty).into(),
                    None => (found == Type::Variable(variable)).into(),
                },
                (Type::Constant(wanted), Type::Constant(found)) => {
                    (written.name(wanted) == self.types.name(found)).into()
                }
                _ => Match::ByParts,
            }
        })
    }
}
