//! What learning ends with.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::blame::Conflict;
use crate::corpus::{Corpus, LineId};
use crate::grammar::{Grammar, TypeId, Types, WordId};
use crate::parse::{Chart, Senses};
use crate::unify::OneType;

#[derive(Clone, Debug)]
pub struct Outcome {
    /// It generates every sample that is not left out.
    pub grammar: Arc<Grammar>,
    /// In the order of the text.
    pub left_out: Vec<LeftOut>,
    /// For a class that asks for the fewest entries, how near to that the grammar is known to be.
    pub least: Option<Least>,
    /// Other grammars that explain the kept samples about as well, the best first. Only a small corpus has any listed.
    pub(super) rivals: Vec<Grammar>,
    /// What a search found out about the starred lines that the grammar generates.
    pub(super) stars: FxHashMap<LineId, Avoidance>,
}

impl Outcome {
    pub(super) fn new(grammar: impl Into<Arc<Grammar>>, left_out: Vec<LeftOut>) -> Self {
        Self { grammar: grammar.into(), left_out, least: None, rivals: Vec::new(), stars: FxHashMap::default() }
    }

    /// What is known of a corpus before any learning.
    pub fn empty(corpus: &Corpus) -> Self {
        Self::new(Grammar::new(corpus.vocabulary().clone(), corpus.types().clone(), corpus.goal()), Vec::new())
    }

    /// Why the line is left out, if it is. The corpus must be as it was when this was learned.
    pub fn left_out_at(&self, corpus: &Corpus, id: LineId) -> Option<&LeftOut> {
        let found = self.left_out.binary_search_by_key(&corpus.position(id), |left_out| corpus.position(left_out.line));
        found.ok().map(|index| &self.left_out[index])
    }

    /// Why the grammar generates a starred line. Where learning had no choice, that is unavoidable.
    pub fn avoidance(&self, star: LineId) -> Avoidance {
        self.stars.get(&star).copied().unwrap_or(Avoidance::Unavoidable)
    }

    /// Whether more steps might have given a grammar that covers more samples.
    pub fn is_undecided(&self) -> bool {
        self.left_out.iter().any(|left_out| matches!(left_out.why, Why::Undecided))
    }

    /// A sample that the search gave up on may be generated all the same.
    pub(super) fn without_the_covered(mut self, corpus: &Corpus) -> Self {
        let mut chart = Chart::new(&self.grammar, Senses::Exact);
        let mut is_generated = |line| corpus.sample(line).is_some_and(|phrase| chart.parse(phrase, corpus.types()));
        self.left_out.retain(|left_out| !matches!(left_out.why, Why::Undecided) || !is_generated(left_out.line));
        self
    }
}

#[derive(Clone, Debug)]
pub struct LeftOut {
    pub line: LineId,
    pub why: Why,
}

#[derive(Clone, Debug)]
pub enum Why {
    /// A unification fails, and there was no choice to make.
    Conflict(Arc<Conflict>),
    /// The same, but an [`Explainer`](super::Explainer) has yet to say how.
    Deferred(OneType),
    /// Every choice fails, for the sample together with these lines.
    Impossible { lines: Vec<LineId>, crowding: Option<Arc<Crowding>> },
    /// The search neither covered the sample nor ruled it out.
    Undecided,
}

impl Why {
    /// The kept lines that are known to suffice to rule the sample out.
    pub fn lines(&self) -> &[LineId] {
        match self {
            Self::Conflict(conflict) => &conflict.lines,
            Self::Impossible { lines, .. } => lines,
            Self::Deferred(_) | Self::Undecided => &[],
        }
    }
}

/// A word would need more types than the class allows, as no two of these unify.
#[derive(Clone, Debug)]
pub struct Crowding {
    pub word: WordId,
    pub types: Types,
    /// With a wildcard for whatever a sample leaves open. The left-out sample's comes first.
    pub demands: Vec<TypeId>,
}

/// A count that a class wants least: of a word's entries, or of all entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Least {
    /// The grammar's.
    pub found: usize,
    /// No grammar for the kept samples has fewer.
    pub bound: usize,
    /// Whether no grammar with as few comes earlier under `minimal-lex`. True in the other classes.
    pub is_first: bool,
}

impl Least {
    pub fn is_proved(self) -> bool {
        self.bound >= self.found && self.is_first
    }
}

/// Why a starred phrase is generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Avoidance {
    /// Every grammar of the class for the kept samples generates it.
    Unavoidable,
    /// Some do not, but the search found none that also avoids the other starred phrases that this one does.
    AtACost,
    Undecided,
}
