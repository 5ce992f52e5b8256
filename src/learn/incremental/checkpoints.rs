//! The states that a run has passed through, so that a run which favours other samples need not start from nothing.
//!
//! If the favoured samples fit with all that was kept up to some turn, then each sample up to there fares as it did. A
//! culprit is poorly attested, so that turn mostly comes late.

use crate::corpus::{Corpus, LineId};
use crate::learn::rigid::Rigid;
use crate::unify::Mark;

/// Speed only. How many states of a pass are kept.
const STATES: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Checkpoints(Vec<Checkpoint>);

#[derive(Clone, Copy, Debug)]
struct Checkpoint {
    /// How many samples by rank had had their turn.
    done: usize,
    mark: Mark,
    basis_size: usize,
}

impl Checkpoints {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// To be called before the turn of each of `all` samples.
    pub fn pass(&mut self, done: usize, all: usize, rigid: &Rigid) {
        if self.0.last().is_none_or(|last| done > last.done + all / STATES) {
            self.0.push(Checkpoint { done, mark: rigid.equations.mark(), basis_size: rigid.basis.len() });
        }
    }

    /// Takes `rigid` back to the last state with which all these samples fit, and says how many turns that is after.
    pub fn rewind_to_fit<'a>(
        &mut self,
        corpus: &Corpus,
        rigid: &mut Rigid,
        samples: impl IntoIterator<Item = &'a LineId> + Copy,
    ) -> Option<usize> {
        while let Some(&Checkpoint { done, mark, basis_size }) = self.0.last() {
            rigid.equations.undo(mark);
            rigid.basis.truncate(basis_size);
            if rigid.equations.attempt(|equations| samples.into_iter().all(|&id| equations.add(corpus, id))) {
                return Some(done);
            }
            self.0.pop();
        }
        None
    }
}
