//! A drawing in the forms that an editor's derivation view shows and copies.

use serde::Serialize;

use super::drawing::drawing;
use crate::formats::picture::Picture;
use crate::ide::location::FileId;
use crate::ide::snapshot::Snapshot;
use crate::syntax::TextRange;

/// Its range is of the editor's own kind.
#[derive(Clone, Debug, Serialize)]
pub struct DerivationView<R> {
    title: String,
    range: R,
    text: Option<String>,
    svg: Option<String>,
    latex: Option<String>,
    reason: Option<String>,
    failure: Option<String>,
    reading: usize,
    readings: usize,
    label: Option<String>,
    word: Option<WordPlace>,
}

/// The cursor's word: its position in the phrase, and the line and character cell that show it in `text`.
#[derive(Clone, Debug, Serialize)]
struct WordPlace {
    index: usize,
    line: usize,
    cell: usize,
}

/// For an imported file, the offset is in its original. The range that `convert` gets is in the file itself.
pub fn derivation_view<R>(
    snapshot: &Snapshot,
    file: FileId,
    offset: usize,
    reading: usize,
    convert: impl FnOnce(TextRange) -> R,
) -> Option<DerivationView<R>> {
    let is_imported = snapshot.is_imported(file);
    let offset = if is_imported { snapshot.source(snapshot.sentence_at(file, offset)?.id).0 } else { offset };
    let drawing = drawing(snapshot, file, offset, reading)?;
    let picture = drawing.picture.as_ref().ok();
    let place = picture.filter(|_| !is_imported).map(|picture| picture.place_in_text(drawing.word));
    Some(DerivationView {
        word: place.map(|(line, cell)| WordPlace { index: drawing.word, line, cell }),
        reading: drawing.reading,
        readings: drawing.readings,
        label: drawing.label,
        text: picture.map(Picture::text),
        svg: picture.map(Picture::svg),
        latex: picture.map(Picture::latex),
        reason: drawing.picture.err().map(|reason| reason.to_string()),
        failure: drawing.failure.map(|failure| failure.to_string()),
        title: drawing.title,
        range: convert(drawing.range),
    })
}
