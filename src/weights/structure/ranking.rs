//! The likeliest derivation: the one whose phrases the parser expects, and whose entries are common.

use std::ops::Range;

use super::Reading;
use crate::grammar::{Entry, Phrase, TypeId, Types};
use crate::parse::{Best, Combination, Derivation, Weights};
use crate::weights::lattice::Lattice;

/// A step is worth the chance that its span is a phrase, and this much of the chance that it has this label too.
const LABEL_WEIGHT: f64 = 0.3;
/// What the log of an entry's count is worth beside that. The spans have already taken the word into account.
const ENTRY_WEIGHT: f64 = 0.1;

/// Weights for a chart.
pub struct Ranking<'a> {
    pub reading: &'a Reading<'a>,
    /// How often the word at a position has an entry. It is above zero.
    pub count: &'a dyn Fn(usize, Entry) -> f64,
    /// A type of the chart as one of the samples' table.
    pub translate: &'a dyn Fn(TypeId) -> Option<TypeId>,
    /// Spans that are less likely than this are left out. At zero the search is complete.
    pub least_span: f64,
}

impl Weights for Ranking<'_> {
    fn entry(&self, position: usize, entry: Entry) -> f32 {
        (ENTRY_WEIGHT * libm::log((self.count)(position, entry))) as f32
    }

    fn combination(&self, &Combination { rule, cuts: [start, _, end], result, .. }: &Combination) -> f32 {
        let labelled = self.reading.of_phrase(&(start..end), rule.slash(), (self.translate)(result));
        (self.reading.of_span(&(start..end)) + LABEL_WEIGHT * labelled) as f32
    }

    fn allows(&self, words: Range<usize>) -> bool {
        self.reading.of_span(&words) >= self.least_span
    }
}

impl Reading<'_> {
    /// The likeliest derivation of a phrase by a lattice of counts. Its words are numbered by position.
    ///
    /// It has one of the goals as its type, unless the phrase says what type it has.
    pub fn best_in(
        &self,
        lattice: &Lattice,
        (phrase, written): (&Phrase, &Types),
        goals: &[TypeId],
        least_span: f64,
    ) -> Option<Derivation> {
        let count = |position, entry: Entry| lattice.weight(position, entry.ty);
        let chart = lattice.parse(
            Best(Ranking { reading: self, count: &count, translate: &Some, least_span }),
            phrase,
            written,
        );
        let root = chart.forest().root();
        let answers = chart.values(root).filter(|(ty, _)| !phrase.is_sentence() || goals.contains(ty));
        let (ty, _) = answers.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        Some(chart.derive(root, ty))
    }
}
