//! The answer to each request, from a settled project.

pub mod actions;
pub mod display;
pub mod editing;
pub mod navigation;
pub mod outline;

use tower_lsp_server::ls_types::*;

/// Edits to several documents, with their versions if the client takes those.
fn workspace_edit(
    documents: impl IntoIterator<Item = (OptionalVersionedTextDocumentIdentifier, Vec<TextEdit>)>,
    with_versions: bool,
) -> WorkspaceEdit {
    let documents = documents.into_iter();
    if !with_versions {
        return WorkspaceEdit::new(documents.map(|(document, edits)| (document.uri, edits)).collect());
    }
    let changes = documents.map(|(text_document, edits)| TextDocumentEdit {
        text_document,
        edits: edits.into_iter().map(OneOf::Left).collect(),
    });
    WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(changes.collect())), ..Default::default() }
}
