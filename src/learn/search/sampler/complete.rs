//! From a draft for most of the samples to a solution for all, with as few new types as may be.

use super::moves::Mover;
use super::state::State;
use crate::budget::{Budget, Exhausted};
use crate::learn::search::problem::{Limits, Problem, Sample};
use crate::learn::search::solution::Solution;
use crate::learn::tuning::{COMPLETING_PATIENCE, COMPLETING_SWEEPS};
use crate::random::Random;

/// Fits the other samples to the draft, and brings its words within their limits.
pub fn complete(
    problem: &Problem,
    limits: &Limits,
    samples: &[Sample],
    draft: &Solution,
    seed: u64,
    budget: &mut Budget,
) -> Solution {
    let mut state = State::new(problem, limits, samples, draft, true);
    state.is_refined = true;
    // Running out of steps leaves a state that is as good an answer as any.
    let _ = improve(&mut state, Mover::new(Random::with_seed(seed), COMPLETING_PATIENCE), budget);
    let _ = budget.spend(2 * state.use_words.len() as u64);
    state.solution(budget)
}

fn improve(state: &mut State, mut mover: Mover, budget: &mut Budget) -> Result<(), Exhausted> {
    mover.is_conservative = true;
    let mut unplaced: Vec<usize> = state.unplaced_samples().collect();
    unplaced.sort_by_key(|&sample| state.uses(sample).len());
    for sample in unplaced {
        mover.redraw(state, sample, budget)?;
    }
    for _ in 0..COMPLETING_SWEEPS {
        mover.sweep(state, budget)?;
    }
    mover.settle(state, budget)?;
    mover.is_conservative = false;
    mover.settle(state, budget)?;
    mover.is_conservative = true;
    mover.drop_rare_types(state, budget)
}
