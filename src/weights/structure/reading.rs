//! What the parser makes of one string.

use std::ops::Range;

use super::labels::Labels;
use super::row::total;
use super::spans::{Labelled, NONE};
use crate::grammar::{Node, Slash, TypeId};
use crate::parse::{Forest, Span, SpanId, Split};
use crate::weights::triangle::Triangle;

pub struct Reading<'a> {
    pub(super) labels: &'a Labels,
    /// `None` if the string is too long to read.
    pub(super) phrases: Option<Triangle<Labelled>>,
}

impl Reading<'_> {
    fn labelled(&self, words: &Range<usize>) -> &Labelled {
        self.phrases.as_ref().map_or(&NONE, |phrases| &phrases[(words.start, words.end)])
    }

    /// The chance that two or more words are a phrase.
    pub fn of_span(&self, words: &Range<usize>) -> f64 {
        total(self.labelled(words)).into()
    }

    /// The chance that they are one with this slash.
    pub fn of_slash(&self, words: &Range<usize>, wanted: Slash) -> f64 {
        let chances = self.labels.slashes().zip(self.labelled(words));
        chances.filter(|&(slash, _)| slash == wanted).map(|(_, &chance)| f64::from(chance)).sum()
    }

    /// The chance that they are one with the label of this slash and type. A type may be one that no sample has.
    pub fn of_phrase(&self, words: &Range<usize>, slash: Slash, ty: Option<TypeId>) -> f64 {
        self.labelled(words)[self.labels.of_phrase(slash, ty)].into()
    }

    /// The structure of the forest that is expected to have the most right phrases (Goodman 1996), and how many that is.
    ///
    /// A split for which `known_slash` gives a slash counts as one more right phrase.
    pub fn likeliest(&self, forest: &Forest, known_slash: impl Fn(Split) -> Option<Slash>) -> (Vec<Node>, f64) {
        let mut bests: Vec<(f64, Option<Split>)> = Vec::with_capacity(forest.spans().len());
        for (span, kind) in forest.spans().iter().enumerate() {
            bests.push(match *kind {
                Span::Word(_) => (0.0, None),
                Span::Annotated { inner, .. } => bests[inner],
                Span::Compound => {
                    let mut best = (f64::MIN, None);
                    for split in forest.splits(span) {
                        let known = known_slash(split);
                        let expected = bests[split.left].0 + bests[split.right].0 + f64::from(known.is_some());
                        if expected > best.0 {
                            best = (expected, Some(Split { slash: split.slash.or(known), ..split }));
                        }
                    }
                    (best.0 + self.of_span(&forest.words(span)), best.1)
                }
            });
        }
        let (mut nodes, mut pending) = (Vec::new(), vec![forest.root()]);
        while let Some(span) = pending.pop() {
            match (forest.spans()[span], bests[span].1) {
                (Span::Word(word), _) => nodes.push(Node::Word(word)),
                (Span::Annotated { inner, .. }, _) => pending.push(inner),
                (Span::Compound, split) => {
                    let Split { left, right, slash } = split.expect("a compound span has a split");
                    nodes.push(Node::Apply(slash.unwrap_or_else(|| self.likelier_slash(forest, span))));
                    pending.extend([left, right]);
                }
            }
        }
        nodes.reverse();
        (nodes, bests[forest.root()].0)
    }

    fn likelier_slash(&self, forest: &Forest, span: SpanId) -> Slash {
        let [forward, backward] = Slash::BOTH.map(|slash| self.of_slash(&forest.words(span), slash));
        if backward > forward { Slash::Backward } else { Slash::Forward }
    }
}
