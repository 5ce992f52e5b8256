//! All that the server knows: each open document is the root of a project.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tower_lsp_server::ls_types::{self as lsp, Uri};

use super::abilities::Abilities;
use super::analysis::{Analysis, Wake};
use super::change::Change;
use super::files::{Files, path_of};
use super::ledger::Ledger;
use super::outbox::Outbox;
use super::treebank::Treebank;
use super::typing::Typing;
use crate::disk;
use crate::ide::{Host, Overrides};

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
        let analysis = Analysis::new(Treebank::at(&path));
        self.analyses.insert(path, analysis);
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
        if let Some(treebank) = &mut analysis.treebank {
            let read = analysis.host.as_ref().map(Host::snapshot);
            treebank.note_edit(read.map(|read| read.text(read.written_file(read.main_file()))), &buffer.source.text);
            analysis.cancel_review();
            return;
        }
        for text in texts {
            analysis.update(|host| host.set_text(host.snapshot().main_file(), text, &self.files));
        }
        analysis.note_edit();
        self.must_refresh = true;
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
                analysis.is_unpublished |= !analysis.is_withheld();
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
    pub fn relearn(&mut self, wake: &impl Wake) -> Vec<PathBuf> {
        let mut searching = Vec::new();
        let must_refresh = std::mem::take(&mut self.must_refresh) || self.files.look_at_disk();
        for (path, analysis) in &mut self.analyses {
            if let Some(treebank) = &mut analysis.treebank {
                if treebank.start_reading(&self.files.buffers[path].source, wake.clone()) {
                    searching.push(path.clone());
                }
                continue;
            }
            if must_refresh {
                analysis.refresh(&self.files);
            }
            if !std::mem::take(&mut analysis.is_stale) {
                continue;
            }
            if analysis.host.is_none() {
                let roots = [self.files.buffers[path].source.clone()];
                analysis.host =
                    catch_unwind(AssertUnwindSafe(|| Host::read(&roots, &self.files, Overrides::default()))).ok();
            }
            if let Some(budget) = analysis.relearn(wake) {
                if let Some(search) = analysis.search.as_mut().filter(|_| self.abilities.progress) {
                    search.show_progress(&self.outbox, budget);
                }
                searching.push(path.clone());
            }
        }
        searching
    }

    /// Takes in the searches and checks that have ended, and gives quick searches `patience` from their start.
    pub fn collect(&mut self, patience: Duration) {
        for analysis in self.analyses.values_mut() {
            analysis.collect(patience, self.abilities);
        }
    }

    /// While a line is typed, what checks would find is not shown, so they wait.
    pub fn start_checks(&mut self, wake: &impl Wake) {
        for (_, analysis) in self.analyses.iter_mut().filter(|(path, _)| !self.typing.held.contains_key(*path)) {
            analysis.start_checks(wake);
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
    pub fn start_reviews(&mut self, wake: &impl Wake) {
        for analysis in self.analyses.values_mut() {
            analysis.start_review(wake);
        }
    }

    /// Takes in the reviews that have ended. Gives the documents that have nothing pending any more.
    pub fn collect_reviews(&mut self) -> Vec<PathBuf> {
        let analyses = self.analyses.iter_mut();
        analyses.filter_map(|(path, analysis)| analysis.collect_review(self.abilities).then(|| path.clone())).collect()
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
