//! Finds a distant cause of a conflict again without a pass over the corpus.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::editable::Editable;
use crate::corpus::{Corpus, LineId};
use crate::learn::blame::{Misfit, Misfits};
use crate::learn::rigid::Rigid;
use crate::unify::OneType;

/// The grammar of a run's kept samples, less the known misfits. With it at hand, only those few need be tried.
#[derive(Clone, Debug)]
pub struct Remainder {
    grammar: Editable,
    /// The misfits, in the order of the text, and the revision that they are of.
    apart: IndexSet<LineId, FxBuildHasher>,
    pub revision: usize,
}

impl Remainder {
    pub fn new(corpus: &Corpus, one_type: OneType, misfits: &mut Misfits, is_kept: impl Fn(LineId) -> bool) -> Self {
        misfits.met.retain(|&id| corpus.contains(id));
        let (mut rigid, mut apart) = (Rigid::new(corpus, one_type), IndexSet::default());
        for &id in corpus.sequence() {
            if misfits.met.contains(&id) {
                apart.insert(id);
            } else if is_kept(id) {
                rigid.add(corpus, id);
            }
        }
        Self { grammar: Editable::new(corpus, rigid), apart, revision: misfits.revision }
    }

    /// A guess at [`Misfits::first`]. It reads more lines than that does, so it can be too early but never too late.
    pub fn guess(&mut self, corpus: &Corpus, given: &[LineId], is_kept: impl Fn(LineId) -> bool) -> Option<Misfit> {
        self.grammar.rigid.equations.attempt(|equations| {
            if !given.iter().all(|&id| equations.add(corpus, id)) {
                return None;
            }
            self.apart.iter().copied().find(|&id| is_kept(id) && !equations.add(corpus, id)).map(Misfit::Sample)
        })
    }

    pub fn add(&mut self, corpus: &Corpus, id: LineId) {
        if !self.apart.contains(&id) {
            self.grammar.add(corpus, id);
        }
    }

    /// Says whether it is still of use. The kept samples must fit the assignments.
    pub fn withdraw(&mut self, corpus: &Corpus, gone: &[LineId], is_kept: impl Fn(LineId) -> bool) -> bool {
        self.grammar.withdraw(corpus, gone, |id| is_kept(id) && !self.apart.contains(&id)).is_some()
    }
}
