//! A client's change of a document, as the texts that it passes through.

use std::path::PathBuf;
use std::time::Instant;

use ropey::Rope;
use tower_lsp_server::ls_types::DidChangeTextDocumentParams;

use super::files::{Files, path_of};
use super::positions::Encoding;
use super::typing::LineEdit;

/// A batch of more changes than this is taken as one, from its first difference to its last.
const CHANGES_TAKEN_SINGLY: usize = 64;

pub struct Change {
    pub path: PathBuf,
    pub version: i32,
    /// The last is the new text.
    pub texts: Vec<Rope>,
    pub within_line: Option<LineEdit>,
}

impl Change {
    /// `None` if the document is not open.
    pub fn new(files: &Files, encoding: Encoding, params: DidChangeTextDocumentParams, at: Instant) -> Option<Self> {
        let path = path_of(&params.text_document.uri);
        let old = &files.buffers.get(&path)?.source.text;
        let (mut text, mut texts) = (old.clone(), Vec::new());
        let singly = params.content_changes.len() <= CHANGES_TAKEN_SINGLY;
        for changes in params.content_changes.chunks(if singly { 1 } else { usize::MAX }) {
            for change in changes {
                encoding.apply(&mut text, change);
            }
            texts.push(text.clone());
        }
        let within_line = LineEdit::between(&path, old, &text, at);
        Some(Self { path, version: params.text_document.version, texts, within_line })
    }
}
