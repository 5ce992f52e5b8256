//! Second thoughts on who is left out.
//!
//! A typo that looks ordinary can be taken early, and then sound samples conflict with it one after
//! another. Such samples all cite it. So where several cite one line, they are seated first and the
//! rest are taken again; the result stands if fewer are left out.

use std::cell::LazyCell;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::conflict::Conflicts;
use super::greedy::{Greedy, most_to_mend, rank, ranked};
use super::neighbours::Neighbours;
use super::typing::Typing;
use super::{Changes, Corpus, LineId};

/// How many of the best attested left-out samples are asked whom they cite.
const PLAINTIFFS: usize = 64;
/// How many groups are tried, since each takes a pass over the corpus.
const RUNS: usize = 8;

/// The runs that seated some samples first.
#[derive(Debug, Default)]
pub struct Reruns {
    /// The one that leaves out the fewest, if that is fewer than the greedy selection does.
    pub best: Option<Greedy>,
    others: Vec<Greedy>,
}

impl Reruns {
    pub fn runs(&mut self) -> impl Iterator<Item = &mut Greedy> {
        self.others.iter_mut().chain(&mut self.best)
    }

    /// The runs for the corpus as it now is. Those that were also made before the `changes` are mended.
    pub fn reconsider(
        self,
        corpus: &Corpus,
        changes: &Changes,
        greedy: &mut Greedy,
        conflicts: &mut Conflicts,
    ) -> Self {
        let mut earlier: Vec<Greedy> = self.others.into_iter().chain(self.best).collect();
        let (mut reruns, mut tried, order) = (Self::default(), FxHashSet::default(), LazyCell::new(|| ranked(corpus)));
        let mut suspects = Vec::new();
        'improve: loop {
            let current = reruns.best.as_mut().unwrap_or(greedy);
            let fewest = current.left_out().len();
            for (cited, group) in groups(corpus, current, conflicts) {
                if tried.len() == RUNS {
                    break;
                }
                if suspects.contains(&cited) {
                    continue;
                }
                let Some(group) = promising(corpus, current, cited, group).filter(|it| tried.insert(it.clone())) else {
                    continue;
                };
                suspects.push(cited);
                let seated: Vec<LineId> = group.into_iter().chain(current.seated()).unique().collect();
                // A run that seated much the same samples needs little mending.
                let difference = |run: &Greedy| {
                    run.seated().count() + seated.len() - 2 * run.seated().filter(|id| seated.contains(id)).count()
                };
                let nearest = earlier.iter().map(difference).enumerate().min_by_key(|&(_, difference)| difference);
                let before =
                    nearest.filter(|&(_, difference)| 4 * difference < seated.len()).map(|(at, _)| earlier.remove(at));
                let mended = before.and_then(|run| run.reseated(&seated).mend(corpus, changes, conflicts));
                // A worse run is finished all the same if it can be mended, lest every edit make it again.
                let most = fewest.max(most_to_mend(corpus));
                match mended.or_else(|| Greedy::in_order(corpus, current.tying(), seated, order.iter().copied(), most))
                {
                    Some(run) if run.left_out().len() < fewest => {
                        reruns.others.extend(reruns.best.replace(run));
                        continue 'improve;
                    }
                    run => reruns.others.extend(run),
                }
            }
            return reruns;
        }
    }
}

/// Kept samples, each with the left-out ones that cite it, the most cited first and then the worst attested.
fn groups(corpus: &Corpus, current: &mut Greedy, conflicts: &mut Conflicts) -> Vec<(LineId, Vec<LineId>)> {
    if current.left_out().len() < 2 {
        return Vec::new();
    }
    let plaintiffs = current.left_out().map(|id| (rank(corpus, id), id)).k_smallest(PLAINTIFFS);
    let mut by_cited: IndexMap<LineId, Vec<LineId>> = IndexMap::new();
    for (_, id) in plaintiffs {
        let conflict = current.explain(corpus, id, conflicts);
        for &cited in conflict.lines.iter().filter(|&&line| corpus.sample(line).is_some()) {
            by_cited.entry(cited).or_default().push(id);
        }
    }
    let mut groups: Vec<_> = by_cited.into_iter().filter(|(_, group)| group.len() > 1).collect();
    groups.sort_by_key(|(cited, group)| std::cmp::Reverse((group.len(), rank(corpus, *cited))));
    groups
}

/// The members of the group that fit together, if they would displace fewer: `cited`, and some neighbours.
fn promising(corpus: &Corpus, current: &Greedy, cited: LineId, mut group: Vec<LineId>) -> Option<Vec<LineId>> {
    let mut typing = Typing::new(current.tying());
    group.retain(|&id| typing.teach(corpus, id));
    let words = group.iter().flat_map(|&id| corpus[id].words());
    let neighbours =
        Neighbours::new(corpus, current.tying(), words, |line| line != cited && current.is_kept(corpus, line));
    let mut displaced = neighbours.take(200 + 10 * group.len()).filter(|&line| !typing.teach(corpus, line));
    (group.len() > 1 && displaced.nth(group.len() - 2).is_none()).then(|| group.clone())
}
