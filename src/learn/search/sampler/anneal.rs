//! One run of the sampler: where it starts, and when categories are split and joined.

use super::join::{Need, join};
use super::moves::Mover;
use super::split::split;
use super::state::State;
use crate::budget::{Budget, Exhausted};
use crate::learn::search::problem::{Limits, Problem, Sample};
use crate::learn::search::restarts::luby;
use crate::learn::search::solution::Solution;
use crate::learn::tuning::{EVIDENT, FIRST_STAGE, STAGE_GROWTH, UNLIMITED_STEPS, USES_TO_SPLIT};
use crate::random::Random;

pub struct Sampler<'a> {
    problem: &'a Problem<'a>,
    limits: &'a Limits,
    samples: &'a [Sample],
    runs: u64,
    finishes_every_run: bool,
}

impl<'a> Sampler<'a> {
    pub fn new(problem: &'a Problem<'a>, limits: &'a Limits, samples: &'a [Sample]) -> Self {
        Self { problem, limits, samples, runs: 0, finishes_every_run: false }
    }

    /// From now on, a run goes on to all the samples even if it fails on the first few.
    pub fn finish_every_run(&mut self) {
        self.finishes_every_run = true;
    }

    /// One run from `base`, which covers some of the samples, until all are covered, or it stalls, or
    /// the steps run out. Each run has a seed of its own.
    pub fn run(&mut self, base: &Solution, budget: &mut Budget) -> Solution {
        // It gives each entry one ground type, which a schema or a type with features lacks.
        if !self.problem.corpus.is_classical() {
            let _ = budget.spend(200 + self.problem.nodes(self.samples));
            return base.clone();
        }
        let number = self.runs;
        self.runs += 1;
        let is_limited = self.limits.entries.is_some() || !self.limits.of_word.is_empty();
        let state = State::new(self.problem, self.limits, self.samples, base, number.is_multiple_of(2));
        let mut rng = Random::with_seed(number);
        let mut run = Run {
            can_split: state.use_words.len() >= USES_TO_SPLIT,
            evident: EVIDENT + if number == 0 { 0.0 } else { 0.3 * rng.fraction() - 0.1 },
            slips: (is_limited && !self.finishes_every_run).then_some(1 + number as usize),
            mover: Mover::new(rng, 3 * luby(number / 4)),
            state,
            best: None,
        };
        // Running out of steps leaves a state that is as good an answer as any.
        let _ = budget
            .within(if is_limited { u64::MAX } else { UNLIMITED_STEPS }, |budget| run.improve(number % 4 != 3, budget));
        let _ = budget.spend(200 + 2 * run.state.use_words.len() as u64 + self.problem.corpus.word_count() as u64 / 16);
        run.best.filter(|best| best.faults() < run.state.faults()).unwrap_or(run.state).solution(budget)
    }
}

struct Run<'a> {
    state: State<'a>,
    /// The state with the fewest faults before a step that might not pay.
    best: Option<State<'a>>,
    mover: Mover,
    can_split: bool,
    /// The faults a thousand samples that a stage may have. Later runs allow for more typos.
    slips: Option<usize>,
    evident: f64,
}

impl Run<'_> {
    fn improve(&mut self, may_start_flat: bool, budget: &mut Budget) -> Result<(), Exhausted> {
        let start = budget.spent();
        // Full structures show who supplies what to whom before any type is known. So the categories can
        // be found first, with an atom for every argument, and which of them are functors afterwards.
        let plain: Vec<usize> = self.state.unplaced_samples().filter(|&sample| self.state.is_plain(sample)).collect();
        let starts_flat = may_start_flat && self.can_split && 2 * plain.len() > self.state.samples.len();
        if starts_flat {
            for sample in plain {
                self.state.place_flat(sample);
            }
            self.split(budget)?;
            self.mover.sweep(&mut self.state, budget)?;
            self.recategorise(budget)?;
        }
        if !self.place_in_stages(budget)? {
            return Ok(());
        }
        self.mover.sweep(&mut self.state, budget)?;
        self.mover.settle(&mut self.state, budget)?;
        // Past this point a fresh start is the better use of many more steps.
        let steps = (budget.spent() - start) * if starts_flat { 4 } else { 2 };
        budget.within(steps, |budget| self.revise(!starts_flat, budget))
    }

    /// Tells categories apart if that is still to do, and then joins them until no word has too many types.
    fn revise(&mut self, is_unsplit: bool, budget: &mut Budget) -> Result<(), Exhausted> {
        if self.can_split && is_unsplit {
            self.remember(budget)?;
            self.recategorise(budget)?;
            self.mover.sweep(&mut self.state, budget)?;
            self.mover.settle(&mut self.state, budget)?;
        }
        while self.state.excess > 0 {
            self.remember(budget)?;
            if !(self.join(Need::Evident(self.evident), budget)? || self.join(Need::Relieving, budget)?) {
                break;
            }
            self.mover.settle(&mut self.state, budget)?;
        }
        Ok(())
    }

    /// Draws the unplaced samples, those of short and common words first. A wrong start is cheap to
    /// drop while they are few and hard to mend later, so it says `false` if a stage fails.
    fn place_in_stages(&mut self, budget: &mut Budget) -> Result<bool, Exhausted> {
        let state = &mut self.state;
        let rarity =
            |sample| state.uses(sample).map(|at| (state.word(at).samples.len() as f64).sqrt().recip()).sum::<f64>();
        let mut order: Vec<(f64, usize)> = state
            .unplaced_samples()
            .map(|sample| (rarity(sample) * (1.0 + self.mover.rng.fraction()), sample))
            .collect();
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut done = 0;
        while done < order.len() {
            let end = (done * STAGE_GROWTH).max(FIRST_STAGE).min(order.len());
            order[done..end].sort_by_key(|&(_, sample)| state.uses(sample).len());
            order[done..end].iter().try_for_each(|&(_, sample)| self.mover.redraw(state, sample, budget))?;
            done = end;
            if let Some(slips) = self.slips.filter(|_| done < order.len()) {
                self.mover.sweep(state, budget)?;
                self.mover.settle(state, budget)?;
                if state.faults() - (order.len() - done) > 1 + slips * done / 1_000 {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn remember(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        if self.best.as_ref().is_none_or(|best| self.state.faults() < best.faults()) {
            self.best = Some(self.state.clone());
        }
        budget.spend(self.state.use_words.len() as u64 / 4)
    }

    fn recategorise(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        self.split(budget)?;
        while self.join(Need::Evident(self.evident), budget)? {}
        Ok(())
    }

    fn split(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        self.mover.forget_menu();
        split(&mut self.state, &mut self.mover.rng, budget)
    }

    fn join(&mut self, need: Need, budget: &mut Budget) -> Result<bool, Exhausted> {
        budget.spend((self.state.use_words.len() + 20 * self.state.entry_count) as u64)?;
        self.mover.forget_menu();
        Ok(join(&mut self.state, need))
    }
}
