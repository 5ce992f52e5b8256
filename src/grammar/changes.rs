//! Which words differ between two grammars over one vocabulary.

use super::{Grammar, Type, TypeId, WordId};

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
        let mut pairing = Pairing {
            old,
            new: self,
            forward: vec![None; old.types().len()],
            taken: vec![false; self.types().len()],
            pending: Vec::new(),
        };
        let mut compare = |word: WordId| {
            let (before, after) = (old.entries(word), self.entries(word));
            if before.len() != after.len() {
                return WordChange::Changed;
            }
            before.iter().zip(after).map(|(&a, &b)| pairing.pair(a, b)).max().unwrap_or(WordChange::Same)
        };
        for &word in priority {
            compare(word);
        }
        self.vocabulary().ids().map(compare).collect()
    }
}

/// A one-to-one correspondence between the types of two grammars, grown greedily.
struct Pairing<'a> {
    old: &'a Grammar,
    new: &'a Grammar,
    /// The type that each old type was first tried against, and how that went.
    forward: Vec<Option<(TypeId, WordChange)>>,
    taken: Vec<bool>,
    pending: Vec<(TypeId, TypeId)>,
}

impl Pairing<'_> {
    fn pair(&mut self, old: TypeId, new: TypeId) -> WordChange {
        self.pending.push((old, new));
        while let Some(&(a, b)) = self.pending.last() {
            if self.known(a, b).is_none() {
                let Some(change) = self.judge(a, b) else { continue };
                self.forward[a.index()] = Some((b, change));
            }
            self.pending.pop();
        }
        self.known(old, new).unwrap_or(WordChange::Changed)
    }

    fn known(&self, old: TypeId, new: TypeId) -> Option<WordChange> {
        self.forward[old.index()].map(|(partner, change)| if partner == new { change } else { WordChange::Changed })
    }

    /// Compares two types, or queues a pair of their parts that must be compared first.
    fn judge(&mut self, old: TypeId, new: TypeId) -> Option<WordChange> {
        let (before, after) = (self.old.types(), self.new.types());
        Some(match (before[old], after[new]) {
            (Type::Constant(a), Type::Constant(b)) if before.name(a) == after.name(b) => WordChange::Same,
            (Type::Variable(a), Type::Variable(b)) if !std::mem::replace(&mut self.taken[new.index()], true) => {
                if a == b { WordChange::Same } else { WordChange::Renamed }
            }
            (Type::Functor { slash, result, argument }, _) => {
                let Some(parts) = after.parts(new, slash) else { return Some(WordChange::Changed) };
                let mut worst = WordChange::Same;
                for (a, b) in [(result, parts.0), (argument, parts.1)] {
                    let Some(change) = self.known(a, b) else {
                        self.pending.push((a, b));
                        return None;
                    };
                    worst = worst.max(change);
                }
                worst
            }
            _ => WordChange::Changed,
        })
    }
}
