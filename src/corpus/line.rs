//! One statement of a text, as learning sees it.

use std::sync::Arc;

use crate::grammar::{Phrase, TypeId, WordId};

/// A statement. An id is never reused, and keeps its meaning when other lines change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LineId(pub(super) u32);

impl LineId {
    pub(crate) fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Line {
    Sample(Phrase),
    /// A phrase that the grammar should not generate.
    Star(Phrase),
    /// A phrase that is only checked, and not learned from.
    Check(Phrase),
    Assignment(Arc<[(WordId, TypeId)]>),
    /// A directive, a line with an error, or one that was removed.
    #[default]
    Other,
}

impl Line {
    pub(super) fn sample(&self) -> Option<&Phrase> {
        if let Self::Sample(phrase) = self { Some(phrase) } else { None }
    }

    pub fn phrase(&self) -> Option<&Phrase> {
        match self {
            Self::Sample(phrase) | Self::Star(phrase) | Self::Check(phrase) => Some(phrase),
            Self::Assignment(_) | Self::Other => None,
        }
    }

    /// Each occurrence of a word, from left to right.
    pub fn words(&self) -> impl Iterator<Item = WordId> + '_ {
        let assigned = if let Self::Assignment(entries) = self { &entries[..] } else { &[] };
        self.phrase().into_iter().flat_map(Phrase::words).chain(assigned.iter().map(|&(word, _)| word))
    }
}
