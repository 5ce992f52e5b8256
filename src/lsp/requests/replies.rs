//! The edits and the errors that several requests answer with.

use ropey::Rope;
use tower_lsp_server::jsonrpc::{Error, ErrorCode};
use tower_lsp_server::ls_types::*;

use crate::lsp::positions::Encoding;
use crate::syntax::Edit;

/// The edits to one document, which has a version if it is open.
pub fn document_edit(
    encoding: Encoding,
    document: OptionalVersionedTextDocumentIdentifier,
    text: &Rope,
    mut edits: Vec<Edit>,
) -> (OptionalVersionedTextDocumentIdentifier, Vec<TextEdit>) {
    if document.version.is_none() {
        let whole = String::from(text);
        // Neovim loads a file without taking a lone CR for a line end, so only a range over all of it is safe.
        if whole.match_indices('\r').any(|(at, _)| !whole[at..].starts_with("\r\n")) {
            edits = vec![Edit { range: 0..whole.len(), text: Edit::apply_all(&edits, &whole) }];
        }
    }
    (document, edits.into_iter().map(|edit| TextEdit::new(encoding.range(text, &edit.range), edit.text)).collect())
}

/// Edits to several documents, with their versions if the client takes those.
pub fn workspace_edit(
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

/// The protocol's error for a sound request that cannot be carried out.
pub fn failure(message: impl Into<String>) -> Error {
    Error { code: ErrorCode::ServerError(-32803), message: message.into().into(), data: None }
}
