//! A grammar without its rare entries.

use std::fmt;
use std::sync::Arc;

use super::{Document, Error, ExportFormat, Grammar, Note};
use crate::grammar::{self, print};
use crate::weights::Counts;

/// The common entries of a [`Grammar`]. It prints as an `.abg` file.
#[derive(Clone, Debug)]
pub struct Excerpt<'a> {
    whole: &'a Grammar,
    kept: Arc<grammar::Grammar>,
}

impl Grammar {
    /// Drops each entry that has less than this share, from 0 to 1, of its word's uses.
    /// A word keeps its commonest entries, and those that are assigned but never used.
    pub fn excerpt(&self, min_share: f64) -> Result<Excerpt<'_>, Error> {
        let snapshot = self.snapshot();
        let kept = snapshot.get::<Counts>().without_rare(self.learned(), checked_share(min_share)?);
        Ok(Excerpt { whole: self, kept: kept.into() })
    }
}

impl Excerpt<'_> {
    /// As [`Grammar::export`]. Counts are those of the whole grammar.
    pub fn export(&self, format: ExportFormat) -> Result<Document, Error> {
        self.whole.export_part(&self.kept, format)
    }

    /// Says how much was dropped.
    pub fn note(&self) -> Note {
        let (all, kept) = (self.whole.learned().assignments().count(), self.kept.assignments().count());
        let effect = if kept < all { ", so the samples that need them are no longer generated" } else { "" };
        Note::remark(format!("note: dropped {} of {all} entries as rare{effect}", all - kept))
    }
}

impl fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&print::grammar(&self.kept, self.whole.corpus.notation()))
    }
}

pub(super) fn checked_share(share: f64) -> Result<f64, Error> {
    match (0.0..=1.0).contains(&share) {
        true => Ok(share),
        false => Err(Error::Invalid(format!("a share is from 0 to 1, not {share}"))),
    }
}
