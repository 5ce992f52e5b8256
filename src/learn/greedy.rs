//! The definite samples that are kept when each is taken in turn, the best attested first.
//!
//! After an edit the answer is mended instead of found again. A set of kept samples is the greedy
//! one exactly if it is consistent, and every other sample conflicts with kept ones that rank before
//! it. So each left-out sample holds such a certificate, and only those that lose theirs are looked at.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::conflict::{Conflict, Conflicts};
use super::evidence::shrink;
use super::misfits::Remainder;
use super::neighbours::Neighbours;
use super::support::Oddness;
use super::typing::{Tying, Typing};
use super::{Changes, Corpus, LineId, Rigid};
use crate::grammar::Grammar;

/// Assignments come first, then samples by how well they are attested, then by position.
pub type Rank = (Option<Oddness>, usize);

pub fn rank(corpus: &Corpus, id: LineId) -> Rank {
    (corpus.oddness(id), corpus.position(id))
}

/// The definite samples, by rank.
pub fn ranked(corpus: &Corpus) -> Vec<LineId> {
    let mut samples: Vec<_> = definite(corpus).map(|id| (corpus.oddness(id), id)).collect();
    // There are few degrees of oddness, which a stable sort is quick to see.
    samples.sort_by_key(|&(oddness, _)| oddness);
    samples.into_iter().map(|(_, id)| id).collect()
}

fn definite(corpus: &Corpus) -> impl Iterator<Item = LineId> {
    corpus.sequence().iter().copied().filter(|&id| corpus.is_definite(id))
}

/// Each left-out sample with its certificate, once one has been needed.
type Certificates = FxHashMap<LineId, Option<Vec<LineId>>>;

fn is_kept(corpus: &Corpus, left_out: &Certificates, id: LineId) -> bool {
    !left_out.contains_key(&id) && corpus.is_definite(id)
}

/// How many neighbours are read in search of a certificate, before kept samples are evicted instead.
const CERTIFICATE_SEARCH: usize = 2_000;
/// After this many evictions, a certificate is looked for in the whole corpus.
const HASTY_EVICTIONS: usize = 3;
/// Each search of the whole corpus for a certificate costs about as much as starting again.
const THOROUGH_SEARCHES: usize = 2;
/// Past this many evictions, starting again is quicker.
const EVICTIONS: usize = 6;
/// Finding one certificate among a sample's neighbours costs about as much as teaching this many samples.
const SEARCH_COST: usize = 500;
/// Finding it in a pass over the basis, and checking it at each edit, costs about as much as this many.
const CERTIFICATE_COST: usize = 10;
/// So few searches or certificates are worth their cost in any corpus.
const FEW: usize = 4;

/// With more samples than this left out, starting again is quicker than mending.
pub fn most_to_mend(corpus: &Corpus) -> usize {
    FEW.max(corpus.sample_count() / CERTIFICATE_COST)
}

#[derive(Clone, Debug)]
pub struct Greedy {
    pub rigid: Rigid,
    /// Samples that are taken before all others, whatever their rank.
    seated: IndexSet<LineId, FxBuildHasher>,
    /// The grammar, and the revision that it is of.
    grammar: Option<(u64, Arc<Grammar>)>,
    left_out: Certificates,
    /// Whether a whole run left samples out, and the basis has not been asked for their certificates yet.
    lacks_certificates: bool,
    /// Made once a conflict rests on a distant line.
    remainder: Option<Remainder>,
}

impl Greedy {
    pub fn new(corpus: &Corpus, tying: Tying) -> Self {
        // Without a conflict the order makes no difference, and ranking is spared.
        Self::in_order(corpus, tying, Vec::new(), definite(corpus), 0)
            .or_else(|| Self::in_order(corpus, tying, Vec::new(), ranked(corpus), usize::MAX))
            .expect("any number may be left out")
    }

    /// Takes the `seated` samples and then the others in this order, unless more than `most_left_out` do not fit.
    pub fn in_order(
        corpus: &Corpus,
        tying: Tying,
        seated: Vec<LineId>,
        order: impl IntoIterator<Item = LineId, IntoIter: Send>,
        most_left_out: usize,
    ) -> Option<Self> {
        let (mut rigid, seated) = (Rigid::tying(corpus, tying), IndexSet::from_iter(seated));
        let order = seated.iter().copied().chain(order.into_iter().filter(|id| !seated.contains(id)));
        let left_out: FxHashMap<_, _> =
            rigid.add_all(corpus, order, most_left_out).into_iter().map(|id| (id, None)).collect();
        let lacks_certificates = !left_out.is_empty();
        (left_out.len() <= most_left_out).then_some(Self {
            rigid,
            seated,
            grammar: None,
            left_out,
            lacks_certificates,
            remainder: None,
        })
    }

    pub fn seated(&self) -> impl Iterator<Item = LineId> {
        self.seated.iter().copied()
    }

    pub fn grammar(&mut self, corpus: &Corpus) -> Arc<Grammar> {
        let revision = self.rigid.revision();
        self.grammar.take_if(|(of, _)| *of != revision);
        self.grammar.get_or_insert_with(|| (revision, self.rigid.grammar(corpus).into())).1.clone()
    }

    /// When the line is taken: assignments first, then the seated samples, then the others by rank.
    fn turn(&self, corpus: &Corpus, id: LineId) -> (Option<usize>, Rank) {
        let rank = rank(corpus, id);
        (rank.0.map(|_| self.seated.get_index_of(&id).unwrap_or(usize::MAX)), rank)
    }

    pub fn tying(&self) -> Tying {
        self.rigid.typing.tying
    }

    pub fn is_kept(&self, corpus: &Corpus, id: LineId) -> bool {
        is_kept(corpus, &self.left_out, id)
    }

    /// The conflict of a left-out sample with the kept lines.
    pub fn explain(&mut self, corpus: &Corpus, id: LineId, conflicts: &mut Conflicts) -> Arc<Conflict> {
        conflicts.explain(corpus, id, &mut self.remainder, |line| is_kept(corpus, &self.left_out, line))
    }

    pub fn left_out(&self) -> impl ExactSizeIterator<Item = LineId> + '_ {
        self.left_out.keys().copied()
    }

    fn is_worth_mending(&self, corpus: &Corpus) -> bool {
        self.left_out.len() <= most_to_mend(corpus)
    }

    /// Seats other samples. The run must then be mended.
    pub fn reseated(self, seated: &[LineId]) -> Self {
        Self { seated: seated.iter().copied().collect(), ..self }
    }

    /// Catches up with an edit, or gives `None` if starting again is quicker.
    pub fn mend(mut self, corpus: &Corpus, changes: &Changes, conflicts: &mut Conflicts) -> Option<Self> {
        if changes.definiteness || !self.is_worth_mending(corpus) || changes.added.len() > corpus.sample_count() / 4 + 4
        {
            return None;
        }
        self.grammar.take_if(|_| changes.word_order);
        self.remainder.take_if(|_| changes.assignments || self.left_out.is_empty());
        self.left_out.retain(|&id, _| corpus.contains(id));
        self.left_out.extend(changes.added.iter().filter(|&&id| corpus.is_definite(id)).map(|&id| (id, None)));
        if changes.assignments {
            self.left_out.values_mut().for_each(|certificate| *certificate = None);
        }
        self.withdraw(corpus, &changes.removed, changes.assignments);
        self.certify_from_basis(corpus);
        let (mut evictions, mut searches, mut thorough_searches) = (0, 0, 0);
        'check: loop {
            let mut unproved: Vec<LineId> = self.uncertified(corpus).collect();
            unproved.sort_by_cached_key(|&id| self.turn(corpus, id));
            for id in unproved {
                if self.rigid.add(corpus, id).is_some() {
                    self.left_out.remove(&id);
                    self.remainder.iter_mut().for_each(|remainder| remainder.add(corpus, id));
                    continue;
                }
                searches += 1;
                if searches > FEW.max(corpus.sample_count() / SEARCH_COST) {
                    return None;
                }
                let thorough = (evictions >= HASTY_EVICTIONS).then_some(&mut thorough_searches);
                let witnesses = self.witnesses(corpus, id, conflicts, thorough);
                let weakest = witnesses.iter().copied().max_by_key(|&line| self.turn(corpus, line));
                let Some(weakest) = weakest.filter(|&line| self.turn(corpus, line) > self.turn(corpus, id)) else {
                    self.left_out.insert(id, Some(witnesses));
                    if thorough_searches >= THOROUGH_SEARCHES {
                        return None;
                    }
                    continue;
                };
                evictions += 1;
                if evictions > EVICTIONS || thorough_searches >= THOROUGH_SEARCHES {
                    return None;
                }
                self.left_out.insert(weakest, None);
                self.withdraw(corpus, &[weakest], false);
                continue 'check;
            }
            return Some(self);
        }
    }

    /// Finds in one pass the certificates that the basis holds. After a whole run, that is all of them.
    pub fn certify_from_basis(&mut self, corpus: &Corpus) {
        if !self.is_worth_mending(corpus) || !std::mem::take(&mut self.lacks_certificates) {
            return;
        }
        let mut lines: Vec<LineId> =
            self.rigid.basis().chain(self.left_out()).chain(corpus.assignments().iter().copied()).collect();
        lines.sort_by_cached_key(|&id| self.turn(corpus, id));
        let (mut typing, mut scratch) = (Typing::explaining(self.tying()), Typing::new(self.tying()));
        for id in lines {
            let Some(certificate) = self.left_out.get_mut(&id) else {
                typing.teach(corpus, id);
                continue;
            };
            let Some(lines) = typing.objectors(corpus, id) else { continue };
            *certificate = Some(scratch.attempt(|typing| match typing.teach(corpus, id) {
                true => shrink(typing, &lines, &|typing, line| typing.teach(corpus, line), &|_| false),
                false => Vec::new(),
            }));
        }
    }

    fn withdraw(&mut self, corpus: &Corpus, gone: &[LineId], reassigned: bool) {
        let is_kept = |id| is_kept(corpus, &self.left_out, id);
        let mut withdraw = || self.rigid.withdraw(corpus, gone, reassigned, is_kept);
        let misfits = match &mut self.remainder {
            Some(remainder) => rayon::join(withdraw, || remainder.withdraw(corpus, gone, is_kept)).0,
            None => withdraw(),
        };
        self.left_out.extend(misfits.into_iter().map(|id| (id, None)));
    }

    /// The left-out samples that have no certificate, or one that no longer holds.
    fn uncertified(&self, corpus: &Corpus) -> impl Iterator<Item = LineId> {
        self.left_out.iter().filter_map(|(&id, certificate)| {
            let own = self.turn(corpus, id);
            let holds = |&line: &LineId| {
                corpus.contains(line) && !self.left_out.contains_key(&line) && self.turn(corpus, line) < own
            };
            (!certificate.as_ref().is_some_and(|certificate| certificate.iter().all(holds))).then_some(id)
        })
    }

    /// Kept lines that conflict with the sample: ones that all rank before it if such are near or,
    /// given a count of `thorough_searches` to add to, anywhere.
    fn witnesses(
        &mut self,
        corpus: &Corpus,
        id: LineId,
        conflicts: &mut Conflicts,
        thorough_searches: Option<&mut usize>,
    ) -> Vec<LineId> {
        let (own, cited) = (self.turn(corpus, id), self.explain(corpus, id, conflicts).lines.clone());
        let is_kept = |line| self.is_kept(corpus, line);
        if cited.iter().all(|&line| self.turn(corpus, line) < own) {
            return cited;
        }
        // What is cited may hold a distant line, which no neighbour can stand in for.
        let words = std::iter::once(&id).chain(&cited).flat_map(|&line| corpus[line].words());
        let neighbours = Neighbours::new(corpus, self.tying(), words, is_kept).take(CERTIFICATE_SEARCH);
        let candidates = cited.iter().copied().chain(neighbours.filter(|line| !cited.contains(line)));
        conflicts
            .witnesses(corpus, id, &mut candidates.filter(|&line| self.turn(corpus, line) < own))
            .or_else(|| {
                let ranks_before = |line| is_kept(line) && self.turn(corpus, line) < own;
                *thorough_searches? += 1;
                Some(conflicts.find(corpus, id, ranks_before)?.lines.clone())
            })
            .unwrap_or(cited)
    }
}
