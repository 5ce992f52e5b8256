//! Chooses how to learn a class, and keeps what the next edit can reuse.

use std::sync::Arc;

use super::Search;
use super::class::{Class, Settings};
use super::incremental::{Selection, by_uses};
use super::outcome::Outcome;
use super::search::{fit_strings, generated_stars, leaves_a_choice};
use crate::budget::Monitor;
use crate::corpus::{Changes, Corpus};
use crate::grammar::Grammar;
use crate::parallel;
use crate::unify::OneType;

/// Speed only. An optimal grammar of more samples than this takes long enough to be handed back like a search.
const QUICKLY_OPTIMAL: usize = 5_000;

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
            Class::Optimal | Class::General if indefinite == 0 && corpus.sample_count() <= QUICKLY_OPTIMAL => {
                Some(by_uses(corpus, settings.class)).filter(|outcome| {
                    avoids_stars(&outcome.grammar) && !leaves_a_choice(corpus, settings.class, outcome)
                })
            }
            _ => None,
        };
        match outcome {
            Some(outcome) => Learning::Done(outcome),
            None => Learning::Needs(Box::new(Search { corpus: corpus.clone(), settings })),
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
