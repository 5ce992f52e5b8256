//! Definitions, references and renaming.

use indexmap::IndexSet;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use super::replies::{document_edit, failure, workspace_edit};
use crate::ide;
use crate::ide::{FileEdits, FileId, Occurrence};
use crate::lsp::view::View;

pub fn definition(view: View, offset: usize) -> Option<GotoDefinitionResponse> {
    let locations: Vec<Location> =
        ide::definitions(view.snapshot, view.file(), offset).iter().map(|at| view.location(at)).collect();
    (!locations.is_empty()).then(|| locations.into())
}

/// The document's own project, then each other that uses the document, with its id there.
pub(super) fn users(view: View) -> impl Iterator<Item = (View, FileId)> {
    let identity = view.snapshot.identity(view.file());
    let others = view.session.views().filter(move |other| other.snapshot.identity(other.file()) != identity);
    std::iter::once(view).chain(others).filter_map(|user| Some((user, user.snapshot.file(identity)?)))
}

pub fn references(view: View, offset: usize, with_declaration: bool) -> Vec<Location> {
    let mut found = IndexSet::<_, rustc_hash::FxBuildHasher>::default();
    for (user, file) in users(view) {
        let wanted =
            ide::references(user.snapshot, file, offset).into_iter().filter(|at| with_declaration || !at.is_definition);
        found.extend(wanted.map(|at| user.location(&at.location)));
    }
    found.into_iter().collect()
}

pub fn highlights(view: View, offset: usize) -> Vec<DocumentHighlight> {
    let convert = |Occurrence { location, is_definition }| DocumentHighlight {
        range: view.range(&location),
        kind: Some(if is_definition { DocumentHighlightKind::WRITE } else { DocumentHighlightKind::READ }),
    };
    ide::highlights(view.snapshot, view.file(), offset).into_iter().map(convert).collect()
}

pub fn prepare_rename(view: View, offset: usize) -> Option<PrepareRenameResponse> {
    ide::renamed_range(view.snapshot, view.file(), offset)
        .map(|range| PrepareRenameResponse::Range(view.own_range(range)))
}

pub fn rename(view: View, offset: usize, name: &str) -> Result<WorkspaceEdit> {
    let others: Vec<View> = view.session.views().filter(|other| other.uri != view.uri).collect();
    let projects: Vec<_> = others.iter().map(|other| other.snapshot).collect();
    let changes = ide::rename(view.snapshot, view.file(), offset, name, &projects);
    let changes = changes.map_err(|reason| failure(reason.sentence().to_string()))?;
    let documents = changes.into_iter().map(|FileEdits { snapshot, file, edits }| {
        let owner = others.iter().find(|other| std::ptr::eq(other.snapshot, snapshot)).unwrap_or(&view);
        let document = view.versioned(owner.uri_of(file));
        document_edit(view.session.abilities.encoding, document, snapshot.text(file), edits)
    });
    Ok(workspace_edit(documents, view.session.abilities.versioned_edits))
}
