//! Which words differ between two grammars over one vocabulary.

use super::{Grammar, Replaceable, Substitution, Type, WordId};

/// How a word's entries differ from those it had in an earlier grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WordChange {
    Same,
    /// The same under one renaming of variables, which all words not `Changed` share.
    Renamed,
    Changed,
}

impl Grammar {
    /// How each word of this grammar's vocabulary has changed since `old`, by word index.
    ///
    /// A phrase with no `Changed` word has the same derivations in both grammars. Where a variable
    /// has split or merged, the words that come early in `priority` keep it.
    pub fn changes_since(&self, old: &Grammar, priority: &[WordId]) -> Vec<WordChange> {
        let mut renaming = Substitution::renaming(old.types(), self.types(), Replaceable::Variables);
        let mut is_kept = |word: WordId| {
            let (before, after) = (old.entries(word), self.entries(word));
            before.len() == after.len() && before.iter().zip(after).all(|(&a, &b)| renaming.extend(a, b))
        };
        for &word in priority {
            is_kept(word);
        }
        let kept: Vec<bool> = self.vocabulary().ids().map(is_kept).collect();

        let mut is_renamed: Vec<bool> = Vec::with_capacity(old.types().len());
        for ty in old.types().ids() {
            is_renamed.push(match old.types()[ty] {
                Type::Functor { result, argument, .. } => is_renamed[result.index()] || is_renamed[argument.index()],
                variable @ Type::Variable(_) => renaming.image(ty).is_some_and(|image| self.types()[image] != variable),
                _ => false,
            });
        }
        let change = |word: WordId| match kept[word.index()] {
            false => WordChange::Changed,
            true if old.entries(word).iter().any(|ty| is_renamed[ty.index()]) => WordChange::Renamed,
            true => WordChange::Same,
        };
        self.vocabulary().ids().map(change).collect()
    }
}
