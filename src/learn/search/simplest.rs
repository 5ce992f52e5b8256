//! Small types for a corpus with schemata or features, where the solver's first answer can be a strange one.

use itertools::Itertools;

use super::exact::{self, Answer, Solver};
use super::problem::{Limits, Problem, Sample};
use super::solution::Solution;
use crate::budget::Budget;
use crate::learn::tuning::{SIMPLIFIED_NODES, SIMPLIFYING_STEPS, SIMPLIFYING_STEPS_EACH};

/// Replaces the solution with one of fewer or smaller types for the same samples, if one is found soon.
pub fn simplify(problem: &Problem, solution: &mut Solution, limits: &Limits, budget: &mut Budget) {
    let samples = solution.samples();
    if problem.nodes(&samples) <= SIMPLIFIED_NODES
        && let Some(mut rival) = budget.within(SIMPLIFYING_STEPS, |budget| simplest(problem, limits, &samples, budget))
        && cost(problem, &mut rival) < cost(problem, solution)
    {
        *solution = rival;
    }
}

/// The number of entries, and then of the atoms in them.
fn cost(problem: &Problem, solution: &mut Solution) -> (usize, u64) {
    let grammar = solution.grammar(problem);
    (grammar.assignments().count(), grammar.size())
}

/// Covers the samples one by one, the shortest first, each with the analysis that makes the grammar cheapest.
/// `None` if an early choice leaves a later sample none.
fn simplest(problem: &Problem, limits: &Limits, samples: &[Sample], budget: &mut Budget) -> Option<Solution> {
    let turn = |&sample: &Sample| (!problem.is_forced(limits, sample), problem.phrases[sample].words().count());
    let mut solution = Solution::new(problem);
    for sample in samples.iter().copied().sorted_by_key(turn) {
        if problem.is_forced(limits, sample) {
            solution.add_plainly(problem, limits, sample).then_some(())?;
            continue;
        }
        exact::fits(problem, limits, &[sample]).then_some(())?;
        let mut solver = Solver::new(problem, limits, solution.lexicon.clone(), &[sample]);
        let steps = solution.lexicon.cost_of_checking(problem.corpus, &[]) + problem.nodes(&[sample]);
        let mut best: Option<((usize, u64), Solution)> = None;
        budget.within(SIMPLIFYING_STEPS_EACH, |budget| {
            while let Ok(Answer::Found(analyses)) = solver.solve(budget) {
                let mut rival = solution.clone();
                for (sample, analysis) in analyses {
                    rival.add(problem, sample, analysis);
                }
                rival.merge_entries(problem, &limits.stars, budget);
                let cost = cost(problem, &mut rival);
                if rival.covers(sample) && best.as_ref().is_none_or(|(least, _)| cost < *least) {
                    best = Some((cost, rival));
                }
                if budget.spend(steps).is_err() || !solver.rule_out_answer() {
                    break;
                }
            }
        });
        solution = best?.1;
    }
    Some(solution)
}
