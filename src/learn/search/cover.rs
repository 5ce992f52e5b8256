//! Covers every sample or, failing that, leaves out few and says of each why.

use itertools::Itertools;

use super::attempt::{Attempt, attempt, mend};
use super::counted::cover_typed;
use super::problem::{Limits, Problem, Sample};
use super::refute::{crowded_by, explain, refute};
use super::solution::{Ending, Solution};
use crate::budget::Budget;
use crate::corpus::LineId;
use crate::learn::blame::{Retrial, Retried, reconsider};
use crate::learn::outcome::Why;
use crate::learn::tuning::{CULPRITS_IN_A_LARGE_SEARCH, SMALL};

pub struct Covering {
    pub solution: Solution,
    pub left_out: Vec<(Sample, Why)>,
}

pub fn cover(problem: &Problem, limits: &Limits, budget: &mut Budget) -> Covering {
    let all = problem.all();
    let (allowance, is_small) = (budget.left(), all.len() <= SMALL);
    let mut whole = Attempt::new(problem, limits, &all, budget);
    // Some steps are held back, to make the most of a search that fails.
    let verdict = budget.within(allowance - allowance / 5, |budget| whole.decide(budget));
    if let Ending::Found(solution) = verdict {
        return Covering { solution: *solution, left_out: Vec::new() };
    }
    let is_impossible = matches!(verdict, Ending::Impossible(_));
    // In a large corpus, a proof that does not come soon is unlikely to come at all.
    let steps = |budget: &Budget| if is_small { budget.left() } else { allowance / 5 };
    let most = if is_small { u64::MAX } else { allowance / 100 };
    let typed = all.iter().filter(|&&sample| problem.demands.types(sample).is_some()).count();
    // Under `rigid`, the typed samples were weighed already.
    if let Some(k @ 2..) = limits.entries
        && is_impossible
        && typed > SMALL.max(all.len() / 2)
    {
        let (mut covering, mut rest) = cover_typed(problem, k, budget);
        sort_by_rank(problem, &mut rest);
        budget.within(steps(budget), |budget| covering.extend(problem, limits, rest, most, budget));
        return covering;
    }
    if !(is_small && is_impossible) && (is_impossible || 2 * whole.best.covered() < all.len()) {
        budget.within(budget.left() / 2, |budget| whole.cover_most(budget));
    }
    let mut solution = if is_small && is_impossible { Solution::new(problem) } else { whole.best };
    if limits.entries == Some(1) {
        // Definite samples were weighed already under `rigid`, and other warnings may cite them.
        let best = std::mem::replace(&mut solution, whole.base);
        solution.is_refined = best.is_refined;
        for (sample, analysis) in best.analyses() {
            if !solution.covers(sample) && budget.charge(2 * problem.nodes(&[sample])).is_ok() {
                solution.add(problem, sample, analysis.clone());
            }
        }
    }
    let mut covering = Covering { solution, left_out: Vec::new() };
    budget.within(steps(budget), |budget| {
        let mut uncovered = all.into_iter().filter(|&sample| !covering.solution.covers(sample)).collect_vec();
        // While all may yet fit, how often a line is repeated must not steer the search.
        if is_impossible && !budget.is_cancelled() {
            sort_by_rank(problem, &mut uncovered);
        }
        covering.extend(problem, limits, uncovered, most, budget);
        if budget.left() == 0 {
            return;
        }
        let tries = if covering.solution.covered() <= SMALL { SMALL } else { CULPRITS_IN_A_LARGE_SEARCH };
        let mut retrial = Recovering { problem, limits, covering: &mut covering, most, budget };
        reconsider(problem.corpus, &problem.ranks, &mut retrial, tries);
    });
    covering
}

pub fn sort_by_rank(problem: &Problem, samples: &mut [Sample]) {
    samples.sort_by_cached_key(|&sample| problem.ranks.of(problem.corpus, problem.lines[sample][0]));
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
        budget.charge(4 * problem.nodes(&[sample])).map_err(|_| Why::Undecided)?;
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
            attempt(problem, limits, &solution.samples().into_iter().chain([sample]).sorted().collect_vec(), budget)
        });
        match answer {
            Ending::Found(found) => *solution = *found,
            Ending::Impossible(core) => return Err(explain(problem, limits, sample, core, budget)),
            Ending::Unknown => return Err(Why::Undecided),
        }
        Ok(())
    }

    fn lines_left_out(&self, problem: &Problem) -> usize {
        self.left_out.iter().map(|&(sample, _)| problem.lines[sample].len()).sum()
    }
}

/// Tries other coverings in place of one, by searching again for the samples that cite a culprit.
struct Recovering<'a> {
    problem: &'a Problem<'a>,
    limits: &'a Limits,
    covering: &'a mut Covering,
    /// The steps for each sample.
    most: u64,
    budget: &'a mut Budget,
}

impl Retrial for Recovering<'_> {
    fn complaints(&mut self) -> Vec<(LineId, Vec<LineId>)> {
        let of_lines = |(sample, why): &(Sample, Why)| {
            self.problem.lines[*sample].iter().map(|&line| (line, why.lines().to_vec())).collect_vec()
        };
        self.covering.left_out.iter().flat_map(of_lines).collect()
    }

    fn copies(&self, culprit: LineId) -> Option<usize> {
        // A line that a settled warning cites must stay.
        let is_needed = self.problem.settled.iter().any(|left_out| left_out.why.lines().contains(&culprit));
        self.problem.sample_at(culprit).filter(|_| !is_needed).map(|sample| self.problem.lines[sample].len())
    }

    fn retry(&mut self, line: LineId, _: Vec<LineId>) -> Retried {
        let Self { problem, limits, covering, most, budget } = self;
        let Some(culprit) = problem.sample_at(line).filter(|_| budget.left() > 0) else { return Retried::NotAtAll };
        let (plaintiffs, left_out): (Vec<_>, Vec<_>) =
            covering.left_out.iter().cloned().partition(|(_, why)| why.lines().contains(&line));
        let mut plaintiffs = plaintiffs.into_iter().map(|(sample, _)| sample).collect_vec();
        sort_by_rank(problem, &mut plaintiffs);
        let _ = budget.spend(problem.nodes(&covering.solution.samples()));
        let mut other =
            Covering { solution: covering.solution.restricted(problem, |sample| sample != culprit), left_out };
        other.extend(problem, limits, plaintiffs, *most, budget);
        other.extend(problem, limits, vec![culprit], *most, budget);
        if other.lines_left_out(problem) >= covering.lines_left_out(problem) {
            return Retried::InVain;
        }
        **covering = other;
        Retried::ForTheBetter
    }
}
