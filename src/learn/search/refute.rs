//! Proofs that samples cannot be covered together, and the few lines that such a proof needs.

use std::collections::VecDeque;
use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::exact::{self, Answer, Solver};
use super::problem::{Limits, Problem, Sample};
use super::solution::Solution;
use crate::grammar::{TypeId, Types, WordId};
use crate::learn::lexicon::Lexicon;
use crate::learn::{Budget, Crowding, Line, LineId, Why};

pub enum Refutation {
    Refuted(Vec<Sample>),
    /// The neighbours turned out to be all the samples, and this covers them.
    Found(Box<Solution>),
    Unknown,
}

/// What it may cost to find out whether one line of a proof is spare.
const SHRINKING_STEPS: u64 = 2_000_000;

/// Samples that ask more types of one word than it may have.
pub fn crowded_word(problem: &Problem, limits: &Limits, samples: &[Sample]) -> Option<Vec<Sample>> {
    let is_member = problem.membership(samples);
    let mut words = samples.iter().flat_map(|&sample| problem.phrases[sample].words()).unique();
    let demands = words.find_map(|word| crowding(problem, limits, word, |sample| is_member[sample], None))?;
    Some(demands.into_iter().map(|(_, sample)| sample).unique().collect())
}

/// One more demand on the word than it may have entries, each excluding the others.
fn crowding(
    problem: &Problem,
    limits: &Limits,
    word: WordId,
    counts: impl Fn(Sample) -> bool,
    first: Option<Sample>,
) -> Option<Vec<(TypeId, Sample)>> {
    let capacity =
        problem.capacity(limits, word).filter(|&capacity| problem.demands.samples(word).count() > capacity)?;
    let mut demands = problem.demands.exclusive(word, counts, first);
    demands.truncate(capacity + 1);
    (demands.len() > capacity).then_some(demands)
}

/// Why `sample` cannot join those that `is_kept` lets through, if a word of it has too many demands.
pub fn crowded_by(
    problem: &Problem,
    limits: &Limits,
    sample: Sample,
    is_kept: impl Fn(Sample) -> bool,
    budget: &mut Budget,
) -> Option<Why> {
    let open_words = problem.phrases[sample].words().filter(|&word| problem.corpus.assigned(word).is_empty());
    let crowded = open_words.filter_map(|word| Some((word, crowding(problem, limits, word, &is_kept, Some(sample))?)));
    let (word, demands) =
        crowded.min_by_key(|(_, demands)| demands.iter().map(|&(_, sample)| sample).unique().count())?;
    let mut types = Types::default();
    let copies = types.import(&problem.demands.table.types, demands.iter().map(|&(demand, _)| demand));
    let crowding = Crowding { word, types, demands: demands.iter().map(|(demand, _)| copies[demand]).collect() };
    let core = demands.iter().map(|&(_, sample)| sample).unique().collect_vec();
    let why = explain(problem, limits, sample, core.clone(), budget);
    // A sample may fail with fewer lines for another reason, which is then the one to give.
    let is_the_cause =
        why.lines().len() + 1 == core.len() && why.lines().iter().all(|&line| problem.corpus.sample(line).is_some());
    Some(Why::Impossible { lines: why.lines().to_vec(), crowding: is_the_cause.then(|| Arc::new(crowding)) })
}

/// Tries to refute ever more of the neighbours of `seed` that `is_member` lets through.
pub fn refute(
    problem: &Problem,
    limits: &Limits,
    seed: Sample,
    is_member: impl Fn(Sample) -> bool,
    budget: &mut Budget,
) -> Refutation {
    for size in (0..).map(|round| 8 << (3 * round / 2)) {
        let samples = neighbours(problem, limits, seed, &is_member, size);
        if budget.spend(10 * samples.len() as u64).is_err() || !exact::fits(problem, limits, &samples) {
            break;
        }
        match Solver::new(problem, limits, Lexicon::default(), &samples).solve(budget) {
            Ok(Answer::Impossible(core)) => return Refutation::Refuted(core),
            Ok(Answer::Found(analyses)) if samples.len() < size => {
                return Refutation::Found(Solution::of(problem, analyses).into());
            }
            Ok(Answer::Found(_)) => {}
            Err(_) => break,
        }
    }
    Refutation::Unknown
}

/// Up to `size` samples near `seed`. Each word offers its shortest samples, of each demand in turn.
fn neighbours(
    problem: &Problem,
    limits: &Limits,
    seed: Sample,
    is_member: impl Fn(Sample) -> bool,
    size: usize,
) -> Vec<Sample> {
    let mut found = IndexSet::from([seed]);
    let (mut turns, mut met, mut explored) = (VecDeque::new(), FxHashSet::default(), 0);
    while found.len() < size {
        // Words already met get a few turns each before new ones dilute them.
        if turns.front().is_none_or(|&(_, depth)| depth > 1) {
            let words = found.iter().skip(explored).flat_map(|&sample| problem.phrases[sample].words());
            turns.extend(
                words
                    .filter(|&word| problem.capacity(limits, word).is_some() && met.insert(word))
                    .map(|word| (word, 1)),
            );
            explored = found.len();
        }
        let Some((word, depth)) = turns.pop_front() else { break };
        let before = found.len();
        for samples in problem.demands.samples(word) {
            let fresh = samples
                .iter()
                .map(|&sample| sample as Sample)
                .filter(|&sample| is_member(sample) && !found.contains(&sample));
            found.extend(fresh.take(depth).collect_vec());
        }
        turns.extend((found.len() > before).then_some((word, 2 * depth)));
    }
    // Samples may also share a written variable.
    let rest = (0..problem.phrases.len()).filter(|&sample| is_member(sample) && !found.contains(&sample));
    let rest = rest.take(size.saturating_sub(found.len())).collect_vec();
    found.into_iter().chain(rest).take(size).collect()
}

/// The samples that suffice for a refutation of `samples`, if one is found in time.
fn core_of(problem: &Problem, limits: &Limits, samples: &[Sample], budget: &mut Budget) -> Option<Vec<Sample>> {
    let steps = SHRINKING_STEPS.min(budget.left() / 2);
    match budget.within(steps, |budget| Solver::new(problem, limits, Lexicon::default(), samples).solve(budget)) {
        Ok(Answer::Impossible(core)) => Some(core),
        _ => None,
    }
}

/// Drops from a refuted set each sample that can be shown to be spare, but for `needed`.
pub fn shrink(
    problem: &Problem,
    limits: &Limits,
    mut core: Vec<Sample>,
    needed: Option<Sample>,
    budget: &mut Budget,
) -> Vec<Sample> {
    let mut settled: FxHashSet<Sample> = needed.into_iter().collect();
    let mut chunk = (core.len() / 2).max(1);
    while budget.left() > 0 {
        // The longest and latest go first. Large sets are thinned in chunks before single samples are tried.
        core.sort_by_key(|&sample| (Some(sample) != needed, problem.phrases[sample].nodes().len(), sample));
        let dropped = core.iter().copied().rev().filter(|sample| !settled.contains(sample)).take(chunk).collect_vec();
        if dropped.is_empty() && chunk == 1 {
            break;
        } else if dropped.is_empty() {
            (chunk, settled) = (chunk.min(core.len()).div_ceil(2), needed.into_iter().collect());
            continue;
        }
        let rest = core.iter().copied().filter(|sample| !dropped.contains(sample)).collect_vec();
        match core_of(problem, limits, &rest, budget) {
            Some(smaller) => core = smaller,
            None => settled.extend(dropped),
        }
    }
    core
}

/// Why `sample` is left out, given a refuted set that holds it.
pub fn explain(problem: &Problem, limits: &Limits, sample: Sample, core: Vec<Sample>, budget: &mut Budget) -> Why {
    let corpus = problem.corpus;
    let core = shrink(problem, limits, core, Some(sample), budget);
    let words: IndexSet<WordId> = core.iter().flat_map(|&sample| problem.phrases[sample].words()).collect();
    let mut assignments: Vec<LineId> =
        words.iter().flat_map(|&word| corpus.assigned(word).iter().map(|&(_, line)| line)).unique().collect();
    let mut limits = limits.clone();
    for line in assignments.clone() {
        // Losing its several entries must not hold a word more tightly than they did.
        let several =
            corpus[line].words().filter(|&word| words.contains(&word) && corpus.assigned(word).len() > 1).collect_vec();
        if several.iter().any(|&word| corpus.assigned(word).iter().any(|&(_, other)| other != line)) {
            continue;
        }
        limits.of_word.extend(several.into_iter().map(|word| (word, usize::MAX)));
        let rest = assignments.iter().copied().filter(|&other| other != line).collect_vec();
        let samples = core.iter().map(|&sample| Line::Sample(problem.phrases[sample].clone()));
        let smaller = corpus.with_lines(rest.iter().map(|&line| corpus[line].clone()).chain(samples));
        let _ = budget.spend((corpus.word_count() + corpus.assignments().len()) as u64);
        let smaller = Problem::new(&smaller, Vec::new());
        if core_of(&smaller, &limits, &smaller.all(), budget).is_some() {
            assignments = rest;
        }
    }
    let others = core.into_iter().filter(|&other| other != sample).map(|other| problem.lines[other][0]);
    Why::Impossible {
        lines: others.chain(assignments).sorted_by_key(|&line| corpus.position(line)).collect(),
        crowding: None,
    }
}
