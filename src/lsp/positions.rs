//! Between the protocol's positions and byte offsets.

use ropey::Rope;
use tower_lsp_server::ls_types::{Position, Range, TextDocumentContentChangeEvent};

use crate::syntax::TextRange;

/// What a column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
}

impl Encoding {
    /// A position past the end of its line or of the text is at that end, and one inside a character is before it.
    pub fn offset(self, text: &Rope, position: Position) -> usize {
        let Some(line) = text.get_line(position.line as usize) else { return text.len_bytes() };
        let line_break = line.chars_at(line.len_chars()).reversed().take_while(|c| matches!(c, '\r' | '\n')).count();
        let column = position.character as usize;
        let character = match self {
            Self::Utf8 => line.byte_to_char(column.min(line.len_bytes() - line_break)),
            Self::Utf16 => line.utf16_cu_to_char(column.min(line.len_utf16_cu() - line_break)),
        };
        text.line_to_byte(position.line as usize) + line.char_to_byte(character)
    }

    pub fn position(self, text: &Rope, offset: usize) -> Position {
        let line = text.byte_to_line(offset);
        let before = text.line_to_byte(line)..offset;
        let column = match self {
            Self::Utf8 => before.len(),
            Self::Utf16 => text.byte_slice(before).len_utf16_cu(),
        };
        Position::new(line as u32, column as u32)
    }

    pub fn range(self, text: &Rope, range: &TextRange) -> Range {
        Range::new(self.position(text, range.start), self.position(text, range.end))
    }

    pub fn apply(self, text: &mut Rope, change: &TextDocumentContentChangeEvent) {
        let Some(range) = change.range else { return *text = Rope::from_str(&change.text) };
        let [start, end] = [range.start, range.end].map(|position| text.byte_to_char(self.offset(text, position)));
        text.remove(start.min(end)..start.max(end));
        text.insert(start.min(end), &change.text);
    }
}
