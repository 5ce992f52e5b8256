//! A sentence as heads that join their dependents one at a time. Dependency and bracketed trees both become this.

use super::basic::Basic;
use crate::grammar::{Slash, WordId};

/// What a dependent is to its head.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A subject before its predicate.
    Subject,
    /// The head takes it, as this category.
    Complement(Basic),
    /// A function word, which takes the head as this category.
    Marker(Basic),
    /// The conjunction that makes the head a conjunct.
    Conjunction,
    /// A modifier that stands inside a noun's determiner.
    Attribute,
    Modifier,
    /// A particle such as `not`, which modifies any category.
    Particle,
    Punctuation,
}

/// A phrase of a [`Headed`] sentence.
#[derive(Clone, Copy, Debug)]
pub struct PhraseId(pub usize);

#[derive(Clone, Copy, Debug)]
pub struct Join {
    pub head: PhraseId,
    /// The slash that the head would need to take the dependent.
    pub side: Slash,
    pub dependent: PhraseId,
    pub role: Role,
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Word(WordId),
    Join(Join),
}

#[derive(Clone, Copy, Debug)]
pub struct Phrase {
    pub shape: Shape,
    pub category: Basic,
    /// Whether it has its conjunction, as `and bats` has.
    pub is_conjunct: bool,
}

/// Parts come before wholes.
#[derive(Debug, Default)]
pub struct Headed {
    pub phrases: Vec<Phrase>,
}

impl Headed {
    pub fn word(&mut self, word: WordId, category: Basic) -> PhraseId {
        self.add(Phrase { shape: Shape::Word(word), category, is_conjunct: false })
    }

    /// The phrase has the category of its head, until it is given another.
    pub fn join(&mut self, head: PhraseId, side: Slash, dependent: PhraseId, role: Role) -> PhraseId {
        let is_conjunct = role == Role::Conjunction || (role == Role::Punctuation && self[head].is_conjunct);
        let shape = Shape::Join(Join { head, side, dependent, role });
        self.add(Phrase { shape, category: self[head].category, is_conjunct })
    }

    pub fn is_word(&self, phrase: PhraseId) -> bool {
        matches!(self[phrase].shape, Shape::Word(_))
    }

    fn add(&mut self, phrase: Phrase) -> PhraseId {
        self.phrases.push(phrase);
        PhraseId(self.phrases.len() - 1)
    }
}

impl std::ops::Index<PhraseId> for Headed {
    type Output = Phrase;

    fn index(&self, id: PhraseId) -> &Phrase {
        &self.phrases[id.0]
    }
}

impl std::ops::IndexMut<PhraseId> for Headed {
    fn index_mut(&mut self, id: PhraseId) -> &mut Phrase {
        &mut self.phrases[id.0]
    }
}
