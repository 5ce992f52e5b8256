//! The one place that decides which diagnostics the client is sent, and when they are cleared.

use std::collections::BTreeMap;
use std::path::PathBuf;

use indexmap::{IndexMap, IndexSet};
use tower_lsp_server::ls_types::{self as lsp, DiagnosticSeverity, PublishDiagnosticsParams, Uri};

use super::session::{Session, View};
use crate::ide::{Diagnostic, Severity};

/// The most diagnostics that one project shows. Editors stall on many thousands.
const CAP: usize = 2_000;

type ByFile = IndexMap<Uri, Vec<lsp::Diagnostic>>;

/// What each project has to say of each of its files.
#[derive(Debug, Default)]
pub struct Ledger(BTreeMap<PathBuf, ByFile>);

impl Ledger {
    /// The messages that bring the client up to date.
    pub fn updates(&mut self, session: &mut Session) -> Vec<PublishDiagnosticsParams> {
        let closed = self.0.extract_if(.., |path, _| !session.analyses.contains_key(path));
        let mut touched: IndexSet<Uri> = closed.flat_map(|(_, files)| files.into_keys()).collect();
        let unpublished = session
            .analyses
            .iter_mut()
            .filter_map(|(path, analysis)| std::mem::take(&mut analysis.is_unpublished).then(|| path.clone()));
        for path in unpublished.collect::<Vec<_>>() {
            let files = session.view_of(&path).map_or_else(|| crashed(&session.files.buffers[&path].uri), diagnostics);
            touched.extend(files.keys().cloned());
            touched.extend(self.0.insert(path, files).into_iter().flat_map(IndexMap::into_keys));
        }
        let update = |uri: Uri| {
            let mut lists = self.0.values().filter_map(|files| files.get(&uri));
            let mut all = lists.next().cloned().unwrap_or_default();
            // Projects that share a file mostly say the same of it.
            for list in lists {
                let seen: rustc_hash::FxHashSet<_> = all.iter().map(|old| (old.range, old.message.clone())).collect();
                all.extend(list.iter().filter(|new| !seen.contains(&(new.range, new.message.clone()))).cloned());
            }
            let version = session.files.buffers.get(&super::files::path_of(&uri)).map(|buffer| buffer.version);
            PublishDiagnosticsParams::new(uri, all, version)
        };
        touched.into_iter().map(update).collect()
    }
}

fn diagnostics(view: View) -> ByFile {
    let (found, omitted) = view.project.capped_diagnostics(CAP);
    let mut files = ByFile::from([(view.uri.clone(), Vec::new())]);
    if omitted > 0 {
        let message =
            format!("{omitted} more diagnostics are not shown, past the first {CAP}; `abgram check` lists them all");
        files[0].push(notice(DiagnosticSeverity::INFORMATION, "capped", message));
    }
    for of_file in found.chunk_by(|a, b| a.place.file == b.place.file) {
        files
            .entry(view.uri_of(of_file[0].place.file))
            .or_default()
            .extend(of_file.iter().map(|diagnostic| convert(view, diagnostic)));
    }
    files
}

fn crashed(uri: &Uri) -> ByFile {
    let message = "abgram failed on this text, which is a bug in abgram; it will try again at the next edit";
    ByFile::from([(uri.clone(), vec![notice(DiagnosticSeverity::ERROR, "internal", message.into())])])
}

/// A diagnostic about a whole document.
fn notice(severity: DiagnosticSeverity, code: &str, message: String) -> lsp::Diagnostic {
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
        related_information: (!diagnostic.related.is_empty()).then(|| related.collect()),
        ..notice(severity, diagnostic.code.name(), diagnostic.message.to_string())
    }
}
