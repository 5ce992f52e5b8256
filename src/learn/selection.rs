//! Which definite samples are kept, where that takes no search, and why each other is not.

use std::sync::Arc;

use super::conflict::Conflicts;
use super::greedy::Greedy;
use super::optimal::{Merging, unify_uses};
use super::typing::Tying;
use super::{Changes, Class, Corpus, LeftOut, Outcome, Rigid, Why, blame};
use crate::grammar::Grammar;

/// The kept samples of a corpus, with what makes them quick to find again after an edit.
#[derive(Debug)]
pub struct Selection {
    greedy: Greedy,
    /// A selection that leaves out fewer than the greedy one.
    better: Option<Greedy>,
    conflicts: Conflicts,
    /// The grammar of the greedy selection, and the revision that it is of.
    grammar: Option<(u64, Arc<Grammar>)>,
}

impl Selection {
    pub fn new(corpus: &Corpus, tying: Tying) -> Self {
        Self::reconsidered(corpus, Greedy::new(corpus, tying), Conflicts::new(tying), None)
    }

    /// The definite samples that a rigid grammar leaves out.
    pub fn left_out_of(corpus: &Corpus) -> Vec<LeftOut> {
        Self::new(corpus, Tying::Rigid).left_out(corpus)
    }

    /// Catches up with an edit.
    pub fn update(self, corpus: &Corpus, changes: &Changes) -> Self {
        let Self { greedy, mut conflicts, grammar, .. } = self;
        let tying = greedy.tying();
        conflicts.forget(|id| corpus.contains(id) && !changes.assignments);
        match greedy.mend(corpus, changes, &mut conflicts) {
            Some(greedy) => {
                let grammar =
                    grammar.filter(|(revision, _)| *revision == greedy.rigid.revision() && !changes.word_order);
                Self::reconsidered(corpus, greedy, conflicts, grammar)
            }
            None => Self::reconsidered(corpus, Greedy::new(corpus, tying), conflicts, None),
        }
    }

    fn reconsidered(
        corpus: &Corpus,
        greedy: Greedy,
        mut conflicts: Conflicts,
        grammar: Option<(u64, Arc<Grammar>)>,
    ) -> Self {
        Self { better: blame::reconsider(corpus, &greedy, &mut conflicts), greedy, conflicts, grammar }
    }

    /// The unifier's state with the kept samples taught.
    pub fn rigid(&mut self) -> &mut Rigid {
        &mut self.better.as_mut().unwrap_or(&mut self.greedy).rigid
    }

    pub fn grammar(&mut self, corpus: &Corpus) -> Arc<Grammar> {
        let rigid = &mut self.greedy.rigid;
        match &mut self.better {
            Some(better) => better.rigid.grammar(corpus).into(),
            None => self.grammar.get_or_insert_with(|| (rigid.revision(), rigid.grammar(corpus).into())).1.clone(),
        }
    }

    /// In the order of the text.
    pub fn left_out(&mut self, corpus: &Corpus) -> Vec<LeftOut> {
        let kept = self.better.as_ref().unwrap_or(&self.greedy);
        let explain = |line| LeftOut {
            line,
            why: Why::Conflict(self.conflicts.explain(corpus, line, |id| kept.is_kept(corpus, id))),
        };
        let mut left_out: Vec<LeftOut> = kept.left_out().map(explain).collect();
        left_out.sort_by_key(|left_out| corpus.position(left_out.line));
        left_out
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
