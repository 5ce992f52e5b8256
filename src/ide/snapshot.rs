//! A project and what was learned from it, at one moment. Features and diagnostics are functions of this.

use std::ops::Deref;
use std::sync::Arc;

use super::location::FileId;
use super::memo::{Memoised, Memos};
use super::project::Project;
use crate::corpus::LineId;
use crate::grammar::print::TypePrinter;
use crate::grammar::{Grammar, Phrase, WordId};
use crate::learn::{LeftOut, Outcome};
use crate::parse::{Chart, Senses};

/// It never changes, is cheap to clone, and can be sent to another thread for slow work.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub(super) project: Arc<Project>,
    pub(super) outcome: Arc<Outcome>,
    pub(super) progress: Progress,
    /// How many outcomes there have been, and how many lines when the text last agreed with one.
    pub(super) learnings: u64,
    pub(super) ids_learned: usize,
    pub(super) memos: Arc<Memos>,
}

/// How the outcome stands to the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    /// What is learned from has changed since.
    Edited,
    /// The same, and a search for the new outcome is under way.
    Searching,
    Learned,
}

/// A value that follows from a snapshot and is worth keeping. See [`Snapshot::get`].
pub trait Derived: Sized + Send + Sync + 'static {
    /// Whether it rests on just what is learned and learned from, and so stays true while comments and `?` lines change.
    const OUTLIVES_CHECKS: bool = false;

    fn derive(snapshot: &Snapshot) -> Self;
}

impl<T: Derived> Memoised for T {
    const OUTLIVES_CHECKS: bool = <T as Derived>::OUTLIVES_CHECKS;
}

impl Snapshot {
    /// The derived value, which is worked out once for a snapshot and its clones.
    pub fn get<T: Derived>(&self) -> Arc<T> {
        self.memos.get_or_make(|| T::derive(self))
    }

    /// Whether [`Snapshot::get`] would answer at once.
    pub fn has<T: Derived>(&self) -> bool {
        self.memos.is_fresh::<T>()
    }

    /// For a value that is too slow to wait for: this snapshot's if it is there, and otherwise an earlier one's.
    pub fn latest<T: Derived>(&self) -> Option<Arc<T>> {
        self.memos.latest()
    }

    /// For [`Derived::derive`] to update in place of starting afresh: the value of an earlier snapshot.
    pub fn take_earlier<T: Derived + Clone + Default>(&self) -> T {
        self.memos.take_stale().map(Arc::unwrap_or_clone).unwrap_or_default()
    }

    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    pub fn grammar(&self) -> &Arc<Grammar> {
        &self.outcome.grammar
    }

    pub fn is_searching(&self) -> bool {
        self.progress == Progress::Searching
    }

    /// Whether an edit has brought something new to learn, and so made any running search void.
    pub fn needs_learning(&self) -> bool {
        self.progress == Progress::Edited
    }

    /// Whether the grammar is that of the text as it now is.
    pub fn is_learned(&self) -> bool {
        self.progress == Progress::Learned
    }

    pub fn left_out(&self, id: LineId) -> Option<&LeftOut> {
        self.outcome.left_out_at(&self.corpus, id)
    }

    /// The samples that hold the word and are not left out, in order.
    pub fn kept_uses(&self, word: WordId) -> impl Iterator<Item = LineId> {
        self.corpus.uses(word).iter().copied().filter(|&id| self.left_out(id).is_none())
    }

    /// Writes the grammar's types in a file's notation.
    pub fn printer(&self, file: FileId) -> TypePrinter<'_> {
        TypePrinter::new(self.grammar().types(), self.notation(file))
    }

    /// A chart in which a plain word stands for any of its senses, as in a `?` line.
    pub fn chart(&self) -> Chart<'_> {
        Chart::new(self.grammar(), Senses::Any)
    }

    /// A chart that reads words as this line does.
    pub fn chart_for(&self, id: LineId) -> Chart<'_> {
        if self.corpus.sample(id).is_some() { Chart::new(self.grammar(), Senses::Exact) } else { self.chart() }
    }

    /// The chart of a sample, a `?` line or a `*` line under the grammar.
    pub fn parsed(&self, id: LineId) -> Option<(&Phrase, Chart<'_>)> {
        let phrase = self.corpus[id].phrase()?;
        let mut chart = self.chart_for(id);
        chart.parse(phrase, self.corpus.types());
        Some((phrase, chart))
    }
}

impl Deref for Snapshot {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.project
    }
}
