//! Chooses how to learn a class, and keeps what the next edit can reuse.

use std::sync::Arc;

use super::Search;
use super::by_uses::Typed;
use super::class::{Class, Settings};
use super::incremental::Selection;
use super::outcome::Outcome;
use super::search::{fit_strings, generated_stars, learn_singly, may_avoid_more};
use crate::budget::{Budget, Monitor};
use crate::corpus::{Changes, Corpus};
use crate::grammar::Grammar;
use crate::parallel;
use crate::unify::OneType;

/// Speed only. With more samples than this that are not typed, or more words in samples that leave a choice, an optimal
/// grammar takes long enough to be handed back like a search.
const QUICKLY_UNIFIED: usize = 5_000;
const QUICKLY_READ: usize = 100;

/// Speed only. From this many samples it pays to start a thread.
const MANY_SAMPLES: usize = 5_000;

/// Learns a grammar of a class from a corpus.
pub fn learn(corpus: &Corpus, settings: Settings, monitor: &Monitor) -> Outcome {
    match Learner::default().relearn(corpus, &Changes::default(), settings) {
        Learning::Done(outcome) => outcome,
        Learning::Needs(search) => search.run(monitor),
    }
}

/// How far learning gets without a search.
#[derive(Debug)]
pub enum Learning {
    Done(Outcome),
    Needs(Box<Search>),
}

/// Learns from one corpus as it is edited. The results are those of [`learn`].
#[derive(Debug, Default)]
pub struct Learner {
    rigid: Option<Selection>,
    typed: Option<Arc<Typed>>,
}

impl Learner {
    /// Does now what the next edit would otherwise wait for. The corpus must be as it was last learned from.
    pub fn prepare_for_edits(&mut self, corpus: &Corpus) {
        corpus.build_indexes();
        if let Some(selection) = &mut self.rigid {
            selection.prepare_for_edits(corpus);
        }
    }

    /// `changes` are all those since the last call.
    pub fn relearn(&mut self, corpus: &Corpus, changes: &Changes, settings: Settings) -> Learning {
        let (old, indefinite) = (self.rigid.take(), corpus.indefinite().len());
        let old_typed = self.typed.take().filter(|typed| typed.class == settings.class);
        let avoids_stars = |grammar: &Grammar| generated_stars(corpus, grammar).is_empty();
        let outcome = match settings.class {
            Class::RIGID if indefinite == 0 || indefinite < corpus.sample_count() => {
                let selection = self.rigid.insert(match old {
                    Some(old) => old.update(corpus, changes),
                    None => select_afresh(corpus),
                });
                let grammar = match indefinite {
                    0 => Some(selection.grammar(corpus)),
                    _ => fit_strings(corpus, selection.rigid(), settings.budget).filter(avoids_stars).map(Arc::new),
                };
                grammar.map(|grammar| Outcome::new(grammar, selection.left_out(corpus)))
            }
            Class::Optimal | Class::General => {
                let typed = self.typed.insert(match old_typed {
                    Some(mut typed) => {
                        Arc::make_mut(&mut typed).update(corpus, changes);
                        typed
                    }
                    None => Typed::new(corpus, settings.class).into(),
                });
                let to_read = corpus.indefinite().iter().flat_map(|&id| corpus[id].words());
                let is_quick =
                    typed.other_count() <= QUICKLY_UNIFIED && to_read.take(QUICKLY_READ).count() < QUICKLY_READ;
                let outcome = is_quick.then(|| learn_singly(corpus, typed, &mut Budget::new(settings.budget)));
                outcome.flatten().filter(|outcome| !may_avoid_more(corpus, typed, outcome))
            }
            _ => None,
        };
        match outcome {
            Some(outcome) => Learning::Done(outcome),
            None => Learning::Needs(Box::new(Search { corpus: corpus.clone(), settings, typed: self.typed.clone() })),
        }
    }
}

/// Unification takes one thread, so another builds the indexes that the grammar and the diagnostics will need.
fn select_afresh(corpus: &Corpus) -> Selection {
    let select = || Selection::new(corpus, OneType::UnlessAssignedSeveral);
    if corpus.sample_count() < MANY_SAMPLES {
        return select();
    }
    parallel::join(select, || corpus.build_indexes()).0
}
