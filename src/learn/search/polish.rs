//! Among the grammars that fit, one with few and small types.

use super::attempt::{Attempt, attempt};
use super::problem::{Limits, Problem};
use super::sampler::Sampler;
use super::simplest::simplest;
use super::solution::{Ending, Solution};
use crate::budget::Budget;
use crate::learn::tuning::{POLISHING_STEPS, RIVAL_SOLUTIONS};

/// The number of entries, and then of the atoms in them.
fn cost(problem: &Problem, solution: &mut Solution) -> (usize, u64) {
    let grammar = solution.grammar(problem);
    (grammar.assignments().count(), grammar.size())
}

/// Replaces the solution with a better one for the same samples, if one is found soon.
pub fn polish(problem: &Problem, solution: &mut Solution, limits: &Limits, budget: &mut Budget) {
    let samples = solution.samples();
    let nodes = problem.nodes(&samples);
    if limits.entries != Some(1) {
        // No grammar has fewer entries than a rigid one.
        let rigid = Limits { entries: Some(1), ..limits.clone() };
        if let Ending::Found(found) =
            budget.within(POLISHING_STEPS + 2 * nodes, |budget| attempt(problem, &rigid, &samples, budget))
        {
            *solution = *found;
        }
    }
    if !solution.is_refined || limits.entries.is_none() {
        solution.merge_entries(problem, &limits.stars, budget);
    }
    // Then no rival could be paid for, or none would be taken.
    if 10 * nodes > POLISHING_STEPS || solution.is_refined {
        return;
    }
    if !problem.corpus.is_classical() {
        let cost = |solution: &mut Solution| cost(problem, solution);
        let rival = budget.within(RIVAL_SOLUTIONS as u64 * POLISHING_STEPS, |budget| {
            simplest(problem, limits, &samples, cost, budget)
        });
        if let Some(mut rival) = rival
            && cost(&mut rival) < cost(solution)
        {
            *solution = rival;
        }
        return;
    }
    let (mut least, base) = (cost(problem, solution), Attempt::new(problem, limits, &samples).base);
    let mut sampler = Sampler::new(problem, limits, &samples);
    budget.within(POLISHING_STEPS, |budget| {
        for _ in 0..RIVAL_SOLUTIONS {
            let mut rival = sampler.run(&base, budget);
            if budget.spend(10 * nodes).is_err() {
                break;
            }
            if rival.covered() == samples.len()
                && rival.lexicon.first_generated(problem.corpus, &limits.stars).is_none()
            {
                rival.merge_entries(problem, &limits.stars, budget);
                let cost = cost(problem, &mut rival);
                if cost < least {
                    (least, *solution) = (cost, rival);
                }
            }
        }
    });
}
