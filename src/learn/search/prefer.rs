//! Among the grammars that fit, the one that explains the samples best.

use itertools::Itertools;

use super::attempt::{attempt, mend};
use super::drafting::{by_words, description_length, has_few_words};
use super::problem::{Limits, Problem, Sample};
use super::simplest::simplify;
use super::solution::{Ending, Solution};
use super::stars::generated;
use crate::budget::Budget;
use crate::grammar::Grammar;
use crate::learn::tuning::{AMBIGUOUS_DRAFTING_STEPS, AS_WELL, DRAFTING_STEPS, RIGID_STEPS, SMALL};

/// Replaces the solution with a rigid one if that is found soon, as no grammar has fewer entries.
pub fn try_rigid(problem: &Problem, solution: &mut Solution, budget: &mut Budget) {
    let samples = solution.samples();
    let steps = RIGID_STEPS + 2 * problem.nodes(&samples);
    if let Ending::Found(found) = budget.within(steps, |budget| attempt(problem, &Limits::valued(1), &samples, budget))
    {
        *solution = *found;
    }
}

/// Replaces the solution with the best that is found for the same samples, and gives the grammars that
/// fit about as well.
pub fn prefer(problem: &Problem, solution: &mut Solution, limits: &Limits, budget: &mut Budget) -> Vec<Grammar> {
    let samples = solution.samples();
    if budget.is_cancelled() || samples.iter().all(|&sample| problem.is_forced(limits, sample)) {
        return Vec::new();
    }
    if limits.entries != Some(1)
        && limits.of_word.is_empty()
        && samples.iter().all(|&sample| problem.phrases[sample].is_full())
    {
        try_rigid(problem, solution, budget);
    }
    // The classes that set no one limit for all words want entries unified wherever they can be.
    let finish = |solution: &mut Solution, budget: &mut Budget| {
        if !solution.is_refined || limits.entries.is_none() {
            solution.merge_entries(problem, &limits.stars, budget);
        }
    };
    finish(solution, budget);
    // Drafts have no types that are instantiated anew at each use.
    if !problem.corpus.is_classical() {
        simplify(problem, solution, limits, budget);
        return Vec::new();
    }
    if samples.len() > SMALL && (solution.is_refined || !has_few_words(problem, &samples)) {
        return Vec::new();
    }
    let steps = if limits.entries == Some(1) { DRAFTING_STEPS } else { AMBIGUOUS_DRAFTING_STEPS };
    let drafted = budget.within(steps.min(budget.left() / 4), |budget| drafted(problem, limits, &samples, budget));
    let mut ranked = Vec::new();
    for mut rival in drafted.into_iter().chain([solution.clone()]) {
        finish(&mut rival, budget);
        let grammar = rival.grammar(problem);
        let (stars, length) = (generated(problem.corpus, &grammar).len(), description_length(&rival, &grammar, budget));
        ranked.push((stars, length, grammar, rival));
    }
    let mut ranked = ranked.into_iter().sorted_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let (fewest, least, _, best) = ranked.next().expect("the solution itself takes part");
    *solution = best;
    ranked.filter(|&(stars, length, ..)| stars == fewest && length < least + AS_WELL).map(|it| it.2).collect()
}

/// Solutions for all of a few samples, the likeliest first.
pub fn drafted(problem: &Problem, limits: &Limits, samples: &[Sample], budget: &mut Budget) -> Vec<Solution> {
    // Some steps are held back for the samples that are too long to draft from.
    let mut solutions =
        budget.within(budget.left() - budget.left() / 8, |budget| by_words(problem, limits, samples, 0, budget));
    solutions.retain_mut(|solution| {
        samples.iter().all(|&sample| solution.covers(sample) || mend(problem, limits, solution, sample, budget))
    });
    solutions
}
