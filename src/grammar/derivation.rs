//! One parse of a phrase.

use std::ops::Range;

use super::{Chart, Node, Phrase, Span, SpanId, TypeId, WordId};

/// A word or an application, with the type that it has in a derivation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// `Node::Word`, with the sense that was used, or `Node::Apply`.
    pub node: Node,
    pub ty: TypeId,
    /// The positions of its words in the phrase.
    pub words: Range<usize>,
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

    /// Each word, from the left, with the entry that it uses.
    pub fn leaves(&self) -> impl Iterator<Item = (WordId, TypeId)> + '_ {
        self.steps.iter().filter_map(|step| if let Node::Word(word) = step.node { Some((word, step.ty)) } else { None })
    }

    pub fn structure(&self) -> Phrase {
        Phrase::new(&self.steps.iter().map(|step| step.node).collect::<Vec<_>>())
    }

    /// The structure, with those annotations of `phrase`, which it derives, that `keeps` lets through.
    pub fn annotated_like(&self, phrase: &Phrase, keeps: impl Fn(TypeId) -> bool) -> Phrase {
        let (mut annotations, mut starts, mut end) = (Vec::new(), Vec::new(), 0);
        for &node in phrase.nodes() {
            if let Node::Word(_) = node {
                starts.push(end);
                end += 1;
            }
            starts.truncate(starts.len() + 1 - node.daughters().max(1));
            if let Node::Annotate(ty) = node
                && keeps(ty)
            {
                annotations.push((starts[starts.len() - 1]..end, node));
            }
        }
        let (mut nodes, mut annotations) = (Vec::new(), annotations.into_iter().peekable());
        for step in &self.steps {
            nodes.push(step.node);
            nodes.extend(std::iter::from_fn(|| Some(annotations.next_if(|(words, _)| *words == step.words)?.1)));
        }
        Phrase::new(&nodes)
    }

    /// The part of the derivation that covers just these words, if they are a constituent.
    pub fn part(&self, words: &Range<usize>) -> Option<Derivation> {
        let end = self.steps.iter().position(|step| step.words == *words)? + 1;
        Some(Derivation { steps: self.steps[end + 1 - 2 * words.len()..end].to_vec() })
    }
}

impl Chart<'_> {
    /// A derivation of the phrase last parsed, if it is generated.
    pub fn derivation(&self) -> Option<Derivation> {
        self.answers().first().map(|&ty| self.derive(self.forest.root(), ty))
    }

    /// A derivation of one of the types that [`Chart::types`] gives for the span.
    pub fn derive(&self, span: SpanId, ty: TypeId) -> Derivation {
        let mut steps = Vec::new();
        let mut pending = vec![(span, ty)];
        while let Some((span, ty)) = pending.pop() {
            let node = match self.forest.spans()[span] {
                Span::Annotated { inner, .. } => {
                    pending.push((inner, ty));
                    continue;
                }
                Span::Word(word) => Node::Word(
                    self.readings(word).find(|&sense| self.grammar.entries(sense).contains(&ty)).unwrap_or(word),
                ),
                Span::Compound => {
                    let mut first = None;
                    self.each_application(span, |way| first = first.or((way.result == ty).then_some(way)));
                    let way = first.expect("the chart holds only what it can derive");
                    pending.extend(<[_; 2]>::from(way.slash.orient(way.functor, way.argument)));
                    Node::Apply(way.slash)
                }
            };
            steps.push(Step { node, ty, words: self.forest.words(span) });
        }
        steps.reverse();
        Derivation { steps }
    }
}
