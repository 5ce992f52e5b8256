//! Proofs that samples cannot be covered together, and the few lines that such a proof needs.

use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::exact::{self, Answer, Solver};
use super::problem::{Limits, Problem, Sample};
use super::solution::{Ending, Solution};
use crate::budget::Budget;
use crate::corpus::{Line, LineId};
use crate::grammar::{TypeId, Types, WordId};
use crate::learn::neighbours::Walk;
use crate::learn::outcome::{Crowding, Why};
use crate::learn::tuning::{HEAD_START_FOR_PROVING, SHRINKING_STEPS};
use crate::unify::OpenLexicon;

/// Samples that ask more types of one word than it may have.
pub fn crowded_word(
    problem: &Problem,
    limits: &Limits,
    samples: &[Sample],
    budget: &mut Budget,
) -> Option<Vec<Sample>> {
    let is_member = problem.membership(samples);
    for word in problem.words(samples).filter(|&word| may_be_crowded(problem, limits, word).is_some()) {
        budget.charge(problem.demands.cost(word)).ok()?;
        if let Some(demands) = crowding(problem, limits, word, |sample| is_member[sample], None) {
            return Some(demands.into_iter().map(|(_, sample)| sample).unique().collect());
        }
    }
    None
}

/// The word's capacity, if there are more demands on it than that.
fn may_be_crowded(problem: &Problem, limits: &Limits, word: WordId) -> Option<usize> {
    problem.capacity(limits, word).filter(|&capacity| problem.demands.count(word) > capacity)
}

/// One more demand on the word than it may have entries, each excluding the others.
fn crowding(
    problem: &Problem,
    limits: &Limits,
    word: WordId,
    counts: impl Fn(Sample) -> bool,
    first: Option<Sample>,
) -> Option<Vec<(TypeId, Sample)>> {
    let capacity = may_be_crowded(problem, limits, word)?;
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
    let core = demands.iter().map(|&(_, sample)| sample).unique().collect_vec();
    let smaller = shrink_core(problem, limits, core.clone(), Some(sample), budget);
    // A sample may fail with fewer lines for another reason, which is then the one to give.
    if smaller.len() < core.len() {
        return Some(cite(problem, limits, sample, smaller, budget));
    }
    Some(crowding_as_reason(problem, word, sample, &demands))
}

/// `sample` is left out because no two of these demands on the word unify. Each comes with a sample that makes it.
pub fn crowding_as_reason(problem: &Problem, word: WordId, sample: Sample, demands: &[(TypeId, Sample)]) -> Why {
    let mut types = Types::default();
    let copies = types.import(&problem.demands.table.types, demands.iter().map(|&(demand, _)| demand));
    let crowding = Crowding { word, types, demands: demands.iter().map(|(demand, _)| copies[demand]).collect() };
    let others = demands.iter().map(|&(_, other)| other).filter(|&other| other != sample).sorted().dedup();
    Why::Impossible { lines: others.map(|other| problem.lines[other][0]).collect(), crowding: Some(Arc::new(crowding)) }
}

/// Tries to refute ever more of the neighbours of `seed` that `is_member` lets through. If they grow to be all
/// the members, it may find a solution instead.
pub fn refute(
    problem: &Problem,
    limits: &Limits,
    seed: Sample,
    is_member: impl Fn(Sample) -> bool,
    budget: &mut Budget,
) -> Ending {
    for size in (0..).map(|round| 8 << (3 * round / 2)) {
        let samples = neighbours(problem, limits, seed, &is_member, size);
        if budget.spend(10 * samples.len() as u64).is_err() || !exact::fits(problem, limits, &samples) {
            break;
        }
        match Solver::new(problem, limits, OpenLexicon::default(), &samples).solve(budget) {
            Ok(Answer::Impossible(core)) => return Ending::Impossible(core),
            Ok(Answer::Found(analyses)) if samples.len() < size => {
                return Ending::Found(Solution::of(problem, analyses).into());
            }
            Ok(Answer::Found(_)) => {}
            Err(_) => break,
        }
    }
    Ending::Unknown
}

/// Up to `size` samples near `seed`. Each word offers its shortest samples, of each demand in turn.
fn neighbours(
    problem: &Problem,
    limits: &Limits,
    seed: Sample,
    is_member: impl Fn(Sample) -> bool,
    size: usize,
) -> Vec<Sample> {
    let mut found = IndexSet::<_, FxBuildHasher>::from_iter([seed]);
    let limited_words =
        |sample: Sample| problem.phrases[sample].words().filter(|&word| problem.capacity(limits, word).is_some());
    let mut walk = Walk::<()>::new(HEAD_START_FOR_PROVING);
    walk.meet(limited_words(seed));
    while found.len() < size
        && let Some(turn) = walk.next_turn()
    {
        let before = found.len();
        for samples in problem.demands.samples(turn.word) {
            let members = samples.iter().map(|&sample| sample as Sample).filter(|&sample| is_member(sample));
            found.extend(members.filter(|sample| !found.contains(sample)).take(turn.quota).collect_vec());
        }
        if found.len() > before {
            walk.meet(found.iter().skip(before).flat_map(|&sample| limited_words(sample)));
            walk.again(turn);
        }
    }
    // Samples may also share a written variable.
    let rest = (0..problem.phrases.len()).filter(|&sample| is_member(sample) && !found.contains(&sample));
    let rest = rest.take(size.saturating_sub(found.len())).collect_vec();
    found.into_iter().chain(rest).take(size).collect()
}

/// The samples that suffice for a refutation of `samples`, if one is found in time.
fn core_of(problem: &Problem, limits: &Limits, samples: &[Sample], budget: &mut Budget) -> Option<Vec<Sample>> {
    let steps = SHRINKING_STEPS.min(budget.left() / 2);
    match budget.within(steps, |budget| Solver::new(problem, limits, OpenLexicon::default(), samples).solve(budget)) {
        Ok(Answer::Impossible(core)) => Some(core),
        _ => None,
    }
}

/// Drops from a refuted set each sample that can be shown to be spare, but for `needed`.
pub fn shrink_core(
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
    let core = shrink_core(problem, limits, core, Some(sample), budget);
    cite(problem, limits, sample, core, budget)
}

/// The same for a set that has no sample to spare. It adds the assignments that the proof needs.
fn cite(problem: &Problem, limits: &Limits, sample: Sample, core: Vec<Sample>, budget: &mut Budget) -> Why {
    let corpus = problem.corpus;
    let words: IndexSet<WordId> = core.iter().flat_map(|&sample| problem.phrases[sample].words()).collect();
    let mut assignments: Vec<LineId> =
        words.iter().flat_map(|&word| corpus.assigned(word).iter().map(|&(_, line)| line)).unique().collect();
    let mut limits = limits.clone();
    for line in assignments.clone() {
        if budget.left() == 0 {
            break;
        }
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
