//! Which definite samples are kept, where that takes no search, and why each other is not.

use std::sync::Arc;

use itertools::Itertools;

use super::blame::Reruns;
use super::conflict::Conflicts;
use super::greedy::Greedy;
use super::optimal::{Merging, unify_uses};
use super::typing::Tying;
use super::{Changes, Class, Corpus, LeftOut, Outcome, Rigid, Why, explain_deferred};
use crate::grammar::Grammar;

/// How many conflicts, from the top of the text, learning explains. The rest are [`Why::Deferred`].
pub const EXPLAINED_AT_ONCE: usize = 2_000;

/// The kept samples of a corpus, with what makes them quick to find again after an edit.
#[derive(Debug)]
pub struct Selection {
    greedy: Greedy,
    reruns: Reruns,
    conflicts: Conflicts,
}

impl Selection {
    pub fn new(corpus: &Corpus, tying: Tying) -> Self {
        let (mut greedy, mut conflicts) = (Greedy::new(corpus, tying), Conflicts::new(tying));
        Self {
            reruns: Reruns::default().reconsider(corpus, &Changes::default(), &mut greedy, &mut conflicts),
            greedy,
            conflicts,
        }
    }

    /// The definite samples that a rigid grammar leaves out.
    pub fn left_out_of(corpus: &Corpus) -> Vec<LeftOut> {
        let left_out = Self::new(corpus, Tying::Rigid).left_out(corpus);
        explain_deferred(corpus, &left_out, &left_out)
    }

    /// Catches up with an edit.
    pub fn update(self, corpus: &Corpus, changes: &Changes) -> Self {
        let Self { greedy, reruns, mut conflicts } = self;
        let tying = greedy.tying();
        conflicts.forget(|id| corpus.contains(id) && !changes.assignments);
        let mut greedy = greedy.mend(corpus, changes, &mut conflicts).unwrap_or_else(|| Greedy::new(corpus, tying));
        Self { reruns: reruns.reconsider(corpus, changes, &mut greedy, &mut conflicts), greedy, conflicts }
    }

    pub fn prepare_for_edits(&mut self, corpus: &Corpus) {
        self.reruns.runs().chain([&mut self.greedy]).for_each(|run| run.certify_from_basis(corpus));
    }

    fn best(&mut self) -> &mut Greedy {
        self.reruns.best.as_mut().unwrap_or(&mut self.greedy)
    }

    /// The unifier's state with the kept samples taught.
    pub fn rigid(&mut self) -> &mut Rigid {
        &mut self.best().rigid
    }

    pub fn grammar(&mut self, corpus: &Corpus) -> Arc<Grammar> {
        self.best().grammar(corpus)
    }

    /// In the order of the text.
    pub fn left_out(&mut self, corpus: &Corpus) -> Vec<LeftOut> {
        let kept = self.reruns.best.as_mut().unwrap_or(&mut self.greedy);
        let lines = kept.left_out().sorted_by_key(|&line| corpus.position(line));
        let explain = |(index, line)| match index {
            ..EXPLAINED_AT_ONCE => {
                LeftOut { line, why: Why::Conflict(kept.explain(corpus, line, &mut self.conflicts)) }
            }
            _ => LeftOut { line, why: Why::Deferred(kept.tying()) },
        };
        lines.enumerate().map(explain).collect()
    }
}

/// The general form or an optimal grammar of definite samples. Only assignments and annotations can
/// make these conflict.
pub fn by_uses(corpus: &Corpus, class: Class) -> Outcome {
    let merging = if class == Class::General { Merging::None } else { Merging::Greedy };
    if let Some(grammar) = unify_uses(corpus, |_| true, merging) {
        return Outcome::new(grammar, Vec::new());
    }
    let mut outcome =
        Outcome { left_out: Selection::new(corpus, Tying::Assigned).left_out(corpus), ..Outcome::empty(corpus) };
    let grammar = unify_uses(corpus, |id| outcome.left_out_at(corpus, id).is_none(), merging);
    outcome.grammar = grammar.expect("the kept samples are consistent").into();
    outcome
}
