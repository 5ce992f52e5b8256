//! A finished grammar.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Type, TypeId, Types, Variable, Vocabulary, WordId};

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
        let mut pending: SmallVec<[_; 8]> = smallvec::smallvec![(ty, annotation)];
        let mut seen = FxHashSet::default();
        let mut steps = 0;
        while let Some((ty, annotation)) = pending.pop() {
            // Only large types can repeat enough to be worth remembering.
            steps += 1;
            if steps > 64 && !seen.insert((ty, annotation)) {
                continue;
            }
            let fits = match (written[annotation], self.types[ty]) {
                (Type::Wildcard, _) => true,
                (Type::Variable(variable), found) => match self.bindings.get(&variable) {
                    Some(&bound) => bound == ty,
                    None => found == Type::Variable(variable),
                },
                (Type::Constant(wanted), Type::Constant(found)) => written.name(wanted) == self.types.name(found),
                (Type::Functor { slash, result, argument }, _) => {
                    let parts = self.types.parts(ty, slash);
                    pending.extend(parts.iter().flat_map(|parts| [(parts.0, result), (parts.1, argument)]));
                    parts.is_some()
                }
                (Type::Constant(_), _) => false,
            };
            if !fits {
                return false;
            }
        }
        true
    }
}
