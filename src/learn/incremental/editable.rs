//! A rigid grammar from which samples can be taken out again.
//!
//! Taking out a sample that is not in the basis costs nothing. For one that is, the cheapest of three ways is used:
//! undoing it, patching the few words that loosen, or starting again from the rest of the basis. An assignment that fits is
//! added like a sample, and so can be undone too.

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::patch::Patch;
use crate::corpus::{Corpus, Line, LineId};
use crate::grammar::{Grammar, Phrase, Types, WordChange, WordId};
use crate::learn::rigid::Rigid;
use crate::unify::{Equations, Extractor, Mark};

/// Speed only. How many of the last lines can be undone.
const RECENT: usize = 256;
/// Speed only. A patch takes back at most this many samples.
const PATCH_SAMPLES: usize = 8;
/// Speed only. Patches leave terms behind, so the basis is replayed after this many.
const PATCHES: usize = 1_000;

#[derive(Clone, Debug)]
pub struct Editable {
    pub rigid: Rigid,
    /// Grows whenever the grammar may have changed.
    pub revision: u64,
    /// The assignments that it holds.
    assignments: Vec<LineId>,
    /// The lines added last, each with the state before it.
    recent: Vec<(LineId, Mark)>,
    /// Where patches are worked out, and how many there have been since the basis was last replayed.
    scratch: Equations,
    patches: usize,
}

impl Editable {
    pub fn new(corpus: &Corpus, rigid: Rigid) -> Self {
        let (scratch, assignments) = (Equations::new(rigid.equations.one_type), corpus.assignments().to_vec());
        Self { rigid, revision: 0, assignments, recent: Vec::new(), scratch, patches: 0 }
    }

    /// Adds a definite sample or an assignment, if it fits.
    pub fn add(&mut self, corpus: &Corpus, id: LineId) -> bool {
        let before = self.rigid.equations.mark();
        let is_news = match corpus.sample(id) {
            Some(_) => self.rigid.add(corpus, id),
            None => self.rigid.equations.add(corpus, id).then_some(true),
        };
        let Some(is_news) = is_news else { return false };
        if self.recent.len() == RECENT {
            self.recent.drain(..RECENT / 2);
        }
        self.recent.push((id, before));
        self.revision += u64::from(is_news || self.rigid.basis.contains_key(&id));
        true
    }

    /// Takes back the lines among `gone`, and adds any new assignments. Those must leave each word as free to have several
    /// types as it was. `is_kept` says which samples are to stay. Returns those of them that no longer fit.
    ///
    /// `None` if the assignments have changed so much that it is quicker to start again. It is then of no more use.
    pub fn withdraw(
        &mut self,
        corpus: &Corpus,
        gone: &[LineId],
        is_kept: impl Fn(LineId) -> bool,
    ) -> Option<Vec<LineId>> {
        let (mut unassigned, mut new) = (Vec::new(), Vec::new());
        if self.assignments != corpus.assignments() {
            let earlier = FxHashSet::from_iter(std::mem::replace(&mut self.assignments, corpus.assignments().to_vec()));
            unassigned.extend(earlier.iter().filter(|&&id| !corpus.contains(id)));
            new.extend(self.assignments.iter().filter(|id| !earlier.contains(id)));
        }
        let needed =
            gone.iter().filter(|&id| self.rigid.basis.contains_key(id)).chain(&unassigned).copied().collect_vec();
        let is_reassigned = !unassigned.is_empty() || !new.is_empty();
        let mut is_done = self.undo(corpus, &needed, &is_kept);
        if !is_done {
            self.recent.clear();
            let gone = gone.iter().filter_map(|id| self.rigid.basis.swap_remove(id)).collect_vec();
            is_done = !is_reassigned && self.patch(corpus, &gone, &is_kept);
        }
        if is_done && new.into_iter().all(|id| self.add(corpus, id)) {
            Some(Vec::new())
        } else {
            (!is_reassigned).then(|| self.replay(corpus, is_kept))
        }
    }

    /// Takes back lines if they are recent, as while one is typed. Says whether they were.
    fn undo(&mut self, corpus: &Corpus, gone: &[LineId], is_kept: impl Fn(LineId) -> bool) -> bool {
        let mut first = self.recent.len();
        for id in gone {
            let Some(place) = self.recent.iter().position(|(recent, _)| recent == id) else { return false };
            first = first.min(place);
        }
        let undone = self.recent.split_off(first);
        if let Some(&(_, before)) = undone.first() {
            self.rigid.equations.undo(before);
            self.revision += 1;
        }
        for (id, _) in undone {
            self.rigid.basis.swap_remove(&id);
            if is_kept(id) || matches!(corpus[id], Line::Assignment(_)) {
                self.add(corpus, id);
            }
        }
        true
    }

    /// Takes back samples of the basis if that can be done from their neighbours. Says whether it could.
    fn patch(&mut self, corpus: &Corpus, gone: &[Phrase], is_kept: impl Fn(LineId) -> bool) -> bool {
        let has_variables = gone.iter().any(|sample| corpus.shares_variables(sample));
        if self.patches == PATCHES || gone.len() > PATCH_SAMPLES || has_variables {
            return false;
        }
        let Some(patch) = Patch::find(&mut self.scratch, corpus, gone, is_kept) else { return false };
        self.patches += 1;
        self.revision += u64::from(!patch.loosened.is_empty());
        for word in patch.loosened {
            self.rigid.equations.forget(word);
        }
        for id in patch.lines {
            self.rigid.equations.add(corpus, id);
            if let Some(sample) = corpus.sample(id) {
                self.rigid.basis.insert(id, sample.clone());
            }
        }
        true
    }

    /// Starts again from the assignments and what is left of the basis. Returns the kept samples that do not fit.
    fn replay(&mut self, corpus: &Corpus, is_kept: impl Fn(LineId) -> bool) -> Vec<LineId> {
        (self.revision, self.patches) = (self.revision + 1, 0);
        self.recent.clear();
        let fresh = Rigid::new(corpus, self.rigid.equations.one_type);
        let old = std::mem::replace(&mut self.rigid, fresh);
        let mut misfits = self.rigid.misfits(corpus, old.basis.keys().copied()).collect_vec();

        // Any other sample followed from the old grammar, and still does unless one of its words has changed.
        let words = corpus.words_by_frequency();
        let changes = solved(&self.rigid, corpus, &words).changes_since(&solved(&old, corpus, &words), &words);
        // A grammar does not show which words share a feature whose value is unknown.
        let has_features = !corpus.types().features().is_empty();
        let changed = words.iter().filter(|word| has_features || changes[word.index()] == WordChange::Changed);
        let uses = changed.flat_map(|&word| corpus.uses(word)).copied().unique_with_hasher(FxBuildHasher);
        misfits.extend(self.rigid.misfits(corpus, uses.filter(|&id| is_kept(id) && !old.basis.contains_key(&id))));
        misfits
    }
}

/// The types of the words as the unifier has them, whatever the corpus now assigns.
fn solved(rigid: &Rigid, corpus: &Corpus, words: &[WordId]) -> Grammar {
    let mut types = Types::default();
    let goal = types.import(corpus.types(), [corpus.goal()])[&corpus.goal()];
    let (mut grammar, mut extractor) =
        (Grammar::new(corpus.vocabulary().clone(), types, goal), Extractor::new(corpus.types()));
    for &word in words {
        if let Some(term) = rigid.equations.known_entry(word) {
            let ty = extractor.extract(&rigid.equations.unifier, term, grammar.types_mut());
            grammar.assign(word, ty);
        }
    }
    grammar
}
