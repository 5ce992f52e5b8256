//! Learning that has choices to make: of a structure for a string, and of an entry for a use of a word.
//!
//! One question underlies every class: is there a grammar for these samples within these limits?
//! [`attempt`] asks it of a sampler, which finds grammars fast, and of an exact solver, which can also
//! prove that there is none. A class is a policy of which limits to ask about.

mod attempt;
mod cover;
mod demands;
mod exact;
mod fewest;
mod fit;
mod polish;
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
            return stars::steer_optimal(corpus, by_uses(corpus, class), class, budget);
        }
        // Under `rigid`, conflicts among definite samples need no search, and get a plainer explanation.
        let settled = if class == Class::RIGID { rigid_left_out(corpus) } else { Vec::new() };
        let problem = &Problem::new(corpus, settled);
        let mut limits = if let Class::Valued(k) = class { Limits::valued(k as usize) } else { Limits::default() };
        let Covering { mut solution, left_out } = cover(problem, &limits, budget);
        let mut least = None;
        match class {
            Class::LeastValued => least = Some(fewest::per_word(problem, &mut solution, &mut limits, budget)),
            Class::Minimal | Class::MinimalLex => {
                least = Some(fewest::in_all(problem, &mut solution, &mut limits, class, budget))
            }
            Class::Valued(_) | Class::Optimal => polish::polish(problem, &mut solution, &limits, budget),
            Class::General => solution = solution.unmerged(problem),
        }
        let stars = stars::steer(problem, &mut solution, limits, class, budget);
        let grammar = solution.grammar(problem);
        let mut outcome = Outcome { grammar: grammar.into(), left_out: problem.settled.clone(), least, stars };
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

/// Whether it takes no search to see that the class has no grammar for all the samples.
pub fn is_plainly_too_small(corpus: &Corpus, class: Class) -> bool {
    let Class::Valued(k) = class else { return false };
    let problem = &Problem::new(corpus, Vec::new());
    refute::crowded_word(problem, &Limits::valued(k as usize), &problem.all()).is_some()
}
