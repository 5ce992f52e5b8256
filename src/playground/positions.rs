//! Between byte offsets and the page's, which count UTF-16 code units.

use ropey::Rope;
use serde::{Deserialize, Serialize};

use crate::syntax::TextRange;

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Span {
    from: usize,
    to: usize,
}

#[derive(Debug, Deserialize, Serialize)]
pub struct Change {
    #[serde(flatten)]
    pub span: Span,
    pub insert: String,
}

/// An offset past the end of the text is at that end.
fn character(text: &Rope, offset: usize) -> usize {
    text.utf16_cu_to_char(offset.min(text.len_utf16_cu()))
}

pub fn byte(text: &Rope, offset: usize) -> usize {
    text.char_to_byte(character(text, offset))
}

pub fn offset(text: &Rope, byte: usize) -> usize {
    text.char_to_utf16_cu(text.byte_to_char(byte))
}

impl Span {
    pub fn new(text: &Rope, bytes: &TextRange) -> Self {
        Self { from: offset(text, bytes.start), to: offset(text, bytes.end) }
    }

    pub fn bytes(self, text: &Rope) -> TextRange {
        byte(text, self.from)..byte(text, self.to.max(self.from))
    }
}

impl Change {
    pub fn apply(&self, text: &mut Rope) {
        let start = character(text, self.span.from);
        text.remove(start..character(text, self.span.to).max(start));
        text.insert(start, &self.insert);
    }
}

/// A range by lines and columns, as the views that the editors share take it.
#[derive(Debug, Serialize)]
pub struct Range {
    start: Position,
    end: Position,
}

#[derive(Debug, Serialize)]
struct Position {
    line: usize,
    character: usize,
}

impl Range {
    pub fn new(text: &Rope, bytes: &TextRange) -> Self {
        let position = |byte| {
            let line = text.byte_to_line(byte);
            Position { line, character: text.byte_slice(text.line_to_byte(line)..byte).len_utf16_cu() }
        };
        Self { start: position(bytes.start), end: position(bytes.end) }
    }
}
