//! Covers every sample or, failing that, leaves out few and says of each why.

use indexmap::IndexMap;
use itertools::Itertools;

use super::attempt::{Attempt, SMALL, Verdict, attempt, mend};
use super::problem::{Limits, Problem, Sample};
use super::refute::{Refutation, crowded_by, explain, refute};
use super::solution::Solution;
use crate::learn::greedy::rank;
use crate::learn::{Budget, LineId, Why};

pub struct Covering {
    pub solution: Solution,
    pub left_out: Vec<(Sample, Why)>,
}

pub fn cover(problem: &Problem, limits: &Limits, budget: &mut Budget) -> Covering {
    let all = problem.all();
    let (allowance, is_small) = (budget.left(), all.len() <= SMALL);
    let mut whole = Attempt::new(problem, limits, &all);
    // Some steps are held back, to make the most of a search that fails.
    let verdict = budget.within(allowance - allowance / 5, |budget| whole.decide(budget));
    if let Verdict::Found(solution) = verdict {
        return Covering { solution: *solution, left_out: Vec::new() };
    }
    let is_impossible = matches!(verdict, Verdict::Impossible(_));
    if !(is_small && is_impossible) && (is_impossible || 2 * whole.best.covered() < all.len()) {
        budget.within(budget.left() / 2, |budget| whole.cover_most(budget));
    }
    let mut solution = if limits.entries == Some(1) { whole.base } else { Solution::new(problem) };
    if !(is_small && is_impossible) {
        // Definite samples were weighed already under `rigid`, and other warnings may cite them.
        solution.is_refined = whole.best.is_refined;
        for (sample, analysis) in whole.best.analyses() {
            _ = solution.covers(sample) || solution.add(problem, sample, analysis.clone());
        }
    }
    let mut covering = Covering { solution, left_out: Vec::new() };
    // In a large corpus, a proof that does not come soon is unlikely to come at all.
    let steps = if is_small { budget.left() } else { allowance / 5 };
    let most = if is_small { u64::MAX } else { allowance / 100 };
    budget.within(steps, |budget| {
        let mut uncovered = all.into_iter().filter(|&sample| !covering.solution.covers(sample)).collect_vec();
        // While all may yet fit, how often a line is repeated must not steer the search.
        if is_impossible {
            sort_by_rank(problem, &mut uncovered);
        }
        covering.extend(problem, limits, uncovered, most, budget);
        covering.reconsider(problem, limits, most, budget);
    });
    covering
}

fn sort_by_rank(problem: &Problem, samples: &mut [Sample]) {
    samples.sort_by_cached_key(|&sample| rank(problem.corpus, problem.lines[sample][0]));
}

impl Covering {
    /// Takes samples in turn, spending at most `most` steps on each.
    fn extend(&mut self, problem: &Problem, limits: &Limits, samples: Vec<Sample>, most: u64, budget: &mut Budget) {
        for (index, &sample) in samples.iter().enumerate() {
            let share = (budget.left() / (samples.len() - index).div_ceil(2) as u64).min(budget.left() / 2).min(most);
            if let Err(why) = budget.within(share, |budget| self.admit(problem, limits, sample, budget)) {
                self.left_out.push((sample, why));
            }
        }
    }

    fn admit(&mut self, problem: &Problem, limits: &Limits, sample: Sample, budget: &mut Budget) -> Result<(), Why> {
        let solution = &mut self.solution;
        if let Some(why) = crowded_by(problem, limits, sample, |other| solution.covers(other), budget) {
            return Err(why);
        }
        if mend(problem, limits, solution, sample, budget) {
            return Ok(());
        }
        let answer = budget.within(budget.left() - budget.left() / 4, |budget| {
            if solution.covered() >= SMALL {
                return refute(problem, limits, sample, |other| solution.covers(other), budget);
            }
            let samples = solution.samples().into_iter().chain([sample]).sorted().collect_vec();
            match attempt(problem, limits, &samples, budget) {
                Verdict::Found(found) => Refutation::Found(found),
                Verdict::Impossible(core) => Refutation::Refuted(core),
                Verdict::Unknown => Refutation::Unknown,
            }
        });
        match answer {
            Refutation::Found(found) => *solution = *found,
            Refutation::Refuted(core) => return Err(explain(problem, limits, sample, core, budget)),
            Refutation::Unknown => return Err(Why::Undecided),
        }
        Ok(())
    }

    /// Where several left-out lines cite one kept sample, tries leaving that out instead.
    fn reconsider(&mut self, problem: &Problem, limits: &Limits, most: u64, budget: &mut Budget) {
        let lines =
            |covering: &Self| covering.left_out.iter().map(|&(sample, _)| problem.lines[sample].len()).sum::<usize>();
        let mut tried: Vec<LineId> =
            problem.settled.iter().flat_map(|left_out| left_out.why.lines()).copied().collect();
        let rounds = tried.len() + if self.solution.covered() <= SMALL { SMALL } else { 3 };
        while tried.len() < rounds && budget.left() > 0 {
            let mut citing: IndexMap<LineId, usize> = IndexMap::new();
            for (sample, why) in &self.left_out {
                why.lines().iter().for_each(|&line| *citing.entry(line).or_default() += problem.lines[*sample].len());
            }
            let suspects = citing
                .into_iter()
                .filter(|(line, _)| !tried.contains(line))
                .filter_map(|(line, count)| Some((count, line, problem.sample_at(line)?)));
            let suspects = suspects.filter(|&(count, _, sample)| count > problem.lines[sample].len());
            let Some((_, line, suspect)) = suspects.max_by_key(|&(count, line, _)| (count, rank(problem.corpus, line)))
            else {
                return;
            };
            tried.push(line);
            let (plaintiffs, left_out): (Vec<_>, Vec<_>) =
                self.left_out.iter().cloned().partition(|(_, why)| why.lines().contains(&line));
            let _ = budget.spend(problem.nodes(&self.solution.samples()));
            let mut other = Self { solution: self.solution.restricted(problem, |sample| sample != suspect), left_out };
            let mut plaintiffs = plaintiffs.into_iter().map(|(sample, _)| sample).collect_vec();
            sort_by_rank(problem, &mut plaintiffs);
            other.extend(problem, limits, plaintiffs, most, budget);
            other.extend(problem, limits, vec![suspect], most, budget);
            if lines(&other) < lines(self) {
                *self = other;
            }
        }
    }
}
