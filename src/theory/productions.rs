//! A grammar read from the top down: what sentences make each type of.

use rustc_hash::FxHashMap;

use super::groups::Groups;
use super::{Instances, Production, Usage};
use crate::budget::{Budget, Exhausted};
use crate::grammar::{Entry, Grammar, Phrase, TypeId, WordId};

/// Speed only. However many types a word has, it counts as no more words than this.
const HEAVIEST_WORD: usize = 30;

/// The words and productions that sentences use, by the type that they give.
#[derive(Clone, Debug)]
pub struct Productions<'a> {
    pub usage: Usage<'a>,
    words: Groups<WordId>,
    productions: Groups<Production>,
    /// The word that stands for a type in a witness, where that is not the first.
    examples: FxHashMap<TypeId, WordId>,
    /// The phrase that does, where that is not the shortest.
    pub(super) phrases: FxHashMap<TypeId, Phrase>,
}

impl<'a> Productions<'a> {
    pub fn new(grammar: &'a Grammar) -> Self {
        Self::of(Usage::new(grammar))
    }

    /// Those of a grammar's instances, with witnesses that avoid ambiguity where they can, and so mostly have one parse.
    pub fn unambiguous(written: &Grammar, instances: &'a Instances, budget: &mut Budget) -> Result<Self, Exhausted> {
        let grammar = &*instances.grammar;
        let weight = |word| match grammar.entries(word).len() {
            1 => 1,
            types => (2 * types).min(HEAVIEST_WORD) as u64,
        };
        let plain = written.keeping(|siblings, _| siblings.iter().all(|&ty| !written.types().is_schema(ty)));
        let productions =
            Self { phrases: plain.telling_phrases(budget)?, ..Self::of(Usage::counting(grammar, weight)) };
        Ok(productions.with_examples(|entry| grammar.entries(entry.word).len()))
    }

    /// The same, where a type's word in a witness is the first with the least key.
    pub fn with_examples<K: Ord>(mut self, key: impl Fn(Entry) -> K) -> Self {
        let best = |&ty: &TypeId| Some((ty, *self.words(ty).iter().min_by_key(|&&word| key(Entry { word, ty }))?));
        self.examples = self.usage.subtypes().iter().filter_map(best).collect();
        self
    }

    fn of(usage: Usage<'a>) -> Self {
        let (grammar, count) = (usage.grammar, usage.grammar.types().len());
        let entries = |word| grammar.entries(word).iter().map(move |&ty| (ty, word));
        let productions = usage
            .subtypes()
            .iter()
            .flat_map(|&ty| usage.productions_giving(ty))
            .map(|production| (production.result, production));
        Self {
            words: Groups::new(count, grammar.sorted_words().into_iter().flat_map(entries)),
            productions: Groups::new(count, productions),
            examples: FxHashMap::default(),
            phrases: FxHashMap::default(),
            usage,
        }
    }

    pub fn grammar(&self) -> &'a Grammar {
        self.usage.grammar
    }

    /// The words that have this type, in code point order.
    pub fn words(&self, ty: TypeId) -> &[WordId] {
        &self.words[ty]
    }

    /// The word for a witness. Some word must have this type.
    pub(super) fn example(&self, ty: TypeId) -> WordId {
        self.examples.get(&ty).copied().unwrap_or(self.words(ty)[0])
    }

    /// The productions by which sentences make this type.
    pub fn giving(&self, ty: TypeId) -> &[Production] {
        &self.productions[ty]
    }

    /// The types that sentences use, parts before wholes.
    pub fn used_types(&self) -> impl Iterator<Item = TypeId> + '_ {
        self.usage.subtypes().iter().copied().filter(|&ty| self.usage.is_used(ty))
    }
}
