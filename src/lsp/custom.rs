//! The messages that the protocol lacks, on which the editors' side views are built.

use serde::{Deserialize, Serialize};
use tower_lsp_server::ls_types::notification::Notification;
use tower_lsp_server::ls_types::{Location, Range, TextDocumentIdentifier, TextDocumentPositionParams, Uri};

use super::view::View;
use crate::formats::picture::Picture;
use crate::ide;

const DEFAULT_LIMIT: usize = 2_000;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LexiconParams {
    pub text_document: TextDocumentIdentifier,
    query: Option<String>,
    limit: Option<usize>,
    types_in_full: Option<Vec<String>>,
}

#[derive(Debug, Serialize)]
pub struct Lexicon {
    summary: String,
    searching: bool,
    total: usize,
    entries: Vec<Entry>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    word: String,
    r#type: String,
    count: usize,
    location: Location,
    type_total: usize,
}

pub fn lexicon(view: View, params: &LexiconParams) -> Lexicon {
    let (query, limit) = (params.query.as_deref().unwrap_or_default(), params.limit.unwrap_or(DEFAULT_LIMIT));
    let in_full = params.types_in_full.as_deref().unwrap_or_default();
    let (entries, total) = ide::lexicon(view.snapshot, view.file(), query, limit, in_full);
    let entries = entries.into_iter().map(|entry| Entry {
        location: view.location(&entry.location),
        word: entry.word,
        r#type: entry.ty,
        count: entry.count,
        type_total: entry.type_total,
    });
    Lexicon {
        summary: ide::summary(view.snapshot),
        searching: view.snapshot.is_searching(),
        total,
        entries: entries.collect(),
    }
}

#[derive(Debug, Deserialize)]
pub struct DerivationParams {
    #[serde(flatten)]
    pub at: TextDocumentPositionParams,
    pub reading: Option<usize>,
}

#[derive(Debug, Serialize)]
pub struct Derivation {
    title: String,
    range: Range,
    text: Option<String>,
    svg: Option<String>,
    latex: Option<String>,
    reason: Option<String>,
    reading: usize,
    readings: usize,
    label: Option<String>,
    word: Option<WordPlace>,
}

/// The cursor's word: its position in the phrase, and the line and character cell that show it in `text`.
#[derive(Debug, Serialize)]
struct WordPlace {
    index: usize,
    line: usize,
    cell: usize,
}

pub fn derivation(view: View, offset: usize, reading: usize) -> Option<Derivation> {
    let offset = match view.is_treebank() {
        true => view.snapshot.source(view.snapshot.sentence_at(view.file(), offset)?.id).0,
        false => offset,
    };
    let drawing = ide::drawing(view.snapshot, view.file(), offset, reading)?;
    let picture = drawing.picture.as_ref().ok();
    let place = picture.filter(|_| !view.is_treebank()).map(|picture| picture.place_in_text(drawing.word));
    Some(Derivation {
        word: place.map(|(line, cell)| WordPlace { index: drawing.word, line, cell }),
        reading: drawing.reading,
        readings: drawing.readings,
        label: drawing.label,
        text: picture.map(Picture::text),
        svg: picture.map(Picture::svg),
        latex: picture.map(Picture::latex),
        reason: drawing.picture.err().map(|reason| reason.to_string()),
        title: drawing.title,
        range: view.own_range(drawing.range),
    })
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
