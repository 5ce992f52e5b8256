//! A grammar read from the top down: what sentences make each type of.

use super::groups::Groups;
use super::{Production, Usage};
use crate::grammar::{Grammar, TypeId, WordId};

/// The words and productions that sentences use, by the type that they give.
#[derive(Clone, Debug)]
pub struct Productions<'a> {
    pub usage: Usage<'a>,
    words: Groups<WordId>,
    productions: Groups<Production>,
}

impl<'a> Productions<'a> {
    pub fn new(grammar: &'a Grammar) -> Self {
        let (usage, count) = (Usage::new(grammar), grammar.types().len());
        let entries = |word| grammar.entries(word).iter().map(move |&ty| (ty, word));
        let productions = usage
            .subtypes()
            .iter()
            .flat_map(|&ty| usage.productions_giving(ty))
            .map(|production| (production.result, production));
        Self {
            words: Groups::new(count, grammar.sorted_words().into_iter().flat_map(entries)),
            productions: Groups::new(count, productions),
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

    /// The productions by which sentences make this type.
    pub fn giving(&self, ty: TypeId) -> &[Production] {
        &self.productions[ty]
    }

    /// The types that sentences use, parts before wholes.
    pub fn used_types(&self) -> impl Iterator<Item = TypeId> + '_ {
        self.usage.subtypes().iter().copied().filter(|&ty| self.usage.is_used(ty))
    }
}
