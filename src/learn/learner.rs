//! Chooses how to learn a class, and keeps what the next edit can reuse.

use itertools::Itertools;

use super::search::{generated_stars, rigid_structures};
use super::selection::{Selection, by_uses};
use super::typing::Tying;
use super::unifier::Reason;
use super::{Budget, Changes, Class, Corpus, Line, Monitor, Outcome, Search, Settings};
use crate::grammar::Grammar;

/// An optimal grammar of more samples than this takes long enough to be learned like a search.
const QUICKLY_OPTIMAL: usize = 5_000;
/// Under `rigid`, the steps for fitting strings into the grammar of the structures, before all are searched together.
const FITTING_STEPS: u64 = 100_000;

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

/// Learns from one corpus as it is edited. The results are those of [`learn`].
#[derive(Debug, Default)]
pub struct Learner {
    rigid: Option<Selection>,
}

impl Learner {
    /// Does now what the next edit would otherwise wait for. The corpus must be as it was last learned from.
    pub fn prepare_for_edits(&mut self, corpus: &Corpus) {
        corpus.build_indexes();
        self.rigid.iter_mut().for_each(|selection| selection.prepare_for_edits(corpus));
    }

    /// `changes` are all those since the last call.
    pub fn relearn(&mut self, corpus: &Corpus, changes: &Changes, settings: Settings) -> Learning {
        let (old, open) = (self.rigid.take(), corpus.indefinite().len());
        let outcome = match settings.class {
            Class::RIGID if open == 0 || open < corpus.sample_count() => {
                let selection = self.rigid.insert(
                    old.map_or_else(|| Selection::new(corpus, Tying::Rigid), |old| old.update(corpus, changes)),
                );
                let grammar = match open {
                    0 => Some(selection.grammar(corpus)),
                    _ => with_strings(corpus, selection, settings.budget)
                        .filter(|grammar| generated_stars(corpus, grammar).is_empty())
                        .map(Into::into),
                };
                grammar.map(|grammar| Outcome::new(grammar, selection.left_out(corpus)))
            }
            Class::Optimal | Class::General if open == 0 && corpus.sample_count() <= QUICKLY_OPTIMAL => {
                Some(by_uses(corpus, settings.class))
                    .filter(|outcome| generated_stars(corpus, &outcome.grammar).is_empty())
            }
            _ => None,
        };
        outcome.map_or_else(|| Learning::Needs(Search { corpus: corpus.clone(), settings }.into()), Learning::Done)
    }
}

/// The kept samples' grammar, made to cover the indefinite samples too. By RG₂ it can stand in for the
/// kept samples, so the search sees only the entries of the words that it needs.
fn with_strings(corpus: &Corpus, selection: &mut Selection, budget: u64) -> Option<Grammar> {
    let strings = corpus.indefinite().iter().filter_map(|&id| corpus.sample(id)).unique().collect_vec();
    // Each node takes a step at the least.
    if strings.iter().map(|phrase| phrase.nodes().len() as u64).sum::<u64>() > FITTING_STEPS {
        return None;
    }
    let words = strings.iter().flat_map(|phrase| phrase.words()).unique().collect_vec();
    let has_variables = strings.iter().any(|phrase| phrase.writes_variables(corpus.types()));
    if has_variables || words.iter().any(|&word| corpus.assigned(word).len() > 1) {
        return None;
    }
    let typing = &mut selection.rigid().typing;
    let known = typing.tied_grammar(corpus, &words);
    let entries = words.iter().filter_map(|&word| Some((word, *known.entries(word).first()?))).collect_vec();
    let mut small = corpus.with_lines(strings.into_iter().cloned().map(Line::Sample));
    let copies = small.types_mut().import(known.types(), entries.iter().map(|&(_, ty)| ty));
    small.push(Line::Assignment(entries.into_iter().map(|(word, ty)| (word, copies[&ty])).collect()));
    let structures = rigid_structures(&small, budget.min(FITTING_STEPS), &mut Budget::new(budget))?;
    typing.attempt(|typing| {
        let fits = structures.iter().all(|structure| typing.teach_phrase(corpus, structure, Reason::GIVEN).is_ok());
        fits.then(|| typing.tied_grammar(corpus, corpus.words_in_order()))
    })
}
