//! Second thoughts on who is left out.
//!
//! A typo that looks ordinary can be taken early, and then sound samples conflict with it one after
//! another. Such samples all cite it. So where several cite one line, they are seated first and the
//! rest are taken again; the result stands if fewer are left out.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::conflict::Conflicts;
use super::greedy::{Greedy, rank, ranked};
use super::neighbours::Neighbours;
use super::typing::Typing;
use super::{Corpus, LineId};

/// How many of the best attested left-out samples are asked whom they cite.
const PLAINTIFFS: usize = 64;
/// The nodes that all new runs together may teach, though a few runs are always allowed.
const WORK: usize = 120_000;
const RUNS: std::ops::RangeInclusive<usize> = 3..=64;

/// A selection that leaves out fewer samples than the greedy one, if one is found.
pub fn reconsider(corpus: &Corpus, greedy: &Greedy, conflicts: &mut Conflicts) -> Option<Greedy> {
    let mut best: Option<Greedy> = None;
    let mut seated: Vec<LineId> = Vec::new();
    let mut tried: FxHashSet<Vec<LineId>> = FxHashSet::default();
    let mut order_and_runs: Option<(Vec<LineId>, usize)> = None;
    'improve: loop {
        let current = best.as_ref().unwrap_or(greedy);
        for group in groups(corpus, current, conflicts) {
            let Some(group) = promising(corpus, current, group).filter(|group| tried.insert(group.clone())) else {
                continue;
            };
            let (order, runs) = order_and_runs.get_or_insert_with(|| {
                let nodes: usize = corpus.samples().map(|(_, phrase)| phrase.nodes().len()).sum();
                (ranked(corpus), (WORK / nodes).clamp(*RUNS.start(), *RUNS.end()))
            });
            let first: Vec<LineId> = group.iter().chain(&seated).copied().collect();
            let rest = order.iter().filter(|id| !first.contains(id));
            let run = Greedy::in_order(
                corpus,
                greedy.tying(),
                first.iter().chain(rest).copied(),
                current.left_out().len() - 1,
            );
            *runs -= 1;
            if *runs == 0 {
                return run.or(best);
            }
            if run.is_some() {
                (best, seated) = (run, first);
                continue 'improve;
            }
        }
        return best;
    }
}

/// The left-out samples that cite one and the same kept sample, the largest groups first.
fn groups(corpus: &Corpus, current: &Greedy, conflicts: &mut Conflicts) -> Vec<Vec<LineId>> {
    if current.left_out().len() < 2 {
        return Vec::new();
    }
    let mut plaintiffs: Vec<LineId> = current.left_out().collect();
    plaintiffs.sort_by_cached_key(|&id| rank(corpus, id));
    let mut by_cited: IndexMap<LineId, Vec<LineId>> = IndexMap::new();
    for &id in plaintiffs.iter().take(PLAINTIFFS) {
        let conflict = conflicts.explain(corpus, id, |line| current.is_kept(corpus, line));
        for &cited in conflict.lines.iter().filter(|&&line| corpus.sample(line).is_some()) {
            by_cited.entry(cited).or_default().push(id);
        }
    }
    let mut groups: Vec<Vec<LineId>> = by_cited.into_values().filter(|group| group.len() > 1).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups
}

/// The members of the group that fit together, if they would displace fewer of their neighbours.
fn promising(corpus: &Corpus, current: &Greedy, mut group: Vec<LineId>) -> Option<Vec<LineId>> {
    let mut typing = Typing::new(current.tying());
    group.retain(|&id| typing.teach(corpus, id));
    let words = group.iter().flat_map(|&id| corpus[id].words());
    let neighbours = Neighbours::new(corpus, current.tying(), words, |line| current.is_kept(corpus, line));
    let mut displaced = neighbours.take(200 + 10 * group.len()).filter(|&line| !typing.teach(corpus, line));
    (group.len() > 1 && displaced.nth(group.len() - 1).is_none()).then(|| group.clone())
}
