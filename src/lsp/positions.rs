//! Between the protocol's positions and byte offsets.

use ropey::{Rope, str_utils};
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

    pub fn range(self, text: &Rope, range: &TextRange) -> Range {
        // Most ranges lie with the start of their line in one chunk, and need no second look into the rope.
        let (chunk, chunk_start, _, chunk_line) = text.chunk_at_byte(range.start);
        let position = |offset: usize| {
            let before = chunk.get(..offset.wrapping_sub(chunk_start)).filter(|before| !before.ends_with('\r'));
            let within = before.and_then(|it| Some((it, memchr::memrchr2(b'\n', b'\r', it.as_bytes())? + 1)));
            let (line, column) = match within {
                Some((before, line_start)) => {
                    (chunk_line + str_utils::byte_to_line_idx(before, line_start), self.width(&before[line_start..]))
                }
                None => {
                    let line = text.byte_to_line(offset);
                    let before = text.byte_slice(text.line_to_byte(line)..offset);
                    (line, if self == Self::Utf8 { before.len_bytes() } else { before.len_utf16_cu() })
                }
            };
            Position::new(line as u32, column as u32)
        };
        Range::new(position(range.start), position(range.end))
    }

    fn width(self, text: &str) -> usize {
        if self == Self::Utf8 || text.is_ascii() { text.len() } else { text.encode_utf16().count() }
    }

    pub fn apply(self, text: &mut Rope, change: &TextDocumentContentChangeEvent) {
        let Some(range) = change.range else { return *text = Rope::from_str(&change.text) };
        let [start, end] = [range.start, range.end].map(|position| text.byte_to_char(self.offset(text, position)));
        text.remove(start.min(end)..start.max(end));
        text.insert(start.min(end), &change.text);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_are_those_counted_from_the_start_of_the_text() {
        let mut rng = fastrand::Rng::with_seed(1);
        let long = "w".repeat(1_500);
        let pieces = ["ab", " ", "é", "𝔞", "猫", "\n", "\r\n", "\r"];
        let piece = |_| if rng.usize(..400) == 0 { &long } else { pieces[rng.usize(..pieces.len())] };
        let text: String = (0..4_000).map(piece).collect();
        let (rope, mut line, mut columns, mut expected) = (Rope::from_str(&text), 0, [0, 0], Vec::new());
        for (offset, c) in text.char_indices() {
            expected.push((offset, columns.map(|column| Position::new(line, column))));
            columns = [columns[0] + c.len_utf8() as u32, columns[1] + c.len_utf16() as u32];
            if c == '\n' || (c == '\r' && !text[offset..].starts_with("\r\n")) {
                (line, columns) = (line + 1, [0, 0]);
            }
        }
        for (&(start, from), &(end, to)) in expected.iter().zip(&expected[7..]) {
            for (index, encoding) in [Encoding::Utf8, Encoding::Utf16].into_iter().enumerate() {
                assert_eq!(encoding.range(&rope, &(start..end)), Range::new(from[index], to[index]));
            }
        }
    }
}
