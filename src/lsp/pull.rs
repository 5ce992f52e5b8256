//! The answer to a client that asks for diagnostics. It asks only about open documents, so the answer also covers
//! the files that they use.

use std::collections::HashMap;

use tower_lsp_server::ls_types::{self as lsp, DiagnosticSeverity, Uri};

use super::files::path_of;
use super::publish::notice;
use super::session::Session;
use super::view::View;
use crate::ide;

/// How many faults of used files a `%use` links to.
const LINKS: usize = 20;

pub fn report(session: &Session, uri: &Uri) -> lsp::RelatedFullDocumentDiagnosticReport {
    let full = |items| lsp::FullDocumentDiagnosticReport { result_id: None, items };
    let mut items = session.ledger.of(uri).to_vec();
    let view = session.view(uri);
    if let Some(view) = view.filter(|_| !session.abilities.related_documents) {
        items.extend(faults_behind_uses(view));
    }

    let mut used = Vec::new();
    if let Some(view) = view {
        used.extend(view.snapshot.files().map(|file| path_of(&view.uri_of(file))));
    }
    let mut related = HashMap::new();
    for (path, other) in session.ledger.faulted.iter().filter(|(_, other)| !is_open(session, other)) {
        let diagnostics = session.ledger.of(other);
        // Any answer clears a file, as the document that used it may be closed by now.
        if diagnostics.is_empty() || used.contains(path) {
            related.insert(other.clone(), full(diagnostics.to_vec()).into());
        }
    }
    lsp::RelatedFullDocumentDiagnosticReport {
        related_documents: (!related.is_empty()).then_some(related),
        full_document_diagnostic_report: full(items),
    }
}

fn is_open(session: &Session, uri: &Uri) -> bool {
    session.files.buffers.contains_key(&path_of(uri))
}

/// On each `%use`, the errors and warnings of the unopened files that it leads to.
fn faults_behind_uses(view: View) -> impl Iterator<Item = lsp::Diagnostic> {
    ide::links(view.snapshot, view.file()).into_iter().filter_map(move |(range, target)| {
        let uris = view.snapshot.with_used_files(target).into_iter().map(|file| view.uri_of(file));
        let lists: Vec<_> =
            uris.filter(|uri| !is_open(view.session, uri)).map(|uri| (view.session.ledger.of(&uri), uri)).collect();
        let mut faults: Vec<_> = lists.iter().flat_map(|(list, uri)| list.iter().map(move |own| (uri, own))).collect();
        faults.retain(|(_, fault)| fault.severity <= Some(DiagnosticSeverity::WARNING));
        faults.sort_by_key(|(_, fault)| fault.severity);

        let (uri, gravest) = faults.first()?;
        let (name, line) = (path_of(uri).file_name()?.display().to_string(), gravest.range.start.line + 1);
        let others = if faults.len() > 1 { format!(" (and {} more)", faults.len() - 1) } else { String::new() };
        let message = format!("in {name}, line {line}{others}: {}", gravest.message);
        let links = faults.iter().take(LINKS).map(|&(uri, fault)| lsp::DiagnosticRelatedInformation {
            location: lsp::Location::new(uri.clone(), fault.range),
            message: fault.message.clone(),
        });
        Some(lsp::Diagnostic {
            range: view.own_range(range),
            related_information: Some(links.collect()),
            ..notice(gravest.severity?, "used-file", message)
        })
    })
}
