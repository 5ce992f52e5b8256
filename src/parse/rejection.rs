//! Why a grammar does not generate a phrase.

use std::ops::Range;

use super::{Chart, SpanId};
use crate::grammar::{Node, Phrase, Slash, TypeId};

/// A stretch of the phrase that has a type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub words: Range<usize>,
    pub types: Vec<TypeId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// The positions of the words that the grammar lacks.
    UnknownWords(Vec<usize>),
    /// The piece has types, but not its annotation or, where that is `None`, not the goal.
    OtherType { piece: Piece, wanted: Option<TypeId> },
    /// The fewest and largest pieces of a bracket that would not combine, with the bracket's mark.
    Pieces { pieces: Vec<Piece>, slash: Option<Slash> },
}

impl Chart<'_> {
    /// Why `phrase`, which was parsed last and is not generated, fails.
    pub fn rejection(&self, phrase: &Phrase) -> Rejection {
        let mut failed = (phrase.nodes().iter().enumerate())
            .map(|(index, &node)| (index, node, self.forest.of_node(index)))
            .filter(|&(_, _, span)| self.types(span).is_empty());
        let unknown: Vec<usize> = (failed.clone())
            .filter(|(_, node, _)| matches!(node, Node::Word(_)))
            .map(|(_, _, span)| self.forest.words(span).start)
            .collect();
        if !unknown.is_empty() {
            return Rejection::UnknownWords(unknown);
        }
        match failed.next() {
            None => Rejection::OtherType { piece: self.piece(self.forest.root()), wanted: None },
            Some((index, Node::Annotate(wanted), _)) => {
                Rejection::OtherType { piece: self.piece(self.forest.of_node(index - 1)), wanted: Some(wanted) }
            }
            Some((_, Node::Apply(slash), span)) => {
                Rejection::Pieces { pieces: self.fewest_pieces(span), slash: Some(slash) }
            }
            Some((_, _, span)) => Rejection::Pieces { pieces: self.fewest_pieces(span), slash: None },
        }
    }

    fn piece(&self, span: SpanId) -> Piece {
        Piece { words: self.forest.words(span), types: self.types(span).to_vec() }
    }

    fn fewest_pieces(&self, span: SpanId) -> Vec<Piece> {
        let count = self.forest.width(span);
        // For the daughters from each one on: the fewest pieces, and the width of the first.
        let mut best = vec![(0, 0); count + 1];
        for start in (0..count).rev() {
            best[start] = (1..=count - start)
                .rev()
                .filter(|&width| !self.types(self.forest.part(span, start, width)).is_empty())
                .map(|width| (best[start + width].0 + 1, width))
                .min_by_key(|&(pieces, _)| pieces)
                .expect("each daughter has a type");
        }
        std::iter::successors(Some(0), |&start| Some(start + best[start].1).filter(|&next| next < count))
            .map(|start| self.piece(self.forest.part(span, start, best[start].1)))
            .collect()
    }
}
