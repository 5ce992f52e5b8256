//! A finished grammar.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

use super::{Match, Rules, Type, TypeId, Types, Variable, Vocabulary, WordId, matches};
use crate::meaning::Meaning;

/// One type of one word. A derivation names the entry of each of its words, so counts can be kept by entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Entry {
    pub word: WordId,
    pub ty: TypeId,
}

/// A categorial grammar: the types of each word, the types of a sentence, and any rules besides application.
#[derive(Clone, Debug)]
pub struct Grammar {
    vocabulary: Arc<Vocabulary>,
    types: Types,
    goals: SmallVec<[TypeId; 1]>,
    rules: Rules,
    entries: Vec<SmallVec<[TypeId; 2]>>,
    /// Of the entries that were given any. `None` is the constant of the word's own name.
    meanings: FxHashMap<Entry, Vec<Option<Meaning>>>,
    /// What learning made of the variables that its input wrote.
    bindings: FxHashMap<Variable, TypeId>,
}

impl Grammar {
    /// A grammar with no entries yet. `goal` is a constant of `types`.
    pub fn new(vocabulary: Arc<Vocabulary>, mut types: Types, goal: TypeId) -> Self {
        types.share();
        let entries = vec![SmallVec::new(); vocabulary.len()];
        let (goals, rules, bindings) = (smallvec![goal], Rules::default(), FxHashMap::default());
        Self { vocabulary, types, goals, rules, entries, meanings: FxHashMap::default(), bindings }
    }

    /// Gives the word one more type, unless it has that type already.
    pub fn assign(&mut self, word: WordId, ty: TypeId) {
        if !self.entries[word.index()].contains(&ty) {
            self.entries[word.index()].push(ty);
        }
    }

    /// Gives the word these types, each once, in place of any it had.
    pub fn set_entries(&mut self, word: WordId, types: &[TypeId]) {
        /// Speed only. So few types are quicker to compare than to hash.
        const FEW: usize = 64;
        self.entries[word.index()] = match types.len() {
            ..=FEW if (1..types.len()).all(|at| !types[..at].contains(&types[at])) => SmallVec::from_slice(types),
            _ => types.iter().copied().unique_with_hasher(FxBuildHasher).collect(),
        };
    }

    /// Gives an entry one more meaning, unless it has that already. `None` is the constant of the word's own name.
    pub fn add_meaning(&mut self, entry: Entry, meaning: Option<Meaning>) {
        let meanings = self.meanings.entry(entry).or_default();
        if !meanings.contains(&meaning) {
            meanings.push(meaning);
        }
    }

    pub fn has_meanings(&self) -> bool {
        !self.meanings.is_empty()
    }

    /// One or more, as they were given.
    pub fn meanings(&self, entry: Entry) -> &[Option<Meaning>] {
        self.meanings.get(&entry).map_or(&[None], |meanings| meanings)
    }

    /// The entry's meaning at this index of [`Grammar::meanings`].
    pub fn meaning(&self, entry: Entry, index: usize) -> Meaning {
        self.meanings(entry)[index].clone().unwrap_or_else(|| Meaning::of_word(self.vocabulary.spelling(entry.word).0))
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

    /// The first goal, which is that of samples.
    pub fn goal(&self) -> TypeId {
        self.goals[0]
    }

    pub fn goals(&self) -> &[TypeId] {
        &self.goals
    }

    /// Lets a check have this constant as its type too.
    pub fn add_goal(&mut self, goal: TypeId) {
        if !self.goals.contains(&goal) {
            self.goals.push(goal);
        }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn set_rules(&mut self, rules: Rules) {
        self.rules = rules;
    }

    /// Whether it is a grammar as in the papers: application alone, one goal, and neither schemata nor features.
    pub fn is_classical(&self) -> bool {
        let is_plain = !self.types.has_schemata() && self.types.features().is_empty();
        is_plain && self.rules.is_empty() && self.goals.len() == 1
    }

    /// What learning made of a written variable.
    pub fn binding(&self, variable: Variable) -> Option<TypeId> {
        self.bindings.get(&variable).copied()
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

    /// Whether `ty` is just what is written in an annotation or an assignment, of the table `written`.
    /// Generics and features are compared as they are spelt.
    pub fn fits(&self, ty: TypeId, written: &Types, annotation: TypeId) -> bool {
        self.fits_in(&self.types, ty, written, annotation)
    }

    /// The same for a type of a table that extends the grammar's.
    pub fn fits_in(&self, types: &Types, ty: TypeId, written: &Types, annotation: TypeId) -> bool {
        matches((written, annotation), (types, ty), |annotation, ty| match (written[annotation], types[ty]) {
            (Type::Wildcard, _) => Match::Yes,
            (Type::Variable(variable), found) => match self.binding(variable) {
                Some(bound) => (bound == ty).into(),
                None => (found == Type::Variable(variable)).into(),
            },
            (Type::Constant(wanted), Type::Constant(found)) | (Type::Generic(wanted), Type::Generic(found)) => {
                (written.name(wanted) == types.name(found)).into()
            }
            _ => Match::ByParts,
        })
    }
}
