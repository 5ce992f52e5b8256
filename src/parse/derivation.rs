//! One parse of a phrase.

use std::ops::Range;

use super::chart::{Chart, Item, Way};
use super::{Rule, Semiring, Span, SpanId};
use crate::grammar::{Entry, Node, Phrase, TypeId};

/// Where a step gets its type from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// An entry of the word, or of the sense that was used.
    Entry(Entry),
    /// A rule, from the two constituents before it.
    Rule(Rule),
}

/// A constituent, with the type that it has in a derivation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub origin: Origin,
    pub ty: TypeId,
    /// The positions of its words in the phrase.
    pub words: Range<usize>,
}

impl Step {
    /// The step as a node of a structure.
    pub fn node(&self) -> Node {
        match self.origin {
            Origin::Entry(entry) => Node::Word(entry.word),
            Origin::Rule(Rule::Application(slash)) => Node::Apply(slash),
        }
    }
}

/// A full structure with a type on every node, in post-order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Derivation {
    pub steps: Vec<Step>,
}

impl Derivation {
    pub fn root(&self) -> &Step {
        self.steps.last().expect("a derivation has a word")
    }

    /// The entry of each word, from the left.
    pub fn entries(&self) -> impl Iterator<Item = Entry> + '_ {
        self.steps.iter().filter_map(|step| if let Origin::Entry(entry) = step.origin { Some(entry) } else { None })
    }

    pub fn structure(&self) -> Phrase {
        Phrase::new(&self.steps.iter().map(Step::node).collect::<Vec<_>>())
    }

    /// The part of the derivation that covers just these words, if they are a constituent.
    pub fn part(&self, words: &Range<usize>) -> Option<Derivation> {
        let end = self.steps.iter().position(|step| step.words == *words)? + 1;
        Some(Derivation { steps: self.steps[end + 1 - 2 * words.len()..end].to_vec() })
    }
}

impl<S: Semiring> Chart<'_, S> {
    /// A derivation of the phrase last parsed, if it is generated.
    pub fn derivation(&self) -> Option<Derivation> {
        let root = self.forest.root();
        let answers = self.answers().iter().map(|&ty| (ty, self.value(Item { span: root, ty })));
        Some(self.derive(root, first_greatest(answers)?))
    }

    /// A derivation of one of the types that [`Chart::types`] gives for the span. Each step is the first of those
    /// with the greatest value, so under [`Best`](super::Best) this is a best derivation.
    pub fn derive(&self, span: SpanId, ty: TypeId) -> Derivation {
        let mut steps = Vec::new();
        let mut pending = vec![Item { span, ty }];
        while let Some(Item { span, ty }) = pending.pop() {
            let words = self.forest.words(span);
            let origin = match self.forest.spans()[span] {
                Span::Annotated { inner, .. } => {
                    pending.push(Item { span: inner, ty });
                    continue;
                }
                Span::Word(word) => Origin::Entry(self.entry(word, ty)),
                Span::Compound => {
                    let ways = self.ways_to(Item { span, ty }).into_iter().map(|way| (way, self.value_by(way)));
                    let Way { rule, left, right, .. } = first_greatest(ways).expect("the chart can derive its items");
                    pending.extend([left, right]);
                    Origin::Rule(rule)
                }
            };
            steps.push(Step { origin, ty, words });
        }
        steps.reverse();
        Derivation { steps }
    }
}

fn first_greatest<T, V: PartialOrd>(valued: impl Iterator<Item = (T, V)>) -> Option<T> {
    Some(valued.reduce(|best, next| if next.1 > best.1 { next } else { best })?.0)
}
