//! The last verdict on each `?` and `*` line, and which of them a new grammar calls into question.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::fault::{fault, lacks_usage};
use crate::corpus::{Line, LineId};
use crate::grammar::{Grammar, TypeId, WordChange, WordId};
use crate::ide::diagnostic::{Code, Finding};
use crate::ide::lookup::census::Census;
use crate::ide::snapshot::Snapshot;
use crate::ide::wording::advice::needs_no_directive;
use crate::parse::Chart;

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
    /// The lines that certainly fail, but whose advice or citations may be out of date.
    to_reword: FxHashSet<LineId>,
}

/// What the verdicts were reached under.
#[derive(Clone, Debug)]
struct Basis {
    learnings: u64,
    grammar: Arc<Grammar>,
    assignments: Vec<LineId>,
}

/// The `?` lines that hold each word, and those that write a variable or a meaning. Some may have gone since.
#[derive(Clone, Debug, Default)]
struct Index {
    by_word: FxHashMap<WordId, Vec<LineId>>,
    always_questioned: Vec<LineId>,
}

#[derive(Clone, Debug)]
pub struct Failure {
    finding: Arc<Finding>,
    /// Whether it tells only of the types of the line's own words. Advice rests on the whole grammar.
    is_local: bool,
    /// Whether it is of a star, and has yet to cite the samples behind that.
    lacks_usage: bool,
}

impl Failure {
    /// `None` if the line holds.
    pub fn find(snapshot: &Snapshot, chart: &mut Chart, id: LineId) -> Option<Self> {
        let phrase = snapshot.corpus[id].phrase()?;
        let lacks_usage = snapshot.is_starred(id) && lacks_usage(snapshot, phrase);
        let finding = fault(snapshot, chart, id)?;
        let lacks_usage = lacks_usage && finding.code == Code::Overgenerated;
        let is_known = |word| !snapshot.grammar().entries(word).is_empty();
        let is_local = phrase.words().all(is_known) && needs_no_directive(snapshot, phrase);
        Some(Self { finding: finding.into(), is_local, lacks_usage })
    }
}

impl Verdicts {
    pub fn due(&self) -> impl Iterator<Item = LineId> {
        self.due.iter().copied()
    }

    pub fn unjudged(&self) -> impl Iterator<Item = LineId> {
        self.unjudged.iter().copied()
    }

    pub fn to_reword(&self) -> impl Iterator<Item = LineId> {
        self.to_reword.iter().copied()
    }

    pub fn lack_usage(&self) -> bool {
        self.to_reword().any(|id| self.failing[&id].lacks_usage)
    }

    pub fn findings(&self) -> impl Iterator<Item = &Arc<Finding>> {
        self.failing.values().map(|failure| &failure.finding)
    }

    pub fn enter(&mut self, id: LineId, failure: Option<Failure>) {
        self.due.remove(&id);
        self.unjudged.remove(&id);
        match failure.as_ref().is_some_and(|failure| failure.lacks_usage) {
            true => self.to_reword.insert(id),
            false => self.to_reword.remove(&id),
        };
        match failure {
            Some(failure) => self.failing.insert(id, failure),
            None => self.failing.remove(&id),
        };
    }

    /// Catches up with the edits, by noting the lines whose verdict, or its wording, may differ.
    pub fn follow(&mut self, snapshot: &Snapshot) {
        let corpus = &snapshot.corpus;
        self.failing.retain(|&id, _| corpus.contains(id));
        self.to_reword.retain(|&id| corpus.contains(id));
        if self.basis.as_ref().is_none_or(|basis| basis.learnings != snapshot.learnings) {
            let (grammar, assignments) = (snapshot.grammar().clone(), corpus.assignments().to_vec());
            let old = self.basis.replace(Basis { learnings: snapshot.learnings, grammar, assignments });
            if let Some(old) = old.filter(|it| !Arc::ptr_eq(&it.grammar, snapshot.grammar()))
                && !corpus.checks().is_empty()
            {
                self.question(snapshot, &old);
            }
            // The warning on a star cites the samples behind it.
            self.due.extend(corpus.stars());
        }
        for id in corpus.added_since(std::mem::replace(&mut self.ids_used, corpus.ids_used())) {
            if matches!(corpus[id], Line::Check(_) | Line::Star(_)) {
                self.due.insert(id);
                self.unjudged.insert(id);
                self.index_line(snapshot, id);
            }
        }
        self.due.retain(|&id| corpus.contains(id));
        self.unjudged.retain(|&id| corpus.contains(id));
    }

    fn index_line(&mut self, snapshot: &Snapshot, id: LineId) {
        let Line::Check(phrase) = &snapshot.corpus[id] else { return };
        let index = Arc::make_mut(&mut self.index);
        for word in phrase.words() {
            index.by_word.entry(word).or_default().push(id);
        }
        if phrase.writes_variables(snapshot.corpus.types()) || snapshot.meaning_at_stake(id).is_some() {
            index.always_questioned.push(id);
        }
    }

    /// Notes the `?` lines that the new grammar may judge or word otherwise.
    fn question(&mut self, snapshot: &Snapshot, old: &Basis) {
        let (corpus, new) = (&snapshot.corpus, snapshot.grammar());
        // Any entry may be the one that writes a feature on a stem, which shows in the types of other words.
        // Nor does a comparison of types tell whose meaning has changed.
        if !new.types().features().is_empty() || new.has_meanings() || old.grammar.has_meanings() {
            return self.due.extend(corpus.checks());
        }
        let (changes, vocabulary) = (new.changes_since(&old.grammar, &corpus.words_by_frequency()), new.vocabulary());
        self.due.extend(&self.index.always_questioned);
        if changes.iter().all(|&change| change == WordChange::Same) && old.assignments == corpus.assignments() {
            return;
        }
        let changed = vocabulary.ids().filter(|word| changes[word.index()] == WordChange::Changed);
        // A line that holds goes on holding, whatever its words gain.
        let losers = changed.filter(|&word| !keeps_entries(&old.grammar, new, word));
        let written_as = losers.flat_map(|word| [Some(word), vocabulary.get(vocabulary.spelling(word).0, None)]);
        self.due.extend(written_as.flatten().dedup().filter_map(|word| self.index.by_word.get(&word)).flatten());
        // A variable may have a new name, which shows in a warning.
        let is_same = |word| {
            let mut readings = corpus.vocabulary().readings(word);
            readings.all(|it| changes.get(it.index()).is_none_or(|&change| change == WordChange::Same))
        };
        for (&id, failure) in &self.failing {
            if !corpus[id].words().all(is_same) {
                self.due.insert(id);
            } else if !(failure.is_local && snapshot.get::<Census>().yields_goal) {
                self.to_reword.insert(id);
            }
        }
    }
}

/// Whether the word's old entries have no variables, and are all still there.
fn keeps_entries(old: &Grammar, new: &Grammar, word: WordId) -> bool {
    let stays = |&ty: &TypeId| new.entries(word).iter().any(|&entry| new.fits(entry, old.types(), ty));
    old.entries(word).iter().all(|ty| old.types().is_ground(*ty) && stays(ty))
}
