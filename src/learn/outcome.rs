//! What learning ends with.

use std::sync::Arc;

use super::{Conflict, Corpus, LineId};
use crate::grammar::Grammar;

#[derive(Clone, Debug)]
pub struct Outcome {
    /// It generates every sample that is not left out.
    pub grammar: Arc<Grammar>,
    /// In the order of the text.
    pub left_out: Vec<LeftOut>,
}

impl Outcome {
    /// What is known of a corpus before any learning.
    pub fn empty(corpus: &Corpus) -> Self {
        Self {
            grammar: Grammar::new(corpus.vocabulary().clone(), corpus.types().clone(), corpus.goal()).into(),
            left_out: Vec::new(),
        }
    }

    /// Why the line is left out, if it is. The corpus must be as it was when this was learned.
    pub fn left_out_at(&self, corpus: &Corpus, id: LineId) -> Option<&LeftOut> {
        let found = self.left_out.binary_search_by_key(&corpus.position(id), |left_out| corpus.position(left_out.line));
        found.ok().map(|index| &self.left_out[index])
    }
}

#[derive(Clone, Debug)]
pub struct LeftOut {
    pub line: LineId,
    pub why: Why,
}

#[derive(Clone, Debug)]
pub enum Why {
    /// A unification fails, and no choice could avoid it.
    Conflict(Arc<Conflict>),
    /// The sample needs a search.
    Unsupported,
}

impl Why {
    /// The kept lines that suffice to rule the sample out.
    pub fn lines(&self) -> &[LineId] {
        match self {
            Self::Conflict(conflict) => &conflict.lines,
            Self::Unsupported => &[],
        }
    }
}
