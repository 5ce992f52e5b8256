//! Which typed samples to keep where a word may have only so many types. That takes counting, and no search.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::cover::{Covering, sort_by_rank};
use super::problem::{Problem, Sample};
use super::refute::crowding_as_reason;
use super::solution::Solution;
use crate::budget::Budget;
use crate::grammar::{TypeId, WordId};
use crate::learn::outcome::Why;
use crate::unify::Slot;

/// Keeps the typed samples that use only the `k` commonest types of each word, and then by rank each that still has
/// room. Also gives the samples that are neither kept nor left out.
pub fn cover_typed(problem: &Problem, k: usize, budget: &mut Budget) -> (Covering, Vec<Sample>) {
    let (typed, mut rest): (Vec<_>, Vec<_>) =
        problem.all().into_iter().partition(|&sample| problem.demands.types(sample).is_some());
    let is_usual =
        |&sample: &Sample| uses(problem, sample).all(|(word, ty)| (problem.demands.rank(word, ty) as usize) < k);
    let (mut usual, mut unusual): (Vec<_>, Vec<_>) = typed.into_iter().partition(is_usual);
    // The first sample to use a type is the one that is cited for it.
    usual.sort_by_key(|&sample| problem.phrases[sample].nodes().len());
    sort_by_rank(problem, &mut unusual);

    let mut covering = Covering { solution: Solution::new(problem), left_out: Vec::new() };
    let mut kept = Kept { problem, k, types: FxHashMap::default() };
    for sample in usual.into_iter().chain(unusual) {
        if budget.charge(12 * problem.nodes(&[sample])).is_err() {
            rest.push(sample);
        } else if let Some(why) = kept.objection(sample) {
            covering.left_out.push((sample, why));
        } else if !kept.add(sample, &mut covering.solution) {
            rest.push(sample);
        }
    }
    (covering, rest)
}

/// The words of a typed sample that have no assignments, each with its type.
fn uses<'a>(problem: &'a Problem, sample: Sample) -> impl Iterator<Item = (WordId, TypeId)> + 'a {
    let types = problem.demands.types(sample).into_iter().flatten().copied();
    problem.phrases[sample].words().zip(types).filter(|&(word, _)| problem.corpus.assigned(word).is_empty())
}

struct Kept<'a> {
    problem: &'a Problem<'a>,
    k: usize,
    /// The types of each word, by slot, each with the first kept sample that uses it.
    types: FxHashMap<WordId, Vec<(TypeId, Sample)>>,
}

impl Kept<'_> {
    fn of(&self, word: WordId) -> &[(TypeId, Sample)] {
        self.types.get(&word).map_or(&[], Vec::as_slice)
    }

    fn slot(&self, word: WordId, ty: TypeId) -> Option<Slot> {
        self.of(word).iter().position(|&(known, _)| known == ty).map(|slot| slot as Slot)
    }

    /// Keeps a sample that has room, unless it conflicts with its own annotations or with assignments.
    fn add(&mut self, sample: Sample, solution: &mut Solution) -> bool {
        let mut extended = Vec::new();
        for (word, ty) in uses(self.problem, sample) {
            if self.slot(word, ty).is_none() {
                self.types.entry(word).or_default().push((ty, sample));
                extended.push(word);
            }
        }
        if solution.add_typed(self.problem, sample, |word, ty| self.slot(word, ty)) {
            return true;
        }
        for word in extended {
            self.types.entry(word).or_default().pop();
        }
        false
    }

    /// Why the sample has no room, if it has none.
    fn objection(&self, sample: Sample) -> Option<Why> {
        let new = uses(self.problem, sample).filter(|&(word, ty)| self.slot(word, ty).is_none());
        let counts = new.sorted_unstable().dedup().map(|(word, _)| word).dedup_with_count().collect_vec();
        // The words are taken in the order of the sample, as their ids depend on past edits.
        let is_crowded =
            |&word: &WordId| counts.iter().any(|&(new, it)| it == word && self.of(word).len() + new > self.k);
        let word = self.problem.phrases[sample].words().find(is_crowded)?;
        let mut core =
            std::iter::once(sample).chain(self.of(word).iter().map(|&(_, first)| first)).unique().collect_vec();
        for index in (1..core.len()).rev() {
            let without = [&core[..index], &core[index + 1..]].concat();
            if self.crowded_word(&without).is_some() {
                core = without;
            }
        }
        let word = self.crowded_word(&core).expect("only spare samples were dropped");
        Some(crowding_as_reason(self.problem, word, sample, &self.types_in(&core, word)))
    }

    /// The first word of the first of these samples to which they give too many types.
    fn crowded_word(&self, samples: &[Sample]) -> Option<WordId> {
        let all = samples.iter().flat_map(|&sample| uses(self.problem, sample)).sorted_unstable().dedup();
        let counts = all.map(|(word, _)| word).dedup_with_count();
        let crowded = counts.filter(|&(types, _)| types > self.k).map(|(_, word)| word).collect_vec();
        self.problem.phrases[samples[0]].words().find(|word| crowded.contains(word))
    }

    /// One type too many for the word, each with the first of these samples that uses it.
    fn types_in(&self, samples: &[Sample], word: WordId) -> Vec<(TypeId, Sample)> {
        let of_sample = |&sample: &Sample| {
            uses(self.problem, sample).filter(move |&(other, _)| other == word).map(move |(_, ty)| (ty, sample))
        };
        samples.iter().flat_map(of_sample).unique_by(|&(ty, _)| ty).take(self.k + 1).collect()
    }
}
