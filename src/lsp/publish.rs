//! The one place that decides what the client is told unasked: diagnostics, their clearing, and that results have changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};
use tower_lsp_server::ls_types::notification::{Notification, PublishDiagnostics};
use tower_lsp_server::ls_types::{self as lsp, DiagnosticSeverity, Uri, request};

use super::abilities::Refreshes;
use super::custom::Status;
use super::files::path_of;
use super::focus::focus;
use super::ledger::ByFile;
use super::session::Session;
use super::typing::LineEdit;
use super::view::View;
use crate::ide::{self, Code, Diagnostic, Severity};

/// The most diagnostics that one project shows, besides the note on the rest. VS Code underlines only 500 in a file.
const CAP: usize = 499;
const CAPPED: &str = "capped";

/// The protocol's notification, with a list that is shared with the ledger instead of copied.
#[derive(Deserialize, Serialize)]
struct Published {
    uri: Uri,
    diagnostics: Arc<Vec<lsp::Diagnostic>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<i32>,
}

impl Notification for Published {
    type Params = Self;
    const METHOD: &str = PublishDiagnostics::METHOD;
}

impl Session {
    /// Sends the messages that bring the client up to date.
    pub(super) fn publish(&mut self) {
        let closed = self.ledger.projects.extract_if(.., |path, _| !self.analyses.contains_key(path));
        let mut touched: IndexSet<Uri> = closed.flat_map(|(_, files)| files.into_keys()).collect();
        let (mut unpublished, mut needs_redrawing) = (Vec::new(), false);
        for (path, analysis) in self.analyses.iter_mut().filter(|(_, analysis)| analysis.is_unpublished) {
            analysis.is_unpublished = false;
            needs_redrawing |= std::mem::take(&mut analysis.needs_redrawing);
            unpublished.push(path.clone());
        }
        self.ledger.capped.retain(|path| self.analyses.contains_key(path));
        for buffer in self.files.buffers.values_mut().filter(|_| !unpublished.is_empty()) {
            buffer.attention.follow(&buffer.source.text);
        }
        // Freeing these can wait until the client has been told.
        let mut outdated = Vec::new();
        let mut published = Vec::new();
        for path in &unpublished {
            let files = self.view_of(path).map_or_else(|| crashed(&self.files.buffers[path].uri), diagnostics);
            if self.would_stir_finished_lines(path, &files) {
                continue;
            }
            published.push(path);
            match files[0].first().is_some_and(|first| first.code == Some(lsp::NumberOrString::String(CAPPED.into()))) {
                true => self.ledger.capped.insert(path.clone()),
                false => self.ledger.capped.remove(path),
            };
            touched.extend(files.keys().cloned());
            self.ledger.faulted.extend(files.keys().skip(1).map(|uri| (path_of(uri), uri.clone())));
            outdated.extend(self.ledger.projects.insert(path.clone(), files).into_iter().flatten());
        }
        touched.extend(outdated.iter().map(|(uri, _)| uri.clone()));

        if self.abilities.pulls_diagnostics {
            needs_redrawing |= touched.iter().any(|uri| self.ledger.faulted.contains_key(&path_of(uri)));
            touched.clear();
        }
        for uri in touched {
            let version = self.files.buffers.get(&path_of(&uri)).map(|buffer| buffer.version);
            self.outbox.notify::<Published>(Published { diagnostics: self.ledger.of(&uri), uri, version });
        }
        for path in published {
            self.publish_status(path);
            let Some(snapshot) = self.analyses[path].snapshot() else { continue };
            if self.abilities.watches && snapshot.uses_files() && !std::mem::replace(&mut self.ledger.is_watching, true)
            {
                self.watch();
            }
        }
        if needs_redrawing {
            self.refresh();
        }
    }

    /// If so, the diagnostics wait until the typing ends. What is published is thus always right for its version.
    fn would_stir_finished_lines(&self, path: &Path, files: &ByFile) -> bool {
        let can_come_later = !self.abilities.pulls_diagnostics || self.abilities.refreshes.diagnostics;
        let typed = self.typing.line().filter(|_| can_come_later && self.typing.held.contains_key(path));
        typed
            .zip(self.ledger.projects.get(path))
            .is_some_and(|(typed, shown)| !on_finished_lines(shown, typed).eq(on_finished_lines(files, typed)))
    }

    /// Says that nothing is pending for these documents. Hints follow the weights, so they are drawn again.
    pub(super) fn publish_reviewed(&self, paths: &[PathBuf]) {
        for path in paths {
            self.publish_status(path);
        }
        if !paths.is_empty() && self.abilities.refreshes.hints {
            self.outbox.request::<request::InlayHintRefreshRequest>(());
        }
    }

    pub(super) fn publish_status(&self, path: &Path) {
        if !self.abilities.status {
            return;
        }
        let (analysis, buffer) = (&self.analyses[path], &self.files.buffers[path]);
        let (summary, searching) = match analysis.snapshot() {
            _ if analysis.is_behind() => ("reading the treebank".into(), true),
            Some(snapshot) => (ide::summary(snapshot), snapshot.is_searching()),
            None => return,
        };
        let (uri, version, pending) = (buffer.uri.clone(), buffer.version, analysis.needs_review());
        self.outbox.notify::<Status>(Status { uri, version, summary, searching, pending });
    }

    fn refresh(&self) {
        let Refreshes { hints, tokens, lenses, diagnostics } = self.abilities.refreshes;
        if hints {
            self.outbox.request::<request::InlayHintRefreshRequest>(());
        }
        if tokens {
            self.outbox.request::<request::SemanticTokensRefresh>(());
        }
        if lenses {
            self.outbox.request::<request::CodeLensRefresh>(());
        }
        if diagnostics {
            self.outbox.request::<request::WorkspaceDiagnosticRefresh>(());
        }
    }

    fn watch(&self) {
        let registration = lsp::Registration {
            id: "used-files".into(),
            method: "workspace/didChangeWatchedFiles".into(),
            register_options: Some(serde_json::json!({"watchers": [{"globPattern": "**/*.abg"}]})),
        };
        self.outbox
            .request::<request::RegisterCapability>(lsp::RegistrationParams { registrations: vec![registration] });
    }
}

fn on_finished_lines<'a>(files: &'a ByFile, typed: &'a LineEdit) -> impl Iterator<Item = &'a lsp::Diagnostic> {
    files.iter().flat_map(move |(uri, list)| {
        let is_typed_in = path_of(uri) == typed.path;
        list.iter().filter(move |it| !is_typed_in || !(it.range.start.line..=it.range.end.line).contains(&typed.line))
    })
}

fn diagnostics(view: View) -> ByFile {
    let (found, omitted) = ide::editor_diagnostics(view.snapshot, CAP, &focus(view));
    let mut files = IndexMap::from([(view.uri.clone(), Vec::new())]);
    if let Some(note) = omitted.note() {
        files[0].push(notice(DiagnosticSeverity::INFORMATION, CAPPED, note.to_string()));
    }
    for of_file in found.chunk_by(|a, b| a.place.file == b.place.file) {
        files
            .entry(view.uri_of(of_file[0].place.file))
            .or_default()
            .extend(of_file.iter().map(|diagnostic| convert(view, diagnostic)));
    }
    files.into_iter().map(|(uri, list)| (uri, list.into())).collect()
}

fn crashed(uri: &Uri) -> ByFile {
    let message = "abgram failed on this text, which is a bug in abgram; it will try again at the next edit";
    ByFile::from([(uri.clone(), vec![notice(DiagnosticSeverity::ERROR, "internal", message.into())].into())])
}

/// A diagnostic about a whole document.
pub fn notice(severity: DiagnosticSeverity, code: &str, message: String) -> lsp::Diagnostic {
    lsp::Diagnostic {
        severity: Some(severity),
        code: Some(lsp::NumberOrString::String(code.into())),
        source: Some("abgram".into()),
        message,
        ..Default::default()
    }
}

fn convert(view: View, diagnostic: &Diagnostic) -> lsp::Diagnostic {
    let severity = match diagnostic.code.severity() {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Information => DiagnosticSeverity::INFORMATION,
        Severity::Hint => DiagnosticSeverity::HINT,
    };
    let related = (diagnostic.related.iter()).map(|related| lsp::DiagnosticRelatedInformation {
        location: view.location(&related.place),
        message: related.message.to_string(),
    });
    lsp::Diagnostic {
        range: view.range(&diagnostic.place),
        tags: (diagnostic.code == Code::Unused).then(|| vec![lsp::DiagnosticTag::UNNECESSARY]),
        related_information: (!diagnostic.related.is_empty()).then(|| related.collect()),
        ..notice(severity, diagnostic.code.name(), diagnostic.message.to_string())
    }
}
