//! Which words bring the two values of a feature that clash.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grammar::{Name, WordId};
use crate::unify::{Shape, Term, Unifier};

/// One of two values that clash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    /// Of the corpus's table of types.
    pub value: Name,
    /// The word of the sample whose type has it, or `None` if an annotation or the goal does.
    pub word: Option<WordId>,
    /// Whether the word asks for the value in an argument, rather than has it.
    pub is_wanted: bool,
}

/// The first word whose type was seen to hold each value.
#[derive(Debug, Default)]
pub struct Sources(FxHashMap<Term, (WordId, bool)>);

impl Sources {
    /// Call this before the word's type meets its place in the sample.
    pub fn add(&mut self, unifier: &Unifier, word: WordId, ty: Term) {
        let (mut pending, mut seen) = (vec![(ty, false)], FxHashSet::default());
        while let Some((term, is_wanted)) = pending.pop() {
            match unifier.shape(term) {
                _ if !seen.insert(unifier.find(term)) => {}
                Shape::Functor { result, argument, .. } => {
                    pending.extend([(result, is_wanted), (argument, !is_wanted)]);
                }
                Shape::Atom { first, count, .. } => pending.extend(first.slots(count).map(|slot| (slot, is_wanted))),
                Shape::Value { .. } => {
                    self.0.entry(unifier.shaped(term)).or_insert((word, is_wanted));
                }
                Shape::Variable | Shape::Constant(_) => {}
            }
        }
    }

    /// The feature and the two sides, if the terms are values.
    pub fn clash(&self, unifier: &Unifier, first: Term, second: Term) -> Option<(usize, [Side; 2])> {
        let side = |term: Term| {
            let Shape::Value { feature, value } = unifier.shape(term) else { return None };
            let (word, is_wanted) = self.0.get(&term).copied().unzip();
            Some((usize::from(feature), Side { value, word, is_wanted: is_wanted.unwrap_or(true) }))
        };
        let ((feature, first), (_, second)) = side(first).zip(side(second))?;
        Some((feature, [first, second]))
    }
}
