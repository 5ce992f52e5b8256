//! The definite samples that are kept when each is taken in turn, the best attested first.
//!
//! After an edit the answer is mended instead of found again. A set of kept samples is the right one exactly if it is
//! consistent, and every other sample conflicts with kept ones whose turn comes before its own. Those are the sample's
//! *certificate*, and only the samples that lose theirs are looked at.

use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::editable::Editable;
use super::remainder::Remainder;
use crate::corpus::{Changes, Corpus, LineId};
use crate::grammar::Grammar;
use crate::learn::blame::{Causes, Conflict, Rank, Ranks};
use crate::learn::neighbours::Neighbours;
use crate::learn::rigid::Rigid;
use crate::unify::{Equations, OneType, shrink};

/// Speed only. How many neighbours are read in search of a certificate, before kept samples are evicted instead.
const CERTIFICATE_READS: usize = 2_000;
/// Speed only. Past this many evictions, starting again is quicker.
const EVICTIONS: usize = 6;
/// Speed only. Finding one certificate among neighbours costs about as much as adding this many samples.
const SEARCH_COST: usize = 500;
/// Speed only. Finding it in a pass over the basis, and checking it at each edit, costs about as much as this many.
const CERTIFICATE_COST: usize = 10;
/// Speed only. So few searches or certificates are worth their cost in any corpus.
const FEW: usize = 4;

/// With more samples than this left out, starting again is quicker than mending.
pub fn most_to_mend(corpus: &Corpus) -> usize {
    FEW.max(corpus.sample_count() / CERTIFICATE_COST)
}

/// Each left-out sample with its certificate, once one has been needed.
type Certificates = FxHashMap<LineId, Option<Vec<LineId>>>;

fn is_kept(corpus: &Corpus, left_out: &Certificates, id: LineId) -> bool {
    !left_out.contains_key(&id) && corpus.is_definite(id)
}

#[derive(Debug)]
pub struct Run {
    kept: Editable,
    /// Samples that are taken before all others, whatever their rank.
    favoured: IndexSet<LineId, FxBuildHasher>,
    /// The grammar, and the revision that it is of.
    grammar: Option<(u64, Arc<Grammar>)>,
    left_out: Certificates,
    /// Whether a whole run left samples out, and the basis has not been asked for their certificates yet.
    lacks_certificates: bool,
    /// Made once a conflict rests on a distant line.
    remainder: Option<Remainder>,
}

impl Run {
    pub fn new(corpus: &Corpus, ranks: &Ranks, one_type: OneType) -> Self {
        // Without a conflict the order makes no difference, and ranking is spared.
        match Rigid::of(corpus, one_type) {
            Some(rigid) => Self::of(rigid, IndexSet::default(), Certificates::default()),
            None => Self::in_order(corpus, one_type, Vec::new(), &ranks.order(corpus), usize::MAX)
                .expect("any number may be left out"),
        }
    }

    /// Takes the `favoured` samples and then the others in this order, unless more than `most_left_out` do not fit.
    pub fn in_order(
        corpus: &Corpus,
        one_type: OneType,
        favoured: Vec<LineId>,
        order: &[LineId],
        most_left_out: usize,
    ) -> Option<Self> {
        let (mut rigid, favoured) = (Rigid::new(corpus, one_type), IndexSet::from_iter(favoured));
        let order = favoured.iter().chain(order.iter().filter(|&id| !favoured.contains(id))).copied();
        let misfits = rigid.misfits(corpus, order).take(most_left_out.saturating_add(1));
        let left_out: Certificates = misfits.map(|id| (id, None)).collect();
        (left_out.len() <= most_left_out).then(|| Self::of(rigid, favoured, left_out))
    }

    fn of(rigid: Rigid, favoured: IndexSet<LineId, FxBuildHasher>, left_out: Certificates) -> Self {
        let lacks_certificates = !left_out.is_empty();
        Self { kept: Editable::new(rigid), favoured, grammar: None, left_out, lacks_certificates, remainder: None }
    }

    pub fn rigid(&mut self) -> &mut Rigid {
        &mut self.kept.rigid
    }

    pub fn grammar(&mut self, corpus: &Corpus) -> Arc<Grammar> {
        let revision = self.kept.revision;
        self.grammar.take_if(|(of, _)| *of != revision);
        self.grammar.get_or_insert_with(|| (revision, self.kept.rigid.grammar(corpus).into())).1.clone()
    }

    pub fn one_type(&self) -> OneType {
        self.kept.rigid.equations.one_type
    }

    pub fn favoured(&self) -> impl Iterator<Item = LineId> {
        self.favoured.iter().copied()
    }

    pub fn is_kept(&self, corpus: &Corpus, id: LineId) -> bool {
        is_kept(corpus, &self.left_out, id)
    }

    pub fn left_out(&self) -> impl ExactSizeIterator<Item = LineId> + '_ {
        self.left_out.keys().copied()
    }

    /// The conflict of a left-out sample with the kept lines.
    pub fn explain(&mut self, corpus: &Corpus, id: LineId, causes: &mut Causes) -> Arc<Conflict> {
        let (one_type, is_kept) = (self.one_type(), |line| is_kept(corpus, &self.left_out, line));
        causes.explain(corpus, id, is_kept, |misfits, given| {
            if misfits.met.is_empty() {
                return None;
            }
            self.remainder.take_if(|remainder| remainder.revision != misfits.revision);
            let remainder = self.remainder.get_or_insert_with(|| Remainder::new(corpus, one_type, misfits, is_kept));
            remainder.guess(corpus, given, is_kept)
        })
    }

    /// When the line is taken: assignments first, then the favoured samples, then the others by rank.
    fn turn(&self, corpus: &Corpus, ranks: &Ranks, id: LineId) -> (Option<usize>, Rank) {
        (corpus.sample(id).map(|_| self.favoured.get_index_of(&id).unwrap_or(usize::MAX)), ranks.of(corpus, id))
    }

    /// Catches up with an edit, or gives `None` if starting again is quicker.
    pub fn mend(mut self, corpus: &Corpus, changes: &Changes, ranks: &Ranks, causes: &mut Causes) -> Option<Self> {
        let is_large = changes.added.len() > corpus.sample_count() / 4 + FEW;
        if changes.meanings || is_large || self.left_out.len() > most_to_mend(corpus) {
            return None;
        }
        self.grammar.take_if(|_| changes.word_order);
        self.remainder.take_if(|_| changes.assignments || self.left_out.is_empty());
        self.left_out.retain(|&id, _| corpus.contains(id));
        self.left_out.extend(changes.added.iter().filter(|&&id| corpus.is_definite(id)).map(|&id| (id, None)));
        if changes.assignments {
            for certificate in self.left_out.values_mut() {
                *certificate = None;
            }
        }
        self.withdraw(corpus, &changes.removed, changes.assignments);
        self.certify_from_basis(corpus, ranks);
        let mut searches_left = FEW.max(corpus.sample_count() / SEARCH_COST);
        'evict: for _ in 0..=EVICTIONS {
            for id in self.uncertified(corpus, ranks) {
                if self.admit(corpus, id) {
                    continue;
                }
                searches_left = searches_left.checked_sub(1)?;
                let witnesses = self.witnesses(corpus, ranks, id, causes);
                let last = witnesses.iter().copied().chain([id]).max_by_key(|&line| self.turn(corpus, ranks, line));
                if let Some(last) = last.filter(|&last| last != id) {
                    self.left_out.insert(last, None);
                    self.withdraw(corpus, &[last], false);
                    continue 'evict;
                }
                self.left_out.insert(id, Some(witnesses));
            }
            return Some(self);
        }
        None
    }

    /// Finds in one pass the certificates that the basis holds. After a whole run, that is all of them.
    pub fn certify_from_basis(&mut self, corpus: &Corpus, ranks: &Ranks) {
        if self.left_out.len() > most_to_mend(corpus) || !std::mem::take(&mut self.lacks_certificates) {
            return;
        }
        let lines = self.kept.rigid.basis.keys().chain(self.left_out.keys()).chain(corpus.assignments()).copied();
        let (mut equations, mut scratch) = (Equations::explaining(self.one_type()), Equations::new(self.one_type()));
        for id in lines.sorted_by_cached_key(|&id| self.turn(corpus, ranks, id)) {
            let Some(certificate) = self.left_out.get_mut(&id) else {
                equations.add(corpus, id);
                continue;
            };
            let Some(lines) = equations.objectors(corpus, id) else { continue };
            *certificate = Some(scratch.attempt(|scratch| match scratch.add(corpus, id) {
                true => shrink(scratch, &lines, &|scratch, line| scratch.add(corpus, line), &|_| false),
                false => Vec::new(),
            }));
        }
    }

    /// Keeps a left-out sample, if it now fits.
    fn admit(&mut self, corpus: &Corpus, id: LineId) -> bool {
        if !self.kept.add(corpus, id) {
            return false;
        }
        self.left_out.remove(&id);
        if let Some(remainder) = &mut self.remainder {
            remainder.add(corpus, id);
        }
        true
    }

    fn withdraw(&mut self, corpus: &Corpus, gone: &[LineId], reassigned: bool) {
        let is_kept = |id| is_kept(corpus, &self.left_out, id);
        if let Some(remainder) = &mut self.remainder {
            remainder.withdraw(corpus, gone, is_kept);
        }
        let misfits = self.kept.withdraw(corpus, gone, reassigned, is_kept);
        self.left_out.extend(misfits.into_iter().map(|id| (id, None)));
    }

    /// The left-out samples that have no certificate, or one that no longer holds, in turn.
    fn uncertified(&self, corpus: &Corpus, ranks: &Ranks) -> Vec<LineId> {
        let turn = |line| self.turn(corpus, ranks, line);
        let is_certified = |id, lines: &[LineId]| {
            lines
                .iter()
                .all(|&line| corpus.contains(line) && !self.left_out.contains_key(&line) && turn(line) < turn(id))
        };
        let uncertified =
            self.left_out.iter().filter(|&(&id, lines)| !lines.as_ref().is_some_and(|it| is_certified(id, it)));
        uncertified.map(|(&id, _)| id).sorted_by_cached_key(|&id| turn(id)).collect()
    }

    /// Kept lines that conflict with the sample: ones whose turns all come before its own, if such are near.
    fn witnesses(&mut self, corpus: &Corpus, ranks: &Ranks, id: LineId, causes: &mut Causes) -> Vec<LineId> {
        let (own, cited) = (self.turn(corpus, ranks, id), self.explain(corpus, id, causes).lines.clone());
        let is_earlier = |line: &LineId| self.turn(corpus, ranks, *line) < own;
        if cited.iter().all(is_earlier) {
            return cited;
        }
        // What is cited may hold a distant line, which no neighbour can stand in for.
        let words = std::iter::once(&id).chain(&cited).flat_map(|&line| corpus[line].words());
        let neighbours = Neighbours::new(corpus, self.one_type(), words, |line| self.is_kept(corpus, line));
        let others = neighbours.take(CERTIFICATE_READS).filter(|line| !cited.contains(line));
        let earlier = causes.witnesses(corpus, id, &mut cited.iter().copied().chain(others).filter(is_earlier));
        earlier.unwrap_or(cited)
    }
}
