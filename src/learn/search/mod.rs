//! Learning that has choices to make: of a structure for a string, and of an entry for a use of a word.
//!
//! One question underlies every class: is there a grammar for these samples within these limits?
//! [`attempt`] asks it of a drafter and a sampler, which find grammars, and of an exact solver, which can also
//! prove that there is none. A class is a policy of which limits to ask about, and [`prefer`] chooses within them.

mod attempt;
mod bisect;
mod counted;
mod cover;
mod demands;
mod drafting;
mod exact;
mod fewest;
mod fit;
mod prefer;
mod problem;
mod refute;
mod restarts;
mod sampler;
mod simplest;
mod singly;
mod solution;
mod stars;

use std::sync::Arc;

pub use self::attempt::is_too_open;
use self::cover::{Covering, cover};
pub(super) use self::fit::fit_strings;
use self::problem::{Limits, Problem};
pub(super) use self::singly::{learn_singly, may_avoid_more};
pub(super) use self::stars::generated as generated_stars;
use super::by_uses::Typed;
use super::class::{Class, Settings};
use super::incremental::rigid_left_out;
use super::outcome::{LeftOut, Outcome, Why};
use crate::budget::{Budget, Monitor};
use crate::corpus::Corpus;
use crate::unify::{Equations, OneType};

/// Learning that may take long. It owns all that it needs, so it can run on another thread.
#[derive(Debug)]
pub struct Search {
    pub(super) corpus: Corpus,
    pub(super) settings: Settings,
    /// For the classes that count them.
    pub(super) typed: Option<Arc<Typed>>,
}

impl Search {
    pub fn budget(&self) -> u64 {
        self.settings.budget
    }

    pub fn run(self, monitor: &Monitor) -> Outcome {
        let (corpus, class) = (&self.corpus, self.settings.class);
        let budget = &mut Budget::monitored(self.settings.budget, monitor.clone());
        if let Some(typed) = &self.typed
            && let Some(outcome) = learn_singly(corpus, typed, budget)
        {
            if !may_avoid_more(corpus, typed, &outcome) {
                return outcome;
            } else if corpus.indefinite().is_empty() {
                return stars::steer_optimal(corpus, outcome, class, budget);
            }
        }
        // Under `rigid`, conflicts among definite samples need no search, and get a plainer explanation.
        let settled = if class == Class::RIGID { rigid_left_out(corpus) } else { Vec::new() };
        let Ok(problem) = &Problem::charged(corpus, settled, budget) else { return undecided(corpus) };
        let mut limits = if let Class::Valued(k) = class { Limits::valued(k as usize) } else { Limits::default() };
        let Covering { mut solution, left_out } = cover(problem, &limits, budget);
        let (least, rivals) = match class {
            Class::LeastValued | Class::Minimal | Class::MinimalLex => {
                let (least, rivals) = match class {
                    Class::LeastValued => fewest::per_word(problem, &mut solution, &mut limits, budget),
                    _ => fewest::in_all(problem, &mut solution, &mut limits, class, budget),
                };
                (Some(least), rivals)
            }
            Class::Valued(_) | Class::Optimal => (None, prefer::prefer(problem, &mut solution, &limits, budget)),
            Class::General => {
                // Its entries are given, but its structures are still best taken from a good grammar.
                prefer::prefer(problem, &mut solution, &limits, budget);
                solution = solution.unmerged(problem);
                (None, Vec::new())
            }
        };
        let stars = stars::steer(problem, &mut solution, limits, class, budget);
        let grammar = solution.grammar(problem);
        let mut outcome = Outcome { grammar: grammar.into(), left_out: problem.settled.clone(), least, rivals, stars };
        for (sample, why) in left_out {
            outcome.left_out.extend(problem.lines[sample].iter().map(|&line| LeftOut { line, why: why.clone() }));
        }
        outcome.left_out.sort_by_key(|left_out| corpus.position(left_out.line));
        if class == Class::Optimal {
            outcome = stars::steer_by_listing(corpus, outcome, budget);
        }
        if budget.is_abandoned() { outcome } else { outcome.without_the_covered(corpus) }
    }
}

/// What a search has if it is abandoned at the start.
fn undecided(corpus: &Corpus) -> Outcome {
    let left_out = corpus.samples().map(|(line, _)| LeftOut { line, why: Why::Undecided }).collect();
    Outcome::new(Equations::new(OneType::IfAssigned).rigid_grammar(corpus, corpus.words_in_order()), left_out)
}

/// Whether it takes no search to see that the class has no grammar for all the samples.
pub fn is_plainly_too_small(corpus: &Corpus, class: Class) -> bool {
    let Class::Valued(k) = class else { return false };
    let problem = &Problem::new(corpus, Vec::new());
    refute::crowded_word(problem, &Limits::valued(k as usize), &problem.all(), &mut Budget::new(0)).is_some()
}
