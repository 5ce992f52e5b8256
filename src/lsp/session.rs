//! All that the server knows: each open document is the root of a project.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tower_lsp_server::ls_types::{self as lsp, Uri};

use super::abilities::Abilities;
use super::background::Background;
use super::change::Change;
use super::files::{Files, path_of};
use super::ledger::Ledger;
use super::outbox::Outbox;
use super::treebank::Treebank;
use super::typing::Typing;
use crate::budget::Monitor;
use crate::disk;
use crate::ide::{self, Host, Overrides, Snapshot};
use crate::learn::Outcome;
use crate::parallel;

/// A search that takes longer than this has the syntax errors of its text published before it ends.
const SLOW_SEARCH: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub struct Analysis {
    /// `None` until it is read, and after a panic.
    host: Option<Host>,
    /// Whether the text has changed since the project last learned.
    is_stale: bool,
    /// Whether the client has yet to be told the present diagnostics.
    pub is_unpublished: bool,
    pub search: Option<Background<Outcome>>,
    is_search_slow: bool,
    /// It says whether it has changed the diagnostics. One that is cancelled stays until it ends, so none pile up.
    review: Option<Background<bool>>,
    /// Whether a review of this text has panicked.
    has_review_failed: bool,
    /// Whether what the client has drawn from earlier answers may have changed without an edit of this document.
    pub needs_redrawing: bool,
    /// For a document of another format.
    pub treebank: Option<Treebank>,
}

pub type Task = Box<dyn FnOnce(&mut Session) + Send>;

pub struct Session {
    pub outbox: Outbox,
    pub ledger: Ledger,
    pub abilities: Abilities,
    pub files: Files,
    /// The workspace's folders, as the client gave them at the start.
    pub folders: Vec<PathBuf>,
    /// By the path of their buffer.
    pub analyses: BTreeMap<PathBuf, Analysis>,
    /// Whether a text has changed that some other document might use.
    must_refresh: bool,
    pub typing: Typing,
    /// Questions about treebanks that are being read for the first time.
    pub waiting: Vec<(PathBuf, Task)>,
}

impl Session {
    pub fn new(outbox: Outbox) -> Self {
        let (ledger, abilities, files, folders, analyses, typing) = Default::default();
        Self { outbox, ledger, abilities, files, folders, analyses, typing, must_refresh: false, waiting: Vec::new() }
    }

    pub fn open(&mut self, document: lsp::TextDocumentItem) {
        self.release();
        let path = self.files.open(document.uri, document.version, &document.text);
        if document.text.contains(char::REPLACEMENT_CHARACTER) {
            self.warn_of_encoding(&path);
        }
        let treebank = Treebank::at(&path);
        self.analyses.insert(path, Analysis { is_stale: treebank.is_none(), treebank, ..Analysis::default() });
        self.must_refresh = true;
    }

    /// An editor replaces the bytes that it cannot decode, which makes different words one, and saving loses them.
    fn warn_of_encoding(&self, path: &Path) {
        if path.is_file()
            && let Err(error) = disk::read_file(path)
        {
            let message = format!("Some characters of {} were lost as it was opened: {}", path.display(), error.reason);
            let params = lsp::ShowMessageParams { typ: lsp::MessageType::WARNING, message };
            self.outbox.notify::<lsp::notification::ShowMessage>(params);
        }
    }

    pub fn change(&mut self, Change { path, version, texts, .. }: Change) {
        let (Some(buffer), Some(analysis)) = (self.files.buffers.get_mut(&path), self.analyses.get_mut(&path)) else {
            return;
        };
        buffer.version = version;
        if let Some(text) = texts.last() {
            buffer.source.text = text.clone();
        }
        analysis.cancel_review();
        if let Some(treebank) = &mut analysis.treebank {
            let read = analysis.host.as_ref().map(Host::snapshot);
            treebank.note_edit(read.map(|read| read.text(read.written_file(read.main_file()))), &buffer.source.text);
            return;
        }
        (analysis.is_stale, analysis.search, self.must_refresh) = (true, None, true);
        for text in texts {
            analysis.update(|host| host.set_text(host.snapshot().main_file(), text, &self.files));
        }
    }

    /// Keeps each project that holds this document as it is now, to be shown while a line of it is typed.
    pub fn hold(&mut self, document: &Path) {
        let identity = &self.files.buffers[document].source.identity;
        for (path, analysis) in self.analyses.iter().filter(|(_, analysis)| analysis.treebank.is_none()) {
            if let Some(snapshot) = analysis.snapshot().filter(|snapshot| snapshot.file(identity).is_some()) {
                self.typing.held.insert(path.clone(), snapshot.clone());
            }
        }
    }

    /// Lets the client see what has been learned while a line was typed.
    pub fn release(&mut self) {
        for path in std::mem::take(&mut self.typing.held).into_keys() {
            if let Some(analysis) = self.analyses.get_mut(&path) {
                analysis.is_unpublished |= analysis.search.is_none();
                analysis.needs_redrawing = true;
            }
        }
    }

    pub fn close(&mut self, uri: &Uri) {
        self.release();
        self.files.buffers.remove(&path_of(uri));
        self.analyses.remove(&path_of(uri));
        self.disk_changed();
    }

    pub fn disk_changed(&mut self) {
        self.files.forget_disk();
        self.must_refresh = true;
    }

    /// Brings every project up to date, or starts the search that will, which calls `wake` when it ends.
    /// Gives the documents whose search has started.
    pub fn relearn(&mut self, wake: &(impl FnOnce() + Clone + Send + 'static)) -> Vec<PathBuf> {
        let mut searching = Vec::new();
        let must_refresh = std::mem::take(&mut self.must_refresh) || self.files.look_at_disk();
        for (path, analysis) in &mut self.analyses {
            if let Some(treebank) = &mut analysis.treebank {
                if treebank.start_reading(&self.files.buffers[path].source, wake.clone()) {
                    searching.push(path.clone());
                }
                continue;
            }
            if must_refresh && analysis.update(|host| host.refresh(&self.files)) == Some(true) {
                (analysis.is_stale, analysis.needs_redrawing) = (true, true);
            }
            if !std::mem::take(&mut analysis.is_stale) {
                continue;
            }
            if analysis.host.is_none() {
                let roots = [self.files.buffers[path].source.clone()];
                analysis.host =
                    catch_unwind(AssertUnwindSafe(|| Host::read(&roots, &self.files, Overrides::default()))).ok();
            }
            analysis.search = None;
            analysis.cancel_review();
            if let Some(search) = analysis.update(Host::begin_learning).flatten() {
                let budget = search.budget();
                let running = analysis.search.insert(Background::spawn(|monitor| search.run(monitor), wake.clone()));
                if self.abilities.progress {
                    running.show_progress(&self.outbox, budget);
                }
                searching.push(path.clone());
            }
            (analysis.is_unpublished, analysis.is_search_slow) = (analysis.search.is_none(), false);
        }
        searching
    }

    /// Takes in the searches that end within `patience` of their start.
    pub fn collect_searches(&mut self, patience: Duration) {
        for analysis in self.analyses.values_mut() {
            if let Some(host) = analysis.treebank.as_mut().and_then(|treebank| treebank.collect(patience)) {
                let outdated = std::mem::replace(&mut analysis.host, host);
                // Freeing a whole project takes longer than an answer should.
                std::thread::spawn(move || drop(outdated));
                analysis.note_late_diagnostics(self.abilities);
            }
            let Some(search) = &analysis.search else { continue };
            match search.wait(patience) {
                Some(Some(outcome)) => _ = analysis.update(|host| host.finish_learning(outcome)),
                Some(None) => analysis.host = None,
                None => {
                    if search.started.elapsed() > SLOW_SEARCH && !analysis.is_search_slow {
                        analysis.is_search_slow = true;
                        analysis.note_late_diagnostics(self.abilities);
                    }
                    continue;
                }
            }
            (analysis.search, analysis.is_unpublished, analysis.needs_redrawing) = (None, true, true);
        }
    }

    /// Stops a search where it is. The samples that it has not settled are then undecided.
    pub fn cancel_search(&self, token: &lsp::ProgressToken) {
        let searches = self.analyses.values().filter_map(|analysis| analysis.search.as_ref());
        for search in searches.filter(|search| search.token == *token) {
            search.monitor.cancel();
        }
    }

    /// Starts the slow work that waits for a pause in the typing.
    pub fn start_reviews(&mut self, wake: &(impl FnOnce() + Clone + Send + 'static)) {
        for analysis in self.analyses.values_mut().filter(|it| it.review.is_none() && it.needs_review()) {
            let Some(snapshot) = analysis.snapshot().cloned() else { continue };
            let review = move |monitor: &Monitor| parallel::apart(|| ide::review(&snapshot, monitor));
            analysis.review = Some(Background::spawn(review, wake.clone()));
        }
    }

    /// Takes in the reviews that have ended. Gives the documents that have nothing pending any more.
    pub fn collect_reviews(&mut self) -> Vec<PathBuf> {
        let mut reviewed = Vec::new();
        for (path, analysis) in &mut self.analyses {
            let Some(outcome) = analysis.review.as_ref().and_then(|review| review.wait(Duration::ZERO)) else {
                continue;
            };
            if analysis.review.take().is_some_and(|review| review.monitor.is_cancelled()) {
                continue;
            }
            analysis.has_review_failed = outcome.is_none();
            if outcome == Some(true) {
                analysis.note_late_diagnostics(self.abilities);
            }
            if !analysis.needs_review() {
                reviewed.push(path.clone());
            }
        }
        reviewed
    }

    /// Whether a document has no project yet, but will have.
    pub fn is_being_read(&self, path: &Path) -> bool {
        self.analyses.get(path).is_some_and(|analysis| analysis.host.is_none() && analysis.is_behind())
    }

    pub fn answer_waiting(&mut self) {
        for (path, question) in std::mem::take(&mut self.waiting) {
            if self.is_being_read(&path) {
                self.waiting.push((path, question));
            } else {
                let _ = catch_unwind(AssertUnwindSafe(|| question(self)));
            }
        }
    }

    /// Whether there is something to look at even if no message comes.
    pub fn is_busy(&self) -> bool {
        let is_busy =
            |analysis: &Analysis| analysis.search.is_some() || analysis.is_behind() || analysis.needs_review();
        self.files.is_watching() || self.analyses.values().any(is_busy)
    }

    /// Does now what the first edit of a document would otherwise wait for.
    pub fn prepare_for_edits(&mut self) {
        for analysis in self.analyses.values_mut().filter(|analysis| !analysis.is_stale && analysis.treebank.is_none())
        {
            analysis.update(Host::prepare_for_edits);
        }
    }
}

impl Analysis {
    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.host.as_ref().map(Host::snapshot)
    }

    /// Whether it is a treebank whose present text has yet to be read.
    pub fn is_behind(&self) -> bool {
        self.treebank.as_ref().is_some_and(Treebank::is_behind)
    }

    pub fn needs_review(&self) -> bool {
        !self.has_review_failed && !self.is_behind() && self.snapshot().is_some_and(ide::needs_review)
    }

    fn cancel_review(&mut self) {
        self.has_review_failed = false;
        if let Some(review) = &self.review {
            review.monitor.cancel();
        }
    }

    /// A client that pulls diagnostics has already asked for those of this version, and must be told to ask again.
    fn note_late_diagnostics(&mut self, abilities: Abilities) {
        self.is_unpublished = true;
        self.needs_redrawing |= abilities.pulls_diagnostics;
    }

    /// After a panic the project may be half changed, so it is dropped, and read afresh at the next edit.
    fn update<T>(&mut self, change: impl FnOnce(&mut Host) -> T) -> Option<T> {
        let host = self.host.as_mut()?;
        catch_unwind(AssertUnwindSafe(|| change(host))).inspect_err(|_| self.host = None).ok()
    }
}
