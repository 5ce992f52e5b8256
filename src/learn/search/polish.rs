//! Among the grammars that fit, one with few and small types.

use super::attempt::{Attempt, Verdict, attempt};
use super::problem::{Limits, Problem};
use super::sampler::Sampler;
use super::solution::Solution;
use crate::learn::Budget;

/// The steps that go into finding other solutions to choose from, and the most that are compared.
const STEPS: u64 = 150_000;
const RIVALS: usize = 16;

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
        if let Verdict::Found(found) =
            budget.within(STEPS + 2 * nodes, |budget| attempt(problem, &rigid, &samples, budget))
        {
            *solution = *found;
        }
    }
    if !solution.is_refined || limits.entries.is_none() {
        solution.merge_entries(problem, &limits.stars, budget);
    }
    // Then no rival could be paid for, or none would be taken.
    if 10 * nodes > STEPS || solution.is_refined {
        return;
    }
    let (mut least, base) = (cost(problem, solution), Attempt::new(problem, limits, &samples).base);
    let mut sampler = Sampler::new(problem, limits, &samples);
    budget.within(STEPS, |budget| {
        for _ in 0..RIVALS {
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
