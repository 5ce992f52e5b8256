//! Learning that has choices to make: of a structure for a string, and of an entry for a use of a word.
//!
//! One question underlies every class: is there a grammar for these samples within these limits?
//! [`attempt`] asks it of a drafter and a sampler, which find grammars, and of an exact solver, which can also
//! prove that there is none. A class is a policy of which limits to ask about, and [`prefer`] chooses within them.

mod attempt;
mod bisect;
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
mod solution;
mod stars;

pub use self::attempt::is_too_open;
use self::cover::{Covering, cover};
pub(super) use self::fit::fit_strings;
use self::problem::{Limits, Problem};
pub(super) use self::stars::generated as generated_stars;
use super::class::{Class, Settings};
use super::incremental::{by_uses, rigid_left_out};
use super::outcome::{LeftOut, Outcome};
use crate::budget::{Budget, Monitor};
use crate::corpus::Corpus;

/// Learning that may take long. It owns all that it needs, so it can run on another thread.
#[derive(Debug)]
pub struct Search {
    pub(super) corpus: Corpus,
    pub(super) settings: Settings,
}

impl Search {
    pub fn budget(&self) -> u64 {
        self.settings.budget
    }

    pub fn run(self, monitor: &Monitor) -> Outcome {
        let (corpus, class) = (&self.corpus, self.settings.class);
        let budget = &mut Budget::monitored(self.settings.budget, monitor.clone());
        if corpus.indefinite().is_empty() && matches!(class, Class::Optimal | Class::General) {
            let outcome = by_uses(corpus, class);
            if !leaves_a_choice(corpus, class, &outcome) {
                return stars::steer_optimal(corpus, outcome, class, budget);
            }
        }
        // Under `rigid`, conflicts among definite samples need no search, and get a plainer explanation.
        let settled = if class == Class::RIGID { rigid_left_out(corpus) } else { Vec::new() };
        let problem = &Problem::new(corpus, settled);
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
        outcome.without_the_covered(corpus)
    }
}

/// Whether the outcome that unification gave for definite samples is one of several that are worth comparing.
/// Annotations tell the categories apart by themselves, and a rigid grammar is the only optimal one.
pub(super) fn leaves_a_choice(corpus: &Corpus, class: Class, outcome: &Outcome) -> bool {
    class == Class::Optimal
        && corpus.is_classical()
        && outcome.left_out.is_empty()
        && corpus.samples().all(|(_, phrase)| phrase.annotations().next().is_none())
        && outcome.grammar.words().any(|word| outcome.grammar.entries(word).len() > 1)
}

/// Whether it takes no search to see that the class has no grammar for all the samples.
pub fn is_plainly_too_small(corpus: &Corpus, class: Class) -> bool {
    let Class::Valued(k) = class else { return false };
    let problem = &Problem::new(corpus, Vec::new());
    refute::crowded_word(problem, &Limits::valued(k as usize), &problem.all()).is_some()
}
