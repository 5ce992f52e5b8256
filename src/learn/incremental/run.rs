//! The definite samples that are kept when each is taken in turn, the best attested first.
//!
//! After an edit the answer is mended instead of found again. A set of kept samples is the right one exactly if it is
//! consistent, and every other sample conflicts with kept ones whose turn comes before its own. Those are the sample's
//! *certificate*, and only the samples that lose theirs are looked at. If too many do, all take their turns again, and a
//! certificate that still holds spares its sample the unification.

use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::certificates::{Certificate, Certificates};
use super::checkpoints::Checkpoints;
use super::editable::Editable;
use super::remainder::Remainder;
use crate::corpus::{Changes, Corpus, LineId};
use crate::grammar::Grammar;
use crate::learn::blame::{Causes, Conflict, Rank, Ranks};
use crate::learn::neighbours::Neighbours;
use crate::learn::rigid::Rigid;
use crate::unify::{Equations, OneType, shrink};

/// Speed only. How many neighbours are read in search of a certificate, before kept samples are evicted instead.
const CERTIFICATE_READS: usize = 1_000;
/// Speed only. Past this many evictions, it is quicker that all take their turns again.
const EVICTIONS: usize = 6;
/// Speed only. With one sample in this many left out, one eviction leads to many.
const SAMPLES_PER_LEFT_OUT: usize = 10;
/// Speed only. Finding one certificate among neighbours costs about as much as adding this many samples.
const SEARCH_COST: usize = 2_000;
/// Speed only. So few searches or samples are worth their cost in any corpus.
const FEW: usize = 4;
/// Speed only. A certificate without spare lines lasts longer, but is worth finding only for this many samples at once.
const SHRUNK: usize = 1_000;

/// What is known of a corpus, whichever samples are kept.
pub struct Setting<'a> {
    pub corpus: &'a Corpus,
    pub ranks: &'a Ranks,
    pub causes: &'a mut Causes,
}

#[derive(Clone, Debug)]
pub struct Run {
    kept: Editable,
    /// Samples that are taken before all others, whatever their rank.
    favoured: IndexSet<LineId, FxBuildHasher>,
    /// The grammar, and the revision that it is of.
    grammar: Option<(u64, Arc<Grammar>)>,
    left_out: Certificates,
    /// The samples that failed in their turn, and whose certificates have not been looked for yet.
    failed: Vec<LineId>,
    /// Those of the last pass, until the run is mended.
    checkpoints: Checkpoints,
    /// Made once a conflict rests on a distant line.
    remainder: Option<Remainder>,
}

impl Run {
    pub fn new(corpus: &Corpus, ranks: &Ranks, one_type: OneType) -> Self {
        // Without a conflict the order makes no difference, and ranking is spared.
        if let Some(rigid) = Rigid::of(corpus, one_type) {
            return Self::of(corpus, rigid);
        }
        let mut run = Self::of(corpus, Rigid::new(corpus, one_type));
        run.take_turns(corpus, ranks);
        run
    }

    fn of(corpus: &Corpus, rigid: Rigid) -> Self {
        let (favoured, left_out, failed, checkpoints) = Default::default();
        Self {
            kept: Editable::new(corpus, rigid),
            favoured,
            grammar: None,
            left_out,
            failed,
            checkpoints,
            remainder: None,
        }
    }

    /// The run that takes these samples first.
    pub fn favouring(&self, favoured: Vec<LineId>, setting: &mut Setting) -> Self {
        let Setting { corpus, ranks, .. } = *setting;
        let mut run = Self { favoured: IndexSet::from_iter(favoured), ..self.clone() };
        if !run.checkpoints.is_empty() {
            let mut rigid = std::mem::replace(&mut run.kept.rigid, Rigid::new(corpus, self.one_type()));
            match run.checkpoints.rewind_to_fit(corpus, &mut rigid, &run.favoured) {
                Some(done) => run.resume_turns(corpus, ranks, rigid, done),
                None => run.take_turns(corpus, ranks),
            }
        } else if run.settle(setting).is_none() {
            run.take_turns(corpus, ranks);
        }
        run
    }

    /// Keeps each sample that fits those kept before it.
    fn take_turns(&mut self, corpus: &Corpus, ranks: &Ranks) {
        self.checkpoints = Checkpoints::default();
        self.resume_turns(corpus, ranks, Rigid::new(corpus, self.one_type()), 0);
    }

    /// The same where the first `done` samples by rank are to fare as they did, and `rigid` holds the kept ones.
    fn resume_turns(&mut self, corpus: &Corpus, ranks: &Ranks, mut rigid: Rigid, done: usize) {
        let (order, mut is_in) = (ranks.order(corpus), vec![false; corpus.ids_used()]);
        for id in corpus.assignments().iter().chain(&order[..done]) {
            is_in[id.index()] = !self.left_out.contains(*id);
        }
        self.failed = order[..done].iter().copied().filter(|&id| self.left_out.lacks_certificate(id)).collect();
        let mut take_turn = |rigid: &mut Rigid, id: LineId| {
            if self.left_out.get(id).is_some_and(|lines| lines.iter().all(|line| is_in[line.index()])) {
                return;
            }
            if rigid.add(corpus, id).is_some() {
                is_in[id.index()] = true;
                self.left_out.remove(id);
            } else {
                self.left_out.insert(id, None);
                self.failed.push(id);
            }
        };
        for &id in &self.favoured {
            take_turn(&mut rigid, id);
        }
        for (index, &id) in order.iter().enumerate().skip(done) {
            self.checkpoints.pass(index, order.len(), &rigid);
            if !self.favoured.contains(&id) {
                take_turn(&mut rigid, id);
            }
        }
        (self.kept, self.grammar, self.remainder) = (Editable::new(corpus, rigid), None, None);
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
        self.left_out.is_kept(corpus, id)
    }

    pub fn is_left_out(&self, id: LineId) -> bool {
        self.left_out.contains(id)
    }

    pub fn left_out(&self) -> impl ExactSizeIterator<Item = LineId> + '_ {
        self.left_out.iter().map(|(id, _)| id)
    }

    /// The conflict of a left-out sample with the kept lines.
    pub fn explain(&mut self, corpus: &Corpus, id: LineId, causes: &mut Causes) -> Arc<Conflict> {
        let (one_type, is_kept) = (self.one_type(), |line| self.left_out.is_kept(corpus, line));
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
    fn turn(&self, corpus: &Corpus, ranks: &Ranks, id: LineId) -> (usize, Rank) {
        let rank = ranks.of(corpus, id);
        (if rank.is_of_sample() { self.favoured.get_index_of(&id).unwrap_or(usize::MAX) } else { 0 }, rank)
    }

    /// Whether a run is worth mending after these changes. The samples that are left must say what they did.
    pub fn is_worth_mending(corpus: &Corpus, changes: &Changes) -> bool {
        !changes.meanings && changes.added.len() <= corpus.sample_count() / 4 + FEW
    }

    /// Catches up with an edit.
    pub fn mend(&mut self, changes: &Changes, setting: &mut Setting) {
        let corpus = setting.corpus;
        self.checkpoints = Checkpoints::default();
        self.grammar.take_if(|_| changes.word_order);
        self.remainder.take_if(|_| self.left_out.len() == 0);
        for &id in &changes.removed {
            self.left_out.remove(id);
        }
        for &id in changes.added.iter().filter(|&&id| corpus.is_definite(id)) {
            self.left_out.insert(id, None);
        }
        let mended = self.withdraw(corpus, &changes.removed).and_then(|()| {
            self.certify(setting);
            self.settle(setting)
        });
        if mended.is_none() {
            self.take_turns(corpus, setting.ranks);
        }
    }

    /// Keeps or certifies each sample that lacks a certificate, unless it is quicker that all take their turns again.
    fn settle(&mut self, setting: &mut Setting) -> Option<()> {
        let (corpus, ranks) = (setting.corpus, setting.ranks);
        let is_far_off = self.left_out.len() > FEW.max(corpus.sample_count() / SAMPLES_PER_LEFT_OUT);
        let mut searches_left = most_searches(corpus);
        'evict: for _ in 0..=EVICTIONS {
            let uncertified = self.uncertified(corpus, ranks);
            if uncertified.len() > searches_left {
                let equations = &mut self.kept.rigid.equations;
                let mut misfits = uncertified.iter().filter(|&&id| !equations.attempt(|it| it.add(corpus, id)));
                if misfits.nth(searches_left).is_some() {
                    return None;
                }
            }
            for id in uncertified {
                if self.admit(corpus, id) {
                    continue;
                }
                searches_left = searches_left.checked_sub(1)?;
                let cited = if is_far_off { None } else { Some(self.explain(corpus, id, setting.causes)) };
                let cited = cited.as_ref().map(|conflict| &conflict.lines[..]);
                if let Some(certificate) = self.find_certificate(id, cited, setting) {
                    self.left_out.insert(id, Some(certificate));
                    continue;
                }
                let last = cited?.iter().copied().max_by_key(|&line| self.turn(corpus, ranks, line))?;
                self.left_out.insert(last, None);
                self.withdraw(corpus, &[last])?;
                continue 'evict;
            }
            return Some(());
        }
        None
    }

    /// Finds the certificates of the samples that failed in their turn: among their neighbours if they are few, and
    /// otherwise in one pass over the basis. Until the next edit, that holds them all.
    pub fn certify(&mut self, setting: &mut Setting) {
        let (corpus, ranks) = (setting.corpus, setting.ranks);
        let mut failed = std::mem::take(&mut self.failed);
        failed.retain(|&id| self.left_out.contains(id));
        if failed.len() <= most_searches(corpus) {
            while let Some(&id) = failed.last()
                && let Some(certificate) = self.find_certificate(id, None, setting)
            {
                self.left_out.insert(id, Some(certificate));
                failed.pop();
            }
        }
        if failed.is_empty() {
            return;
        }
        let lines = self.kept.rigid.basis.keys().chain(&failed).chain(corpus.assignments()).copied();
        let (mut equations, mut scratch) = (Equations::explaining(self.one_type()), Equations::new(self.one_type()));
        for id in lines.sorted_by_cached_key(|&id| self.turn(corpus, ranks, id)) {
            if !self.left_out.contains(id) {
                equations.add(corpus, id);
                continue;
            }
            let Some(mut lines) = equations.objectors(corpus, id) else { continue };
            if failed.len() <= SHRUNK {
                lines = scratch.attempt(|scratch| match scratch.add(corpus, id) {
                    true => shrink(scratch, &lines, &|scratch, line| scratch.add(corpus, line), &|_| false),
                    false => Vec::new(),
                });
            }
            self.left_out.insert(id, Some(Certificate::from_slice(&lines)));
        }
    }

    /// Keeps a left-out sample, if it now fits.
    fn admit(&mut self, corpus: &Corpus, id: LineId) -> bool {
        if !self.kept.add(corpus, id) {
            return false;
        }
        self.left_out.remove(id);
        if let Some(remainder) = &mut self.remainder {
            remainder.add(corpus, id);
        }
        true
    }

    /// `None` if all must take their turns again.
    fn withdraw(&mut self, corpus: &Corpus, gone: &[LineId]) -> Option<()> {
        let is_kept = |id| self.left_out.is_kept(corpus, id);
        let misfits = self.kept.withdraw(corpus, gone, is_kept)?;
        self.remainder.take_if(|remainder| !misfits.is_empty() || !remainder.withdraw(corpus, gone, is_kept));
        for id in misfits {
            self.left_out.insert(id, None);
        }
        Some(())
    }

    /// The left-out samples that have no certificate, or one that no longer holds, in turn.
    fn uncertified(&self, corpus: &Corpus, ranks: &Ranks) -> Vec<LineId> {
        ranks.expect_questions(corpus, self.left_out.len());
        let turn = |line| self.turn(corpus, ranks, line);
        let holds = |id, lines: &Certificate| {
            let own = turn(id);
            lines.iter().all(|&line| corpus.contains(line) && !self.left_out.contains(line) && turn(line) < own)
        };
        let uncertified = self.left_out.iter().filter(|&(id, lines)| !lines.is_some_and(|lines| holds(id, lines)));
        uncertified.map(|(id, _)| id).sorted_by_cached_key(|&id| turn(id)).collect()
    }

    /// Looks among the lines that the sample cites, if those are known, and then among its neighbours.
    fn find_certificate(&self, id: LineId, cited: Option<&[LineId]>, setting: &mut Setting) -> Option<Certificate> {
        let (corpus, ranks) = (setting.corpus, setting.ranks);
        let own = self.turn(corpus, ranks, id);
        let is_earlier = |line: LineId| self.turn(corpus, ranks, line) < own;
        if let Some(cited) = cited.filter(|cited| cited.iter().all(|&line| is_earlier(line))) {
            return Some(Certificate::from_slice(cited));
        }
        // What is cited may hold a distant line, which no neighbour can stand in for.
        let cited = cited.unwrap_or_default();
        let words = std::iter::once(&id).chain(cited).flat_map(|&line| corpus[line].words());
        let accepts = |line| self.is_kept(corpus, line) && is_earlier(line);
        let neighbours = Neighbours::new(corpus, self.one_type(), words, accepts);
        let others = neighbours.take(CERTIFICATE_READS).filter(|line| !cited.contains(line));
        let mut candidates = cited.iter().copied().filter(|&line| is_earlier(line)).chain(others);
        setting.causes.witnesses(corpus, id, &mut candidates).map(Certificate::from_vec)
    }
}

fn most_searches(corpus: &Corpus) -> usize {
    FEW.max(corpus.sample_count() / SEARCH_COST)
}
