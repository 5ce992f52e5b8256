//! Second thoughts on who is left out.
//!
//! A typo that looks ordinary can be kept early, and then sound samples conflict with it one after another. They all
//! cite it, which makes it a possible *culprit* and them its *plaintiffs*. So the plaintiffs are tried in its place.

use indexmap::IndexMap;
use itertools::Itertools;

use super::rank::Ranks;
use crate::corpus::{Corpus, LineId};
use crate::learn::neighbours::Neighbours;
use crate::learn::tuning::{DISPLACED_READS, DISPLACED_READS_EACH};
use crate::unify::{Equations, OneType};

/// A choice of the samples to leave out, and a way to make another.
pub trait Retrial {
    /// Left-out lines, each with the kept lines that it cites.
    fn complaints(&mut self) -> Vec<(LineId, Vec<LineId>)>;

    /// How many lines go if this one does, or `None` if it must stay.
    fn copies(&self, culprit: LineId) -> Option<usize>;

    /// Takes the plaintiffs before the culprit. That becomes the choice if it leaves out fewer lines.
    fn retry(&mut self, culprit: LineId, plaintiffs: Vec<LineId>) -> Retried;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Retried {
    NotAtAll,
    InVain,
    ForTheBetter,
}

/// Tries at most `most` culprits, each once.
pub fn reconsider(corpus: &Corpus, ranks: &Ranks, retrial: &mut impl Retrial, most: usize) {
    let mut tried = Vec::new();
    let mut pending = culprits(corpus, ranks, retrial);
    while tried.len() < most
        && let Some((culprit, plaintiffs)) = pending.pop()
    {
        let retried = if tried.contains(&culprit) { Retried::NotAtAll } else { retrial.retry(culprit, plaintiffs) };
        if retried != Retried::NotAtAll {
            tried.push(culprit);
        }
        if retried == Retried::ForTheBetter {
            pending = culprits(corpus, ranks, retrial);
        }
    }
}

/// Each culprit with its plaintiffs. The most cited come last, and among those the worst attested.
fn culprits(corpus: &Corpus, ranks: &Ranks, retrial: &mut impl Retrial) -> Vec<(LineId, Vec<LineId>)> {
    let mut plaintiffs_of: IndexMap<LineId, Vec<LineId>> = IndexMap::new();
    for (plaintiff, cited) in retrial.complaints() {
        for line in cited {
            plaintiffs_of.entry(line).or_default().push(plaintiff);
        }
    }
    plaintiffs_of.retain(|&line, plaintiffs| retrial.copies(line).is_some_and(|copies| plaintiffs.len() > copies));
    plaintiffs_of.into_iter().sorted_by_key(|(line, plaintiffs)| (plaintiffs.len(), ranks.of(corpus, *line))).collect()
}

/// The definite plaintiffs that fit together, if they seem to outnumber the kept samples that they would displace.
/// `others` are the kept samples but for the culprit.
pub fn promising(
    corpus: &Corpus,
    one_type: OneType,
    mut plaintiffs: Vec<LineId>,
    others: impl Fn(LineId) -> bool,
) -> Option<Vec<LineId>> {
    let mut equations = Equations::new(one_type);
    plaintiffs.retain(|&id| equations.add(corpus, id));
    let neighbours = Neighbours::new(corpus, one_type, plaintiffs.iter().flat_map(|&id| corpus[id].words()), others);
    let nearest = neighbours.take(DISPLACED_READS + DISPLACED_READS_EACH * plaintiffs.len());
    let displaced = nearest.filter(|&line| !equations.add(corpus, line)).take(plaintiffs.len()).count();
    (1 + displaced < plaintiffs.len()).then_some(plaintiffs)
}
