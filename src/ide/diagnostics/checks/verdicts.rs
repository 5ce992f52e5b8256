//! The last verdict on each `?` and `*` line, and which of them a new grammar calls into question.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::fault::fault;
use crate::corpus::{Corpus, Line, LineId};
use crate::grammar::{Grammar, WordChange, WordId};
use crate::ide::diagnostic::Finding;
use crate::ide::lookup::census::Census;
use crate::ide::snapshot::Snapshot;
use crate::ide::wording::advice::needs_no_directive;
use crate::parse::Chart;
use crate::unify::{Slot, slot_of};

#[derive(Clone, Debug, Default)]
pub struct Verdicts {
    basis: Option<Basis>,
    /// How many lines there had been at the last update.
    ids_used: usize,
    index: Arc<Index>,
    due: FxHashSet<LineId>,
    /// Those of the due lines that are new.
    unjudged: FxHashSet<LineId>,
    failing: FxHashMap<LineId, Failure>,
    witnesses: FxHashMap<LineId, Witness>,
}

/// What the verdicts were reached under.
#[derive(Clone, Debug)]
struct Basis {
    learnings: u64,
    grammar: Arc<Grammar>,
    assignments: Vec<LineId>,
}

/// The `?` lines that hold each word, and those that write a variable. Some may have gone since.
#[derive(Clone, Debug, Default)]
struct Index {
    by_word: FxHashMap<WordId, Vec<LineId>>,
    with_variables: Vec<LineId>,
}

/// The entries of one derivation of a `?` line. It holds for as long as they stay, whatever else its words gain or lose.
type Witness = Arc<[(WordId, Slot)]>;

#[derive(Clone, Debug)]
pub struct Failure {
    finding: Arc<Finding>,
    /// Whether it tells only of the types of the line's own words. Advice rests on the whole grammar.
    is_local: bool,
}

pub enum Verdict {
    /// There is a witness where a word has other entries too.
    Holds(Option<Witness>),
    Fails(Failure),
}

impl Verdict {
    pub fn reach(snapshot: &Snapshot, chart: &mut Chart, id: LineId) -> Self {
        let (grammar, phrase) = (snapshot.grammar(), snapshot.corpus[id].phrase().expect("a check has a phrase"));
        if let Some(finding) = fault(snapshot, chart, id) {
            let is_known = |word| !grammar.entries(word).is_empty();
            let is_local = phrase.words().all(is_known) && needs_no_directive(snapshot, phrase);
            return Self::Fails(Failure { finding: finding.into(), is_local });
        }
        let wants_witness = snapshot.may_be_edited()
            && snapshot.meaning_at_stake(id).is_none()
            && phrase.words().any(|word| grammar.entries(word).len() > 1);
        let derivation = wants_witness.then(|| chart.derivation()).flatten();
        Self::Holds(derivation.map(|it| it.entries().map(|it| (it.word, slot_of(grammar, it.word, it.ty))).collect()))
    }
}

impl Verdicts {
    pub fn due(&self) -> impl Iterator<Item = LineId> {
        self.due.iter().copied()
    }

    pub fn unjudged(&self) -> impl Iterator<Item = LineId> {
        self.unjudged.iter().copied()
    }

    pub fn findings(&self) -> impl Iterator<Item = &Arc<Finding>> {
        self.failing.values().map(|failure| &failure.finding)
    }

    pub fn enter(&mut self, id: LineId, verdict: Verdict) {
        self.due.remove(&id);
        self.unjudged.remove(&id);
        self.failing.remove(&id);
        match verdict {
            Verdict::Holds(witness) => self.witnesses.extend(witness.map(|witness| (id, witness))),
            Verdict::Fails(failure) => self.failing.extend([(id, failure)]),
        }
    }

    /// Catches up with the edits, by making due the lines whose verdict, or its wording, may differ.
    pub fn follow(&mut self, snapshot: &Snapshot) {
        let corpus = &snapshot.corpus;
        self.failing.retain(|&id, _| corpus.contains(id));
        if self.basis.as_ref().is_none_or(|basis| basis.learnings != snapshot.learnings) {
            let (grammar, assignments) = (snapshot.grammar().clone(), corpus.assignments().to_vec());
            let old = self.basis.replace(Basis { learnings: snapshot.learnings, grammar, assignments });
            if let Some(old) = old.filter(|it| !Arc::ptr_eq(&it.grammar, snapshot.grammar()))
                && !corpus.checks().is_empty()
            {
                for id in self.questioned(snapshot, &old) {
                    self.due.insert(id);
                    self.witnesses.remove(&id);
                }
            }
            // The warning on a star cites the samples behind it.
            self.due.extend(corpus.stars());
        }
        for id in corpus.added_since(std::mem::replace(&mut self.ids_used, corpus.ids_used())) {
            if matches!(corpus[id], Line::Check(_) | Line::Star(_)) {
                self.due.insert(id);
                self.unjudged.insert(id);
                self.index_line(corpus, id);
            }
        }
        self.due.retain(|&id| corpus.contains(id));
        self.unjudged.retain(|&id| corpus.contains(id));
    }

    fn index_line(&mut self, corpus: &Corpus, id: LineId) {
        let Line::Check(phrase) = &corpus[id] else { return };
        let index = Arc::make_mut(&mut self.index);
        for word in phrase.words() {
            index.by_word.entry(word).or_default().push(id);
        }
        if phrase.writes_variables(corpus.types()) {
            index.with_variables.push(id);
        }
    }

    /// The `?` lines that the new grammar may judge otherwise. The witnesses of the others are renumbered for it.
    fn questioned(&mut self, snapshot: &Snapshot, old: &Basis) -> Vec<LineId> {
        let (corpus, new) = (&snapshot.corpus, snapshot.grammar());
        // Any entry may be the one that writes a feature on a stem, which shows in the types of other words.
        // Nor does a comparison of types tell whose meaning has changed.
        if !new.types().features().is_empty() || new.has_meanings() || old.grammar.has_meanings() {
            return corpus.checks().to_vec();
        }
        let (changes, vocabulary) = (new.changes_since(&old.grammar, &corpus.words_by_frequency()), new.vocabulary());
        let mut questioned = self.index.with_variables.clone();
        if changes.iter().all(|&change| change == WordChange::Same) && old.assignments == corpus.assignments() {
            return questioned;
        }
        let changed = vocabulary.ids().filter(|word| changes[word.index()] == WordChange::Changed);
        let moves: FxHashMap<WordId, _> = changed.map(|word| (word, new_slots(&old.grammar, new, word))).collect();
        let written_as = moves.keys().flat_map(|&word| [Some(word), vocabulary.get(vocabulary.spelling(word).0, None)]);
        let with_changed_word = written_as.flatten().dedup().filter_map(|word| self.index.by_word.get(&word)).flatten();
        for &id in with_changed_word.filter(|&&id| corpus.contains(id)).sorted_unstable().dedup() {
            let moved = |&(word, slot): &(WordId, Slot)| match moves.get(&word) {
                Some(slots) => Some((word, slots[slot as usize]?)),
                None => Some((word, slot)),
            };
            match self.witnesses.get(&id).and_then(|witness| witness.iter().map(moved).collect()) {
                Some(witness) => self.witnesses.extend([(id, witness)]),
                None => questioned.push(id),
            }
        }
        // A variable may have a new name, which shows in a warning.
        let is_same = |word| {
            let mut readings = corpus.vocabulary().readings(word);
            readings.all(|it| changes.get(it.index()).is_none_or(|&change| change == WordChange::Same))
        };
        let reworded = self.failing.iter().filter(|&(&id, failure)| {
            !(failure.is_local && snapshot.get::<Census>().yields_goal && corpus[id].words().all(is_same))
        });
        questioned.extend(reworded.map(|(id, _)| id));
        questioned
    }
}

/// Where each of a word's old entries now is, if it has no variables and is still there.
fn new_slots(old: &Grammar, new: &Grammar, word: WordId) -> Vec<Option<Slot>> {
    let slot = |&ty| {
        let is_same = |&entry: &_| old.types().is_ground(ty) && new.fits(entry, old.types(), ty);
        new.entries(word).iter().position(is_same).map(|slot| slot as Slot)
    };
    old.entries(word).iter().map(slot).collect()
}
