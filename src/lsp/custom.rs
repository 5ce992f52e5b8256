//! The messages that the protocol lacks, on which the editors' side views are built.

use serde::{Deserialize, Serialize};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::notification::Notification;
use tower_lsp_server::ls_types::{Location, Range, TextDocumentIdentifier, TextDocumentPositionParams, Uri};

use super::view::{Detached, View};
use crate::{ide, parallel};

pub type Lexicon = ide::LexiconView<Location>;
pub type Derivation = ide::DerivationView<Range>;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LexiconParams {
    pub text_document: TextDocumentIdentifier,
    #[serde(flatten)]
    pub selection: ide::Selection,
}

/// Counting takes a pass over the corpus, so it has threads of its own, which no edit or hover waits for.
pub async fn lexicon(view: Detached, selection: ide::Selection) -> Result<Lexicon> {
    let list = move || ide::lexicon_view(&view.snapshot, view.snapshot.main_file(), &selection, |at| view.location(at));
    tokio::task::spawn_blocking(|| parallel::apart(list)).await.map_err(|_| Error::internal_error())
}

#[derive(Debug, Deserialize)]
pub struct DerivationParams {
    #[serde(flatten)]
    pub at: TextDocumentPositionParams,
    pub reading: Option<usize>,
}

pub fn derivation(view: View, offset: usize, reading: usize) -> Option<Derivation> {
    ide::derivation_view(view.snapshot, view.file(), offset, reading, |range| view.own_range(range))
}

#[derive(Debug, Deserialize, Serialize)]
pub struct Status {
    pub uri: Uri,
    pub version: i32,
    pub summary: String,
    pub searching: bool,
    /// Whether slow notes or weights are yet to follow.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pending: bool,
}

impl Notification for Status {
    type Params = Self;
    const METHOD: &'static str = "abgram/status";
}
