//! The one thing in this layer that changes: it takes edits, relearns, and hands out snapshots.

use std::sync::Arc;

use ropey::Rope;

use super::location::FileId;
use super::project::{Project, Reread};
use super::snapshot::{Progress, Snapshot};
use crate::budget::Monitor;
use crate::ide::project::loading::{Loader, NoFiles, Source};
use crate::ide::project::settings::Overrides;
use crate::learn::{Learner, Learning, Outcome, Search};

/// Edit it with [`Host::set_text`], call [`Host::relearn`], and then put questions to [`Host::snapshot`].
#[derive(Debug)]
pub struct Host {
    snapshot: Snapshot,
    learner: Learner,
}

/// Reads and learns from a text that uses no other.
pub fn learn_text(text: &str) -> Snapshot {
    let mut host = Host::read_text(text);
    host.relearn();
    host.snapshot
}

impl Host {
    /// Reads the files, and learns nothing yet.
    pub fn read(roots: &[Source], loader: &dyn Loader, overrides: Overrides) -> Self {
        Self::new(Project::read(roots, loader, overrides))
    }

    /// Reads a text that uses no other, and learns nothing yet.
    pub fn read_text(text: &str) -> Self {
        Self::read(&[Source::named("text", text)], &NoFiles, Overrides::default())
    }

    fn new(project: Project) -> Self {
        let outcome = Arc::new(Outcome::empty(&project.corpus));
        let snapshot = Snapshot {
            project: project.into(),
            outcome,
            progress: Progress::Edited,
            learnings: 0,
            ids_learned: 0,
            memos: Arc::default(),
        };
        Self { snapshot, learner: Learner::default() }
    }

    /// A clone of it stays as it is, whatever the host does next.
    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    pub fn into_snapshot(self) -> Snapshot {
        self.snapshot
    }

    /// Gives a file a new text, and parses the statements that differ.
    pub fn set_text(&mut self, file: FileId, text: Rope, loader: &dyn Loader) {
        let settings = self.snapshot.settings();
        if let Err(Reread) = self.project_mut().set_text(file, text) {
            *self = Self::new(self.snapshot.reread(loader));
        } else if self.snapshot.corpus.has_new_lessons() || self.snapshot.settings() != settings {
            self.advance(Progress::Edited);
        } else {
            self.snapshot.memos = self.snapshot.memos.outdated_by_checks().into();
            self.note_lines_learned();
        }
    }

    /// Loads the used files again, and says whether any has changed.
    pub fn refresh(&mut self, loader: &dyn Loader) -> bool {
        let mut has_changed = false;
        loop {
            match self.snapshot.changed_file(loader) {
                Ok(None) => return has_changed,
                Ok(Some((file, text))) => self.set_text(file, text, loader),
                Err(Reread) => *self = Self::new(self.snapshot.reread(loader)),
            }
            has_changed = true;
        }
    }

    /// Brings the grammar up to date with the text.
    pub fn relearn(&mut self) {
        if let Some(search) = self.begin_learning() {
            self.finish_learning(search.run(&Monitor::default()));
        }
    }

    /// The same, except that a search is handed back to be run. Until its outcome is given to
    /// [`Host::finish_learning`], snapshots hold the last one. An edit makes the search void if the snapshot then
    /// [needs learning](Snapshot::needs_learning).
    pub fn begin_learning(&mut self) -> Option<Search> {
        if self.snapshot.is_learned() {
            return None;
        }
        let changes = self.project_mut().corpus.take_changes();
        let Snapshot { project, outcome, .. } = &mut self.snapshot;
        match self.learner.relearn(&project.corpus, &changes, project.settings()) {
            Learning::Done(outcome) => {
                self.finish_learning(outcome);
                None
            }
            Learning::Needs(search) => {
                Arc::make_mut(outcome).left_out.retain(|left_out| project.corpus.contains(left_out.line));
                self.advance(Progress::Searching);
                Some(*search)
            }
        }
    }

    pub fn finish_learning(&mut self, mut outcome: Outcome) {
        self.snapshot.complete(&mut outcome.grammar);
        self.snapshot.outcome = outcome.into();
        self.snapshot.learnings += 1;
        self.advance(Progress::Learned);
        self.note_lines_learned();
    }

    fn note_lines_learned(&mut self) {
        if self.snapshot.is_learned() {
            self.snapshot.ids_learned = self.snapshot.corpus.ids_used();
        }
    }

    /// After learning, does what the next edit would otherwise wait for.
    pub fn prepare_for_edits(&mut self) {
        self.learner.prepare_for_edits(&self.snapshot.corpus);
    }

    /// Every change to what is learned passes through here, so no cache has to know what makes it stale.
    fn advance(&mut self, progress: Progress) {
        self.snapshot.progress = progress;
        self.snapshot.memos = self.snapshot.memos.outdated().into();
    }

    /// The project is copied only if slow work still holds a snapshot of it.
    fn project_mut(&mut self) -> &mut Project {
        Arc::make_mut(&mut self.snapshot.project)
    }
}
