//! Which definite samples are kept, where that takes no search, and why each other is not.

use std::sync::Arc;

use itertools::Itertools;

use super::deferred::Explainer;
use super::reruns::Reruns;
use super::run::{Run, Setting};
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
        let mut causes = Causes::new(one_type);
        causes.retain(corpus, |_| true);
        Self::afresh(corpus, Ranks::default(), causes)
    }

    fn afresh(corpus: &Corpus, ranks: Ranks, mut causes: Causes) -> Self {
        let mut first = Run::new(corpus, &ranks, causes.one_type());
        let setting = Setting { corpus, ranks: &ranks, causes: &mut causes };
        let reruns = Reruns::default().update(&Changes::default(), setting, &mut first);
        Self { ranks, causes, first, reruns }
    }

    /// Catches up with an edit.
    pub fn update(self, corpus: &Corpus, changes: &Changes) -> Self {
        let Self { mut ranks, mut causes, mut first, reruns } = self;
        ranks.update(corpus, changes);
        if !causes.retain(corpus, |_| true) || !Run::is_worth_mending(corpus, changes) {
            return Self::afresh(corpus, ranks, causes);
        }
        let mut setting = Setting { corpus, ranks: &ranks, causes: &mut causes };
        first.mend(changes, &mut setting);
        let reruns = reruns.update(changes, setting, &mut first);
        Self { ranks, causes, first, reruns }
    }

    pub fn prepare_for_edits(&mut self, corpus: &Corpus) {
        self.ranks.counted(corpus);
        let mut setting = Setting { corpus, ranks: &self.ranks, causes: &mut self.causes };
        for run in self.reruns.runs().chain([&mut self.first]) {
            run.certify(&mut setting);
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
        if best.left_out().len() > FEW_CONFLICTS {
            let lines = corpus.sequence().iter().filter(|&&line| best.is_left_out(line));
            return lines.map(|&line| LeftOut { line, why: Why::Deferred(best.one_type()) }).collect();
        }
        let lines = best.left_out().sorted_by_key(|&line| corpus.position(line));
        lines.map(|line| LeftOut { line, why: Why::Conflict(best.explain(corpus, line, &mut self.causes)) }).collect()
    }
}

/// The definite samples that a rigid grammar leaves out, all of them explained.
pub fn rigid_left_out(corpus: &Corpus) -> Vec<LeftOut> {
    let left_out = Selection::new(corpus, OneType::UnlessAssignedSeveral).left_out(corpus);
    Explainer::default().explain(corpus, &left_out, &left_out)
}
