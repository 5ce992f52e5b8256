//! Is there a grammar for these samples within these limits? The drafter, the sampler and the solver take turns.

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::drafting::Drafter;
use super::exact::{self, Answer, Solver};
use super::problem::{Limits, Problem, Sample};
use super::refute::{crowded_word, refute};
use super::restarts::luby;
use super::sampler::{Sampler, can_draw};
use super::solution::{Ending, Solution};
use crate::budget::Budget;
use crate::grammar::Phrase;
use crate::learn::tuning::{
    MENDING_STEPS, OPEN_SHARE, PATIENT_SHARE, PROOF_STEPS, SAMPLES_PER_SLIP, SLIPS, SMALL, STEPS_BEFORE_DRAFTING,
    STUBBORN_RUNS, STUBBORN_SHARE,
};
use crate::unify::OpenLexicon;

/// Whether a sample leaves so much structure open that no method takes it, on any budget.
pub fn is_too_open(phrase: &Phrase) -> bool {
    !can_draw(phrase) && !exact::can_encode(phrase)
}

pub fn attempt(problem: &Problem, limits: &Limits, samples: &[Sample], budget: &mut Budget) -> Ending {
    if budget.is_cancelled() {
        return Ending::Unknown;
    }
    Attempt::new(problem, limits, samples, budget).decide(budget)
}

/// An attempt that also keeps the solution which covers the most.
pub struct Attempt<'a> {
    problem: &'a Problem<'a>,
    limits: &'a Limits,
    samples: &'a [Sample],
    /// Covers the samples that leave no choice, or as many of them as fit. A typed one fits if it has room.
    pub base: Solution,
    pub best: Solution,
    sampler: Sampler<'a>,
    /// Where many samples have open structure, it takes turns with the sampler.
    drafter: Option<Drafter<'a>>,
    /// How many more steps the drafter has had than the sampler.
    lead: i64,
    /// The samples that each of the latest runs has nearly covered all but, and for how many runs.
    stubborn: (Vec<Sample>, usize),
    proofs_tried: usize,
}

impl<'a> Attempt<'a> {
    pub fn new(problem: &'a Problem<'a>, limits: &'a Limits, samples: &'a [Sample], budget: &mut Budget) -> Self {
        let mut base = Solution::new(problem);
        for &sample in samples.iter().filter(|&&sample| problem.is_forced(limits, sample)) {
            base.add_plainly(problem, limits, sample);
        }
        let slot = |word, ty| {
            let rank = problem.demands.rank(word, ty);
            problem.capacity(limits, word).is_none_or(|capacity| (rank as usize) < capacity).then_some(rank)
        };
        for &sample in samples.iter().filter(|&&sample| problem.demands.types(sample).is_some()) {
            if !problem.is_forced(limits, sample) && budget.charge(4 * problem.nodes(&[sample])).is_ok() {
                base.add_typed(problem, sample, slot);
            }
        }
        let sampler = Sampler::new(problem, limits, samples);
        let open = samples.iter().filter(|&&sample| !problem.phrases[sample].is_full()).count();
        let is_draftable = OPEN_SHARE * open > samples.len() && problem.corpus.is_classical();
        let drafter = is_draftable.then(|| Drafter::new(problem, limits, samples));
        // Any grammar will do for a small corpus, as the best is looked for once it is known which samples are kept.
        let lead = if samples.len() <= SMALL { STEPS_BEFORE_DRAFTING } else { 0 };
        Self {
            problem,
            limits,
            samples,
            best: base.clone(),
            base,
            sampler,
            drafter,
            lead,
            stubborn: (Vec::new(), 0),
            proofs_tried: 0,
        }
    }

    pub fn decide(&mut self, budget: &mut Budget) -> Ending {
        let (problem, limits, samples) = (self.problem, self.limits, self.samples);
        let (start, allowance) = (budget.spent(), budget.left());
        let _ = budget.spend(problem.nodes(samples));
        if self.is_solved() {
            return Ending::Found(self.best.clone().into());
        }
        if let Some(core) = crowded_word(problem, limits, samples, budget) {
            return Ending::Impossible(core);
        }
        let is_small = samples.len() <= SMALL;
        let is_refuted = samples.iter().any(|&sample| !self.base.covers(sample) && problem.is_forced(limits, sample));
        let is_full = samples.iter().all(|&sample| problem.phrases[sample].is_full());
        let too_open = samples.iter().copied().filter(|&sample| is_too_open(problem.phrases[sample])).collect_vec();
        let (size, fits, mut solver) =
            (exact::size(problem, limits, samples), exact::fits(problem, limits, samples), None);
        for round in 0.. {
            let before = budget.spent();
            if limits.total.is_none() && !is_refuted {
                self.sample(budget);
                if self.is_solved() {
                    return Ending::Found(self.best.clone().into());
                }
            }
            if budget.is_cancelled() {
                break;
            }
            // No round will cover these. Further ones only help a large corpus with its other samples.
            let lost = too_open.iter().filter(|&&sample| !self.best.covers(sample)).count();
            if lost > 0 && (is_small || self.best.covered() + lost == samples.len()) {
                break;
            }
            // The longer the sampler fails, the likelier it is that there is nothing to find.
            let sampled = (budget.spent() - before).max(10_000);
            let slice = match round {
                _ if is_small => sampled * (1 + round),
                0..3 => sampled / 4,
                _ if is_full => 2 * sampled,
                _ => sampled / 2,
            };
            if !is_small && limits.stars.is_empty() {
                match budget.within(slice, |budget| self.refute_locally(budget)) {
                    Ending::Unknown => {}
                    settled => return settled,
                }
            }
            // The solver waits until the sampler has had as many steps as setting it up takes.
            let is_due = is_small || is_refuted || limits.total.is_some() || budget.spent() - start > 20 * size;
            if is_due && fits {
                let solver = solver.get_or_insert_with(|| {
                    Solver::new(problem, limits, OpenLexicon::default(), &easiest_first(problem, samples))
                });
                match budget.within(if is_small { slice } else { slice / 4 }, |budget| solver.solve(budget)) {
                    Ok(Answer::Found(analyses)) => return Ending::Found(Solution::of(problem, analyses).into()),
                    Ok(Answer::Impossible(core)) => return Ending::Impossible(core),
                    Err(_) => {}
                }
            } else if limits.total.is_some() || is_refuted || (is_due && !problem.corpus.is_classical()) {
                break;
            }
            // A typo that cannot be proved one would otherwise use up the whole budget.
            let patience =
                if self.stubborn.1 >= STUBBORN_RUNS { allowance / STUBBORN_SHARE } else { allowance / PATIENT_SHARE };
            if budget.left() == 0 || (!is_small && self.is_near() && budget.spent() - start > patience) {
                break;
            }
        }
        Ending::Unknown
    }

    /// Once it is known that not all can be covered: a few more runs, to cover as many as may be.
    pub fn cover_most(&mut self, budget: &mut Budget) {
        self.sampler.finish_every_run();
        let mut fruitless = 0;
        while fruitless < STUBBORN_RUNS && budget.left() > 0 && self.best.covered() + 1 < self.samples.len() {
            let before = self.best.covered();
            self.sample(budget);
            fruitless =
                if self.best.covered() > before + (self.samples.len() - before) / 10 { 0 } else { fruitless + 1 };
        }
    }

    fn is_solved(&mut self) -> bool {
        self.best.covered() == self.samples.len()
            && self.limits.total.is_none()
            && self.best.lexicon.first_generated(self.problem.corpus, &self.limits.stars).is_none()
    }

    fn is_near(&self) -> bool {
        self.samples.len() - self.best.covered() <= few(self.samples.len())
    }

    fn sample(&mut self, budget: &mut Budget) {
        let before = budget.spent();
        let drafted = self.drafter.as_mut().filter(|_| self.lead <= 0).and_then(|drafter| drafter.run(budget));
        let between = budget.spent();
        let mut solution = drafted.unwrap_or_else(|| self.sampler.run(&self.base, budget));
        self.lead += (between - before) as i64 - (budget.spent() - between) as i64;
        let mut uncovered = self.samples.iter().copied().filter(|&sample| !solution.covers(sample)).collect_vec();
        if uncovered.len() <= few(self.samples.len())
            || self.limits.entries.is_none()
            || !self.problem.corpus.is_classical()
        {
            uncovered.retain(|&sample| !mend(self.problem, self.limits, &mut solution, sample, budget));
            let (stubborn, runs) = &mut self.stubborn;
            stubborn.retain(|sample| uncovered.contains(sample));
            (*stubborn, *runs) =
                if stubborn.is_empty() { (uncovered, 1) } else { (std::mem::take(stubborn), *runs + 1) };
        }
        if solution.covered() >= self.best.covered() + usize::from(self.limits.stars.is_empty()) {
            self.best = solution;
        }
    }

    /// Looks for a proof among the neighbours of one uncovered sample after another. Most are hard
    /// and a few are easy, so many short tries beat a long one.
    fn refute_locally(&mut self, budget: &mut Budget) -> Ending {
        let uncovered = self.samples.iter().copied().filter(|&sample| !self.best.covers(sample)).collect_vec();
        let is_member = self.problem.membership(self.samples);
        while budget.left() > 0 && !uncovered.is_empty() {
            let (seed, steps) =
                (uncovered[self.proofs_tried % uncovered.len()], PROOF_STEPS * luby(self.proofs_tried as u64));
            self.proofs_tried += 1;
            match budget
                .within(steps, |budget| refute(self.problem, self.limits, seed, |sample| is_member[sample], budget))
            {
                Ending::Unknown => {}
                settled => return settled,
            }
        }
        Ending::Unknown
    }
}

/// How many uncovered samples could be slips.
fn few(samples: usize) -> usize {
    SLIPS + samples / SAMPLES_PER_SLIP
}

/// Short samples of common words first, since they leave the fewest choices.
fn easiest_first(problem: &Problem, samples: &[Sample]) -> Vec<Sample> {
    let uses = samples.iter().flat_map(|&sample| problem.phrases[sample].words()).counts_with_hasher(FxBuildHasher);
    let difficulty = |sample: Sample| {
        let phrase = problem.phrases[sample];
        (!phrase.is_full(), phrase.words().map(|word| 1_000 + 4_000 / uses[&word]).sum::<usize>())
    };
    samples.iter().copied().sorted_by_cached_key(|&sample| difficulty(sample)).collect()
}

/// Covers one more sample, if that can be done with no change to the choices for the others.
pub fn mend(problem: &Problem, limits: &Limits, solution: &mut Solution, sample: Sample, budget: &mut Budget) -> bool {
    if budget.charge(2 * problem.nodes(&[sample])).is_err() {
        return false;
    }
    let is_settled = |word| problem.is_definite(sample) && !problem.corpus.assigned(word).is_empty();
    let is_free =
        problem.phrases[sample].words().all(|word| problem.capacity(limits, word).is_none() || is_settled(word));
    let can_search = budget.left() > 0 && exact::fits(problem, limits, &[sample]);
    if (is_free || !can_search) && solution.add_plainly(problem, limits, sample) {
        return true;
    } else if !can_search {
        return false;
    }
    let steps = MENDING_STEPS + 20 * exact::size(problem, limits, &[sample]);
    let answer =
        budget.within(steps, |budget| Solver::new(problem, limits, &mut solution.lexicon, &[sample]).solve(budget));
    let Ok(Answer::Found(mut analyses)) = answer else { return false };
    analyses.pop().is_some_and(|(sample, analysis)| solution.add(problem, sample, analysis))
}
