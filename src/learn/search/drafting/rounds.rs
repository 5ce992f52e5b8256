//! Whole tries at a corpus: by its words or by their classes, and which of several tries to keep.

use itertools::Itertools;

use super::classes::classify;
use super::cost::description_length;
use super::course::{Course, Grouping};
use super::revise::{Effort, Reviser};
use crate::budget::Budget;
use crate::grammar::WordId;
use crate::learn::search::problem::{Limits, Problem, Sample};
use crate::learn::search::sampler::{can_draw, complete};
use crate::learn::search::solution::Solution;
use crate::learn::tuning::{
    AGREEMENT, BEAM_WIDTH, COMPARED_ROUNDS, DRAFTING_STEPS_A_NODE, FEW_SAMPLES, FEW_WORDS, FINALISTS, MOST_MISSED,
    MOST_ROUNDS, MOST_SENSES, SMALL,
};

/// How many times as much effort a round gets as the first.
fn growth(round: usize) -> usize {
    1 << (round / COMPARED_ROUNDS).min(3)
}

pub fn has_few_words(problem: &Problem, samples: &[Sample]) -> bool {
    let words = samples.iter().flat_map(|&sample| problem.phrases[sample].words());
    samples.len() <= FEW_SAMPLES && words.unique().count() <= FEW_WORDS
}

/// Solutions for most or all of a few samples, the likeliest first.
pub fn by_words(
    problem: &Problem,
    limits: &Limits,
    samples: &[Sample],
    round: usize,
    budget: &mut Budget,
) -> Vec<Solution> {
    let Some(course) = Course::new(problem, limits, samples, None) else { return Vec::new() };
    let effort = Effort { width: 2 * BEAM_WIDTH * growth(round), readings: 2 };
    let mut reviser = Reviser::new(&course, round as u64);
    let drafts = reviser.run(effort, budget);
    let count = if samples.len() <= SMALL { FINALISTS } else { 1 };
    let _ = budget.spend(10 * count.min(drafts.len()) as u64 * problem.nodes(samples));
    drafts.iter().take(count).map(|draft| course.solution(draft)).collect()
}

pub struct Drafter<'a> {
    problem: &'a Problem<'a>,
    limits: &'a Limits,
    samples: Vec<Sample>,
    rounds: usize,
    /// Samples that the best round so far leaves uncovered, each with the word that is likely to blame.
    missed: Vec<(Sample, WordId)>,
}

impl<'a> Drafter<'a> {
    pub fn new(problem: &'a Problem<'a>, limits: &'a Limits, samples: &[Sample]) -> Self {
        let samples = samples.iter().copied().filter(|&sample| can_draw(problem.phrases[sample])).collect();
        Self { problem, limits, samples, rounds: 0, missed: Vec::new() }
    }

    /// The best of a few more rounds: it covers the most, and then has the shortest description.
    pub fn run(&mut self, budget: &mut Budget) -> Option<Solution> {
        let steps = DRAFTING_STEPS_A_NODE * growth(self.rounds) as u64 * self.problem.nodes(&self.samples);
        budget.within(steps, |budget| self.best_round(budget))
    }

    fn best_round(&mut self, budget: &mut Budget) -> Option<Solution> {
        let (start, allowance) = (budget.spent(), budget.left());
        let mut best: Option<(f64, Solution)> = None;
        for round in 1..=MOST_ROUNDS {
            let Some(mut solution) = budget.within(budget.left() / 2, |budget| self.round(budget)) else { break };
            let grammar = solution.grammar(self.problem);
            let length = description_length(&solution, &grammar, budget);
            let agrees = best.as_ref().is_some_and(|(least, _)| (least - length).abs() < AGREEMENT);
            if best.as_ref().is_none_or(|(least, best)| (solution.covered(), -length) > (best.covered(), -least)) {
                self.note_missed(&solution);
                best = Some((length, solution));
            }
            let (covered, spent) = (best.as_ref().map_or(0, |(_, best)| best.covered()), budget.spent() - start);
            let is_enough = match covered == self.samples.len() {
                true => agrees || round >= COMPARED_ROUNDS || spent > allowance / 4,
                false => spent > allowance / 3 || (round > 1 && 2 * covered < self.samples.len()),
            };
            if is_enough {
                break;
            }
        }
        best.map(|(_, solution)| solution)
    }

    fn round(&mut self, budget: &mut Budget) -> Option<Solution> {
        self.rounds += 1;
        let (problem, limits, samples, round) = (self.problem, self.limits, &self.samples, self.rounds - 1);
        let draft = budget.within(budget.left() / 2, |budget| {
            if has_few_words(problem, samples) && round.is_multiple_of(2) {
                by_words(problem, limits, samples, round, budget).into_iter().next()
            } else {
                self.by_classes(round, budget)
            }
        })?;
        Some(complete(problem, limits, samples, &draft, round as u64, budget))
    }

    fn by_classes(&self, round: usize, budget: &mut Budget) -> Option<Solution> {
        let (problem, limits, samples) = (self.problem, self.limits, &self.samples);
        let senses = limits.entries.unwrap_or(MOST_SENSES).min(MOST_SENSES);
        let phrases = samples.iter().map(|&sample| problem.phrases[sample]);
        let classes = classify(phrases, senses, round, budget).ok()?;
        let course = Course::new(problem, limits, samples, Some(Grouping { classes: &classes, missed: &self.missed }))?;
        let effort = Effort { width: BEAM_WIDTH * growth(round), readings: 3 };
        let drafts = Reviser::new(&course, round as u64).run(effort, budget);
        let _ = budget.spend(10 * problem.nodes(samples));
        drafts.first().map(|draft| course.solution(draft))
    }

    /// Blames each uncovered sample on the word that has the largest share of its samples uncovered.
    fn note_missed(&mut self, solution: &Solution) {
        let words = |sample: &Sample| self.problem.phrases[*sample].words();
        let uncovered = self.samples.iter().copied().filter(|&sample| !solution.covers(sample)).collect_vec();
        let (all, failed) = (self.samples.iter().flat_map(words).counts(), uncovered.iter().flat_map(words).counts());
        let share = |word: &WordId| failed[word] as f64 / all[word] as f64;
        let shortest_first = uncovered.iter().sorted_by_key(|sample| words(sample).count());
        let blamed = shortest_first
            .filter_map(|sample| Some((*sample, words(sample).max_by(|a, b| share(a).total_cmp(&share(b)))?)));
        self.missed = blamed.take(MOST_MISSED).collect();
    }
}
