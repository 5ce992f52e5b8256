//! The first line of a text that does not fit with some others, wherever in the corpus it is.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::typing::{Tying, Typing};
use super::{Corpus, Line, LineId};

/// How many terms the passes that are remembered may hold together.
const REMEMBERED_TERMS: usize = 2_000_000;

/// Passes over a corpus, by the lines that each began with, the latest last.
#[derive(Debug, Default)]
pub struct Misfits(IndexMap<Vec<LineId>, Pass, FxBuildHasher>);

#[derive(Debug)]
struct Pass {
    typing: Typing,
    is_taught: Vec<bool>,
}

impl Misfits {
    /// Teaches `given`, which must be consistent, and then the kept lines before position `end`, until one fails.
    ///
    /// A pass is taken up again after an edit, and still holds any lines that have since gone. So the
    /// answer is never later than the true one, but it can be earlier: see [`Misfits::forget`].
    pub fn first(
        &mut self,
        corpus: &Corpus,
        tying: Tying,
        given: &[LineId],
        end: usize,
        is_kept: impl Fn(LineId) -> bool,
    ) -> Option<LineId> {
        let mut pass = self.0.shift_remove(given).unwrap_or_else(|| {
            let mut typing = Typing::new(tying);
            given.iter().for_each(|&id| _ = typing.teach(corpus, id));
            Pass { typing, is_taught: Vec::new() }
        });
        pass.is_taught.resize(corpus.ids_used(), false);
        let misfit = corpus.sequence()[..end].iter().copied().find(|&id| {
            let is_new = !pass.is_taught[id.index()]
                && (matches!(corpus[id], Line::Assignment(_)) || (corpus.sample(id).is_some() && is_kept(id)));
            is_new && {
                pass.is_taught[id.index()] = pass.typing.teach(corpus, id);
                !pass.is_taught[id.index()]
            }
        });
        while self.0.values().map(|pass| pass.typing.unifier.len()).sum::<usize>() > REMEMBERED_TERMS {
            self.0.shift_remove_index(0);
        }
        self.0.insert(given.to_vec(), pass);
        misfit
    }

    /// Makes the passes that were given a line which no longer matters start afresh.
    pub fn forget(&mut self, still_matters: impl Fn(LineId) -> bool) {
        self.0.retain(|given, _| given.iter().all(|&id| still_matters(id)));
    }
}
