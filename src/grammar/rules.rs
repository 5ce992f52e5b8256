//! A grammar read from the top down: what sentences make each type of.

use super::groups::Groups;
use super::{Grammar, Rule, TypeId, Usage, WordId};

/// The words and rules that sentences use, by the type that they give.
#[derive(Clone, Debug)]
pub struct Rules<'a> {
    pub usage: Usage<'a>,
    words: Groups<WordId>,
    rules: Groups<Rule>,
}

impl<'a> Rules<'a> {
    pub fn new(grammar: &'a Grammar) -> Self {
        let (usage, count) = (Usage::new(grammar), grammar.types().len());
        let entries = |word| grammar.entries(word).iter().map(move |&ty| (ty, word));
        let rules = usage.subtypes().iter().flat_map(|&ty| usage.rules_giving(ty)).map(|rule| (rule.result, rule));
        Self {
            words: Groups::new(count, grammar.sorted_words().into_iter().flat_map(entries)),
            rules: Groups::new(count, rules),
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

    /// The rules by which sentences make this type.
    pub fn giving(&self, ty: TypeId) -> &[Rule] {
        &self.rules[ty]
    }

    /// The types that sentences use, parts before wholes.
    pub fn used_types(&self) -> impl Iterator<Item = TypeId> + '_ {
        self.usage.subtypes().iter().copied().filter(|&ty| self.usage.is_used(ty))
    }
}
