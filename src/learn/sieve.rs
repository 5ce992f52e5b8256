//! Tells quickly, on any thread, that a sample has nothing to teach.
//!
//! It is a flat copy of what the unifier knew of some words. Equations are only ever added, so a sample that
//! followed from an old copy still follows, and the copy need be brought up to date only where it fails.

use smallvec::SmallVec;

use super::Corpus;
use super::typing::Typing;
use super::unifier::{Shape, Term};
use crate::grammar::{Node, Phrase, Slash};

/// Every term here was the representative of its class when it was copied.
#[derive(Debug, Default)]
pub struct Sieve {
    entries: Vec<Option<Term>>,
    /// By term: its slash, result and argument.
    functors: Vec<Option<(Slash, Term, Term)>>,
    goal: Option<Term>,
}

impl Sieve {
    /// Copies the types of the phrase's words: of all of them, or only of those that are not here yet.
    pub fn copy(&mut self, typing: &Typing, corpus: &Corpus, phrase: &Phrase, all: bool) {
        let unifier = &typing.unifier;
        self.entries.resize(corpus.vocabulary().len(), None);
        self.functors.resize(unifier.len(), None);
        self.goal = typing.known_type(corpus.goal()).map(|goal| unifier.find(goal));
        for word in phrase.words() {
            if !all && self.entries[word.index()].is_some() {
                continue;
            }
            let Some(mut class) = typing.known_entry(word).map(|term| unifier.find(term)) else { continue };
            self.entries[word.index()] = Some(class);
            // A word takes no more arguments here than the phrase has nodes.
            for _ in phrase.nodes() {
                let Shape::Functor { slash, result, argument } = unifier.shape(class) else { break };
                let whole = std::mem::replace(&mut class, unifier.find(result));
                self.functors[whole.index()] = Some((slash, class, unifier.find(argument)));
            }
        }
    }

    /// Whether the sample plainly follows from what was copied.
    pub fn implies(&self, phrase: &Phrase) -> bool {
        let mut stack: SmallVec<[Term; 32]> = SmallVec::new();
        let whole = phrase.nodes().iter().try_fold(None, |top: Option<Term>, &node| match node {
            Node::Word(word) => {
                stack.extend(top);
                self.entries.get(word.index())?.map(Some)
            }
            Node::Apply(slash) => {
                let (functor, argument) = slash.orient(stack.pop()?, top?);
                let (has, result, wanted) = self.functors[functor.index()]?;
                (has == slash && argument == wanted).then_some(Some(result))
            }
            Node::Open(_) | Node::Annotate(_) => None,
        });
        whole.is_some_and(|whole| whole == self.goal)
    }
}
