//! The first kept sample of a text that does not fit with some given lines, wherever in the corpus it is.
//!
//! Finding it takes a pass over the corpus. But few samples are ever misfits: mostly they are typos that
//! were kept, and that alone say something of common words. With a grammar of all the others at hand,
//! only those few need be tried.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::typing::Tying;
use super::{Corpus, LineId, Rigid};

/// A misfit among this many first samples is quick to find again, and mostly one of very many.
const EARLY: usize = 2_000;
/// Trying more misfits than this would not be much quicker than a pass.
const MOST_MISFITS: usize = 4_000;
/// How many samples are set apart just in case.
const LIKELY: usize = 256;
/// After this many uses of each of its words, a sample seldom has anything to teach.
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
    met: FxHashSet<LineId>,
    /// Grows with `met`.
    revision: usize,
}

/// The grammar of one set of kept samples, less the misfits. Whoever changes that set tells it.
#[derive(Clone, Debug)]
pub struct Remainder {
    rigid: Rigid,
    /// The misfits, in the order of the text, and the revision that they are of.
    apart: IndexSet<LineId, FxBuildHasher>,
    revision: usize,
}

impl Misfits {
    /// Teaches the assignments, `given`, and then the kept samples in order, and gives the first that fails.
    pub fn first(
        &mut self,
        corpus: &Corpus,
        tying: Tying,
        given: &[LineId],
        is_kept: impl Fn(LineId) -> bool + Sync,
    ) -> Option<Misfit> {
        let mut rigid = Rigid::tying(corpus, tying);
        if given.iter().any(|&id| rigid.add(corpus, id).is_none()) {
            return Some(Misfit::Assignments);
        }
        let mut kept = corpus.sequence().iter().copied().filter(|&id| is_kept(id));
        if let Some(early) = kept.by_ref().take(EARLY).find(|&id| rigid.add(corpus, id).is_none()) {
            return Some(Misfit::Sample(early));
        }
        let misfits = rigid.add_all(corpus, kept, MOST_MISFITS);
        if misfits.len() <= MOST_MISFITS && misfits.iter().any(|id| !self.met.contains(id)) {
            // Any sample may be set apart, and guessing the next misfits now saves a pass for each.
            let likely = rigid.basis().filter(|&id| teaches_late(corpus, id)).take(LIKELY);
            self.met.extend(misfits.iter().copied().chain(likely));
            self.revision += 1;
        }
        misfits.first().copied().map(Misfit::Sample)
    }

    /// A quick guess at [`Misfits::first`], which is never later than the true answer, but can be earlier.
    pub fn guess(
        &mut self,
        corpus: &Corpus,
        tying: Tying,
        given: &[LineId],
        remainder: &mut Option<Remainder>,
        is_kept: impl Fn(LineId) -> bool + Sync,
    ) -> Option<Misfit> {
        if self.met.is_empty() {
            return None;
        }
        remainder.take_if(|remainder| remainder.revision != self.revision);
        let Remainder { rigid, apart, .. } = remainder.get_or_insert_with(|| {
            self.met.retain(|&id| corpus.contains(id));
            let (apart, others): (Vec<LineId>, Vec<LineId>) =
                corpus.sequence().iter().partition(|id| self.met.contains(id));
            let mut rigid = Rigid::tying(corpus, tying);
            rigid.add_all(corpus, others.into_iter().filter(|&id| is_kept(id)), 0);
            Remainder { rigid, apart: apart.into_iter().collect(), revision: self.revision }
        });
        rigid.typing.attempt(|typing| {
            given.iter().all(|&id| typing.teach(corpus, id)).then_some(())?;
            apart.iter().copied().find(|&id| is_kept(id) && !typing.teach(corpus, id)).map(Misfit::Sample)
        })
    }
}

fn teaches_late(corpus: &Corpus, id: LineId) -> bool {
    let is_earlier = |&other: &LineId| corpus.position(other) < corpus.position(id);
    corpus[id].words().all(|word| corpus.uses(word).get(FAMILIAR).is_some_and(is_earlier))
}

impl Remainder {
    pub fn add(&mut self, corpus: &Corpus, id: LineId) {
        if !self.apart.contains(&id) {
            self.rigid.add(corpus, id);
        }
    }

    /// The assignments must be as they were.
    pub fn withdraw(&mut self, corpus: &Corpus, gone: &[LineId], is_kept: impl Fn(LineId) -> bool + Sync) {
        self.rigid.withdraw(corpus, gone, false, |id| is_kept(id) && !self.apart.contains(&id));
    }
}
