//! Why a grammar does not generate a phrase.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::chart::Options;
use super::{Chart, Semiring, SpanId};
use crate::grammar::{Node, Phrase, Slash, TypeId, Types};

/// A stretch of the phrase that has a type. Its types are of the chart's table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub words: Range<usize>,
    pub types: SmallVec<[TypeId; 4]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// The positions of the words that the grammar lacks.
    UnknownWords(Vec<usize>),
    /// The piece has types, but not its annotation or, where that is `None`, not the goal.
    OtherType { piece: Piece, wanted: Option<TypeId> },
    /// The fewest and largest pieces of a bracket that would not combine, with the bracket's mark.
    Pieces { pieces: Vec<Piece>, slash: Option<Slash> },
    /// It would be generated but for these clashes of features, and no derivation has fewer.
    Clashes(Vec<Clash>),
    /// The chart was [cut short](Chart::is_cut_short), so it may be generated after all.
    Undecided,
}

/// Two values of a feature that meet in a derivation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    pub feature: String,
    pub claims: [Claim; 2],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub source: Source,
    pub value: String,
    /// Whether the source asks for the value, or has it.
    pub is_wanted: bool,
}

/// Where a value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// In an entry of the word at this position.
    Word(usize),
    Annotation,
    Goal,
}

impl<S: Semiring> Chart<'_, S> {
    /// Why `phrase`, which was parsed last and is not generated, fails. Its annotations are of the table `written`.
    pub fn rejection(&self, phrase: &Phrase, written: &Types) -> Rejection {
        let unknown = self.unknown_words(phrase);
        if !unknown.is_empty() {
            return Rejection::UnknownWords(unknown);
        }
        if self.is_cut_short() {
            return Rejection::Undecided;
        }
        if let Some(clashes) = self.fewest_clashes(phrase, written) {
            return Rejection::Clashes(clashes);
        }
        match self.failed_nodes(phrase).next() {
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

    /// The positions of the words that the grammar lacks, in `phrase`, which was parsed last.
    pub fn unknown_words(&self, phrase: &Phrase) -> Vec<usize> {
        let words = self.failed_nodes(phrase).filter(|(_, node, _)| matches!(node, Node::Word(_)));
        words.map(|(_, _, span)| self.forest.words(span).start).collect()
    }

    /// The nodes that have no type, each with its index and its span.
    fn failed_nodes(&self, phrase: &Phrase) -> impl Iterator<Item = (usize, Node, SpanId)> {
        (phrase.nodes().iter().enumerate())
            .map(|(index, &node)| (index, node, self.forest.of_node(index)))
            .filter(|&(_, _, span)| self.types(span).is_empty())
    }

    fn fewest_clashes(&self, phrase: &Phrase, written: &Types) -> Option<Vec<Clash>> {
        if self.table().features().is_empty() {
            return None;
        }
        let mut lenient = Chart::new(self.grammar, self.options.senses);
        lenient.options = Options { is_lenient: true, steps: self.options.steps / 10, ..self.options };
        lenient.parse(phrase, written);
        Some(lenient.clashes_in(&lenient.best_moves(lenient.best_answer()?))).filter(|clashes| !clashes.is_empty())
    }

    fn piece(&self, span: SpanId) -> Piece {
        Piece { words: self.forest.words(span), types: self.types(span).into() }
    }

    fn fewest_pieces(&self, span: SpanId) -> Vec<Piece> {
        let count = self.forest.width(span);
        // For the daughters from each one on: the fewest pieces, and the width of the first.
        let mut best: SmallVec<[(usize, usize); 32]> = smallvec![(0, 0); count + 1];
        for start in (0..count).rev() {
            best[start] = (1..=count - start)
                .rev()
                .filter(|&width| !self.types(self.forest.part(span, start, width)).is_empty())
                .map(|width| (best[start + width].0 + 1, width))
                .min_by_key(|&(pieces, _)| pieces)
                .expect("each daughter has a type");
        }
        let (mut pieces, mut start) = (Vec::with_capacity(best[0].0), 0);
        while start < count {
            pieces.push(self.piece(self.forest.part(span, start, best[start].1)));
            start += best[start].1;
        }
        pieces
    }
}
