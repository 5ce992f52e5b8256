//! The meaning of each step of a derivation.

use super::{Derivation, Origin, Rule};
use crate::grammar::Vocabulary;
use crate::meaning::{Limit, Meaning};

impl Rule {
    /// What the rule makes of the meanings of a left and a right daughter.
    pub(super) fn combine(self, left: &Meaning, right: &Meaning) -> Result<Meaning, Limit> {
        let (primary, secondary) = self.slash().orient(left, right);
        match self {
            Self::Application(_) => primary.apply(secondary),
            Self::Composition { outer, .. } => primary.compose(secondary, 1 + u32::from(outer.is_some())),
            Self::Substitution { .. } => primary.substitute(secondary),
        }
    }
}

impl Derivation {
    /// What the whole means. A word without a meaning is a constant of its own name.
    pub fn meaning(&self, vocabulary: &Vocabulary) -> Result<Meaning, Limit> {
        let root = self.root();
        match root.raised.as_ref().map_or(&root.meaning, |raised| &raised.meaning) {
            Some(meaning) => Ok(meaning.clone()),
            None => self.clone().compose_meanings(vocabulary),
        }
    }

    /// Gives each step its meaning, from those of the words and as far as the limits allow.
    pub(super) fn compose_meanings(&mut self, vocabulary: &Vocabulary) -> Result<Meaning, Limit> {
        const WHOLE: &str = "a derivation is a whole tree";
        let mut stack: Vec<Meaning> = Vec::new();
        for step in &mut self.steps {
            let meaning = match step.origin {
                Origin::Entry(entry) => {
                    step.meaning.clone().unwrap_or_else(|| Meaning::of_word(vocabulary.spelling(entry.word).0))
                }
                Origin::Rule(rule) => {
                    let (right, left) = (stack.pop().expect(WHOLE), stack.pop().expect(WHOLE));
                    rule.combine(&left, &right)?
                }
            };
            let meaning = step.meaning.insert(meaning);
            stack.push(match &mut step.raised {
                Some(raised) => raised.meaning.insert(meaning.raise()?).clone(),
                None => meaning.clone(),
            });
        }
        Ok(stack.pop().expect(WHOLE))
    }
}
