//! Conflicts that rest on a line which is nowhere near.
//!
//! A *misfit* is a kept sample that conflicts with some given lines and the kept samples above it. Finding the first
//! takes a pass over the corpus. But few samples are ever misfits: mostly they are typos that were kept, and that
//! alone say something of common words. So they are remembered, for a later edit to try first.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::corpus::{Corpus, LineId};
use crate::learn::rigid::Rigid;
use crate::unify::OneType;

/// Speed only. A misfit among this many first samples is quick to find again, and mostly one of very many.
const EARLY: usize = 2_000;
/// Speed only. Trying more misfits than this would not be much quicker than a pass.
const MOST_MISFITS: usize = 4_000;
/// Speed only. How many samples are set apart just in case.
const LIKELY: usize = 256;
/// Speed only. After this many uses of each of its words, a sample seldom says anything new.
const FAMILIAR: usize = 4;

#[derive(Clone, Copy, Debug)]
pub enum Misfit {
    /// The given lines do not even fit with the assignments.
    Assignments,
    Sample(LineId),
}

/// The misfits that passes have met.
#[derive(Debug, Default)]
pub struct Misfits {
    pub met: FxHashSet<LineId>,
    /// Grows with `met`.
    pub revision: usize,
}

impl Misfits {
    /// Adds the assignments, `given`, and then the kept samples in order, and gives the first that fails.
    pub fn first(
        &mut self,
        corpus: &Corpus,
        one_type: OneType,
        given: &[LineId],
        is_kept: impl Fn(LineId) -> bool,
    ) -> Option<Misfit> {
        let mut rigid = Rigid::new(corpus, one_type);
        if rigid.misfits(corpus, given.iter().copied()).next().is_some() {
            return Some(Misfit::Assignments);
        }
        let mut kept = corpus.sequence().iter().copied().filter(|&id| is_kept(id));
        if let Some(early) = rigid.misfits(corpus, kept.by_ref().take(EARLY)).next() {
            return Some(Misfit::Sample(early));
        }
        let misfits = rigid.misfits(corpus, kept).take(MOST_MISFITS).collect_vec();
        if misfits.len() < MOST_MISFITS && misfits.iter().any(|id| !self.met.contains(id)) {
            // Any sample may be remembered, and guessing the next misfits now saves a pass for each.
            let likely = rigid.basis.keys().filter(|&&id| has_familiar_words(corpus, id)).take(LIKELY);
            self.met.extend(misfits.iter().chain(likely));
            self.revision += 1;
        }
        misfits.first().copied().map(Misfit::Sample)
    }
}

fn has_familiar_words(corpus: &Corpus, id: LineId) -> bool {
    let is_earlier = |&other: &LineId| corpus.position(other) < corpus.position(id);
    corpus[id].words().all(|word| corpus.uses(word).get(FAMILIAR).is_some_and(is_earlier))
}
