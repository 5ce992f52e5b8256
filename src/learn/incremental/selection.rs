//! Which definite samples are kept, where that takes no search, and why each other is not.

use std::sync::Arc;

use itertools::Itertools;

use super::deferred::Explainer;
use super::reruns::Reruns;
use super::run::Run;
use crate::corpus::{Changes, Corpus};
use crate::grammar::Grammar;
use crate::learn::blame::{Causes, Ranks};
use crate::learn::outcome::{LeftOut, Why};
use crate::learn::rigid::Rigid;
use crate::learn::tuning::FEW_CONFLICTS;
use crate::unify::OneType;

/// The kept samples of a corpus, with what makes them quick to find again after an edit.
#[derive(Debug)]
pub struct Selection {
    ranks: Ranks,
    causes: Causes,
    /// The run that takes the samples by rank alone.
    first: Run,
    reruns: Reruns,
}

impl Selection {
    pub fn new(corpus: &Corpus, one_type: OneType) -> Self {
        let (ranks, mut causes) = (Ranks::default(), Causes::new(one_type));
        causes.retain(corpus, |_| true);
        let mut first = Run::new(corpus, &ranks, one_type);
        let reruns = Reruns::default().update(corpus, &Changes::default(), &ranks, &mut causes, &mut first);
        Self { ranks, causes, first, reruns }
    }

    /// Catches up with an edit.
    pub fn update(self, corpus: &Corpus, changes: &Changes) -> Self {
        let Self { mut ranks, mut causes, first, reruns } = self;
        ranks.update(corpus, changes);
        causes.retain(corpus, |_| true);
        let one_type = first.one_type();
        let mut first =
            first.mend(corpus, changes, &ranks, &mut causes).unwrap_or_else(|| Run::new(corpus, &ranks, one_type));
        let reruns = reruns.update(corpus, changes, &ranks, &mut causes, &mut first);
        Self { ranks, causes, first, reruns }
    }

    pub fn prepare_for_edits(&mut self, corpus: &Corpus) {
        self.ranks.counted(corpus);
        for run in self.reruns.runs().chain([&mut self.first]) {
            run.certify_from_basis(corpus, &self.ranks);
        }
    }

    /// The kept samples' grammar, as terms.
    pub fn rigid(&mut self) -> &mut Rigid {
        self.reruns.best.as_mut().unwrap_or(&mut self.first).rigid()
    }

    pub fn grammar(&mut self, corpus: &Corpus) -> Arc<Grammar> {
        self.reruns.best.as_mut().unwrap_or(&mut self.first).grammar(corpus)
    }

    /// In the order of the text.
    pub fn left_out(&mut self, corpus: &Corpus) -> Vec<LeftOut> {
        let best = self.reruns.best.as_mut().unwrap_or(&mut self.first);
        let (are_few, mut left_out) = (best.left_out().len() <= FEW_CONFLICTS, Vec::new());
        for line in best.left_out().sorted_by_key(|&line| corpus.position(line)) {
            let why = if are_few {
                Why::Conflict(best.explain(corpus, line, &mut self.causes))
            } else {
                Why::Deferred(best.one_type())
            };
            left_out.push(LeftOut { line, why });
        }
        left_out
    }
}

/// The definite samples that a rigid grammar leaves out, all of them explained.
pub fn rigid_left_out(corpus: &Corpus) -> Vec<LeftOut> {
    let left_out = Selection::new(corpus, OneType::UnlessAssignedSeveral).left_out(corpus);
    Explainer::default().explain(corpus, &left_out, &left_out)
}
