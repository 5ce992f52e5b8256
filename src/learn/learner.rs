//! Chooses how to learn a class, and keeps what the next edit can reuse.

use std::sync::Arc;

use super::conflict::Conflicts;
use super::greedy::Greedy;
use super::optimal::{Merging, unify_uses};
use super::typing::Tying;
use super::{Changes, Class, Corpus, LeftOut, Monitor, Outcome, Search, Settings, Why, blame};
use crate::grammar::Grammar;

/// Learns a grammar of a class from a corpus.
pub fn learn(corpus: &Corpus, settings: Settings) -> Outcome {
    match Learner::default().relearn(corpus, &Changes::default(), settings) {
        Learning::Done(outcome) => outcome,
        Learning::Needs(search) => search.run(&Monitor::default()),
    }
}

/// How far learning gets without a search.
#[derive(Debug)]
pub enum Learning {
    Done(Outcome),
    Needs(Box<Search>),
}

pub(super) fn without_search(corpus: &Corpus, settings: Settings) -> Outcome {
    Learner::default().directly(corpus, &Changes::default(), settings)
}

/// Learns from one corpus as it is edited. The results are those of [`learn`].
#[derive(Debug, Default)]
pub struct Learner {
    rigid: Option<RigidState>,
}

#[derive(Debug)]
struct RigidState {
    greedy: Greedy,
    conflicts: Conflicts,
    /// The grammar of the greedy selection, and the revision that it is of.
    grammar: Option<(u64, Arc<Grammar>)>,
}

impl Learner {
    /// `changes` are all those since the last call.
    pub fn relearn(&mut self, corpus: &Corpus, changes: &Changes, settings: Settings) -> Learning {
        if corpus.indefinite().is_empty() && matches!(settings.class, Class::RIGID | Class::Optimal | Class::General) {
            return Learning::Done(self.directly(corpus, changes, settings));
        }
        self.rigid = None;
        Learning::Needs(Search { corpus: corpus.clone(), settings }.into())
    }

    fn directly(&mut self, corpus: &Corpus, changes: &Changes, settings: Settings) -> Outcome {
        let state = self.rigid.take();
        let mut outcome = match settings.class {
            Class::RIGID => self.rigid(state, corpus, changes),
            Class::General => by_uses(corpus, Merging::None),
            _ => by_uses(corpus, Merging::Greedy),
        };
        outcome.left_out.extend(corpus.indefinite().iter().map(|&line| LeftOut { line, why: Why::Unsupported }));
        outcome.left_out.sort_by_key(|left_out| corpus.position(left_out.line));
        outcome
    }

    fn rigid(&mut self, state: Option<RigidState>, corpus: &Corpus, changes: &Changes) -> Outcome {
        let (greedy, mut conflicts, mut grammar) = match state {
            Some(RigidState { greedy, conflicts, grammar }) => (Some(greedy), conflicts, grammar),
            None => (None, Conflicts::new(Tying::Rigid), None),
        };
        conflicts.forget(|id| corpus.contains(id) && !changes.assignments);
        let mut greedy = greedy.and_then(|greedy| greedy.mend(corpus, changes, &mut conflicts)).unwrap_or_else(|| {
            grammar = None;
            Greedy::new(corpus, Tying::Rigid)
        });
        let revision = greedy.rigid.revision();
        grammar = grammar.filter(|(of, _)| *of == revision && !changes.word_order);
        let outcome = match blame::reconsider(corpus, &greedy, &mut conflicts) {
            Some(mut better) => Outcome {
                grammar: better.rigid.grammar(corpus).into(),
                left_out: explain(corpus, &better, &mut conflicts),
            },
            None => Outcome {
                grammar: grammar.get_or_insert_with(|| (revision, greedy.rigid.grammar(corpus).into())).1.clone(),
                left_out: explain(corpus, &greedy, &mut conflicts),
            },
        };
        self.rigid = Some(RigidState { greedy, conflicts, grammar });
        outcome
    }
}

/// The general form or an optimal grammar. Only assignments and annotations can make these conflict.
fn by_uses(corpus: &Corpus, merging: Merging) -> Outcome {
    if let Some(grammar) = unify_uses(corpus, |id| corpus.is_definite(id), merging) {
        return Outcome { grammar: grammar.into(), left_out: Vec::new() };
    }
    let (greedy, mut conflicts) = (Greedy::new(corpus, Tying::Assigned), Conflicts::new(Tying::Assigned));
    let kept = blame::reconsider(corpus, &greedy, &mut conflicts).unwrap_or(greedy);
    let grammar = unify_uses(corpus, |id| kept.is_kept(corpus, id), merging).expect("the kept samples are consistent");
    Outcome { grammar: grammar.into(), left_out: explain(corpus, &kept, &mut conflicts) }
}

fn explain(corpus: &Corpus, kept: &Greedy, conflicts: &mut Conflicts) -> Vec<LeftOut> {
    let why = |line| Why::Conflict(conflicts.explain(corpus, line, |id| kept.is_kept(corpus, id)));
    kept.left_out().zip(kept.left_out().map(why)).map(|(line, why)| LeftOut { line, why }).collect()
}
