//! The definite samples that are kept when each is taken in turn, the best attested first.
//!
//! After an edit the answer is mended instead of found again. A set of kept samples is the greedy
//! one exactly if it is consistent, and every other sample conflicts with kept ones that rank before
//! it. So each left-out sample holds such a certificate, and only those that lose theirs are looked at.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::conflict::Conflicts;
use super::evidence::shrink;
use super::neighbours::Neighbours;
use super::support::Oddness;
use super::typing::{Tying, Typing};
use super::{Changes, Corpus, LineId, Rigid};
use crate::grammar::Grammar;

/// Assignments come first, then samples by how well they are attested, then by position.
pub type Rank = (Option<Oddness>, usize);

pub fn rank(corpus: &Corpus, id: LineId) -> Rank {
    (corpus.sample(id).map(|phrase| corpus.support().oddness(phrase)), corpus.position(id))
}

/// The definite samples, by rank.
pub fn ranked(corpus: &Corpus) -> Vec<LineId> {
    let mut samples = definite(corpus).collect::<Vec<_>>();
    samples.sort_by_cached_key(|&id| rank(corpus, id));
    samples
}

fn definite(corpus: &Corpus) -> impl Iterator<Item = LineId> {
    corpus.sequence().iter().copied().filter(|&id| corpus.is_definite(id))
}

/// How many neighbours are read in search of a certificate, before kept samples are evicted instead.
const CERTIFICATE_SEARCH: usize = 2_000;
/// After this many evictions, a certificate is looked for in the whole corpus.
const HASTY_EVICTIONS: usize = 3;
/// Most samples of a large corpus teach nothing, and are sifted out this many at a time on all threads.
const BATCH: usize = 4_096;
/// Each search of the whole corpus for a certificate costs about as much as starting again.
const THOROUGH_SEARCHES: usize = 2;
/// Past this many evictions, starting again is quicker.
const EVICTIONS: usize = 6;
/// Finding a certificate costs about as much as teaching this many samples.
const CERTIFICATE_COST: usize = 50;

#[derive(Clone, Debug)]
pub struct Greedy {
    pub rigid: Rigid,
    /// Samples that are taken before all others, whatever their rank.
    seated: Vec<LineId>,
    /// The grammar, and the revision that it is of.
    grammar: Option<(u64, Arc<Grammar>)>,
    /// Each with its certificate, once one has been needed.
    left_out: FxHashMap<LineId, Option<Vec<LineId>>>,
    /// Whether a whole run left samples out, and the basis has not been asked for their certificates yet.
    lacks_certificates: bool,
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
        order: impl IntoIterator<Item = LineId>,
        most_left_out: usize,
    ) -> Option<Self> {
        let (mut rigid, mut left_out) = (Rigid::tying(corpus, tying), FxHashMap::default());
        let mut order = seated.iter().copied().chain(order.into_iter().filter(|id| !seated.contains(id))).peekable();
        while order.peek().is_some() {
            let mut batch: Vec<LineId> = order.by_ref().take(BATCH).collect();
            if batch.len() == BATCH {
                let is_news =
                    |&id: &LineId| corpus.sample(id).is_some_and(|phrase| !rigid.typing.has_learned(corpus, phrase));
                batch = batch.into_par_iter().with_min_len(256).filter(is_news).collect();
            }
            left_out.extend(batch.into_iter().filter(|&id| rigid.add(corpus, id).is_none()).map(|id| (id, None)));
            if left_out.len() > most_left_out {
                return None;
            }
        }
        Some(Self { rigid, seated, grammar: None, lacks_certificates: !left_out.is_empty(), left_out })
    }

    pub fn seated(&self) -> &[LineId] {
        &self.seated
    }

    pub fn grammar(&mut self, corpus: &Corpus) -> Arc<Grammar> {
        let revision = self.rigid.revision();
        self.grammar.take_if(|(of, _)| *of != revision);
        self.grammar.get_or_insert_with(|| (revision, self.rigid.grammar(corpus).into())).1.clone()
    }

    /// When the line is taken: assignments first, then the seated samples, then the others by rank.
    fn turn(&self, corpus: &Corpus, id: LineId) -> (Option<usize>, Rank) {
        let seat = || self.seated.iter().position(|&seated| seated == id).unwrap_or(usize::MAX);
        (corpus.sample(id).map(|_| seat()), rank(corpus, id))
    }

    pub fn tying(&self) -> Tying {
        self.rigid.typing.tying
    }

    pub fn is_kept(&self, corpus: &Corpus, id: LineId) -> bool {
        !self.left_out.contains_key(&id) && corpus.is_definite(id)
    }

    pub fn left_out(&self) -> impl ExactSizeIterator<Item = LineId> + '_ {
        self.left_out.keys().copied()
    }

    /// Catches up with an edit, or gives `None` if starting again is quicker.
    pub fn mend(mut self, corpus: &Corpus, changes: &Changes, conflicts: &mut Conflicts) -> Option<Self> {
        let worth_mending = |count: usize| count <= 4 || count * CERTIFICATE_COST <= corpus.sample_count();
        if changes.definiteness
            || !worth_mending(self.left_out.len())
            || changes.added.len() > corpus.sample_count() / 4 + 4
        {
            return None;
        }
        self.grammar.take_if(|_| changes.word_order);
        self.left_out.retain(|&id, _| corpus.contains(id));
        self.left_out.extend(changes.added.iter().filter(|&&id| corpus.is_definite(id)).map(|&id| (id, None)));
        if changes.assignments {
            self.left_out.values_mut().for_each(|certificate| *certificate = None);
        }
        self.withdraw(corpus, &changes.removed, changes.assignments);
        let (mut evictions, mut searches, mut thorough_searches) = (0, 0, 0);
        'check: loop {
            let mut unproved: Vec<LineId> = self.left_out().filter(|&id| !self.is_certified(corpus, id)).collect();
            unproved.sort_by_cached_key(|&id| self.turn(corpus, id));
            for id in unproved {
                if self.rigid.add(corpus, id).is_some() {
                    self.left_out.remove(&id);
                    continue;
                }
                searches += 1;
                if !worth_mending(searches) {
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
                if std::mem::take(&mut self.lacks_certificates) {
                    self.certify_from_basis(corpus);
                    continue 'check;
                }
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
    fn certify_from_basis(&mut self, corpus: &Corpus) {
        let mut lines: Vec<LineId> =
            self.rigid.basis().chain(self.left_out()).chain(corpus.assignments().iter().copied()).collect();
        lines.sort_by_cached_key(|&id| self.turn(corpus, id));
        let (mut typing, mut scratch) = (Typing::explaining(self.tying()), Typing::new(self.tying()));
        for id in lines {
            let Some(certificate) = self.left_out.get_mut(&id) else {
                typing.teach(corpus, id);
                continue;
            };
            let reasons = typing.attempt(|typing| {
                let failure = typing.teach_until_failure(corpus, id).err()?;
                Some(typing.unifier.explain_failure(failure.has, failure.needs))
            });
            let Some(reasons) = reasons else { continue };
            let lines: Vec<LineId> =
                reasons.into_iter().map(|reason| LineId(reason.0)).filter(|&line| line != id).collect();
            *certificate = Some(scratch.attempt(|typing| match typing.teach(corpus, id) {
                true => shrink(typing, &lines, &|typing, line| typing.teach(corpus, line), &|_| false),
                false => Vec::new(),
            }));
        }
    }

    fn withdraw(&mut self, corpus: &Corpus, gone: &[LineId], reassigned: bool) {
        let is_kept = |id| !self.left_out.contains_key(&id) && corpus.is_definite(id);
        let misfits = self.rigid.withdraw(corpus, gone, reassigned, is_kept);
        self.left_out.extend(misfits.into_iter().map(|id| (id, None)));
    }

    fn is_certified(&self, corpus: &Corpus, id: LineId) -> bool {
        let own = self.turn(corpus, id);
        let holds = |&line: &LineId| {
            corpus.contains(line) && !self.left_out.contains_key(&line) && self.turn(corpus, line) < own
        };
        self.left_out[&id].as_ref().is_some_and(|certificate| certificate.iter().all(holds))
    }

    /// Kept lines that conflict with the sample: ones that all rank before it if such are near or,
    /// given a count of `thorough_searches` to add to, anywhere.
    fn witnesses(
        &self,
        corpus: &Corpus,
        id: LineId,
        conflicts: &mut Conflicts,
        thorough_searches: Option<&mut usize>,
    ) -> Vec<LineId> {
        let own = self.turn(corpus, id);
        let is_kept = |line| self.is_kept(corpus, line);
        let cited = conflicts.explain(corpus, id, is_kept).lines.clone();
        if cited.iter().all(|&line| self.turn(corpus, line) < own) {
            return cited;
        }
        let neighbours = Neighbours::new(corpus, self.tying(), corpus[id].words(), is_kept).take(CERTIFICATE_SEARCH);
        conflicts
            .witnesses(corpus, id, &mut neighbours.filter(|&line| self.turn(corpus, line) < own), &mut Vec::new())
            .or_else(|| {
                let ranks_before = |line| is_kept(line) && self.turn(corpus, line) < own;
                *thorough_searches? += 1;
                Some(conflicts.find(corpus, id, ranks_before)?.lines.clone())
            })
            .unwrap_or(cited)
    }
}
