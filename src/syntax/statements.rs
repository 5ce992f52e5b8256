//! Where each statement of a text begins and ends.

use super::TextRange;
use super::lexer::{Token, is_blank, tokenize, tokens_of};
use super::limits::STATEMENT_BYTES;

/// The place of one statement. It starts at the start of a line and has no final line break.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extent {
    pub range: TextRange,
    pub first_line: usize,
    pub line_count: usize,
    /// Whether it is meant as a directive.
    pub is_directive: bool,
}

/// The range of each line, without its LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = TextRange> + Clone + '_ {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.as_bytes().get(start..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let line = start..start + length;
        start = line.end + if rest[length..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// The statements of a text. Blank lines and whole-line comments between them belong to none.
pub fn statements(text: &str) -> impl Iterator<Item = Extent> + '_ {
    let lines = lines(text).enumerate().filter_map(|(number, range)| {
        let (margin, first) = indentation(&text[range.clone()])?;
        (first != '#').then_some(Line { number, range, margin, first })
    });
    let mut lines = lines.peekable();
    std::iter::from_fn(move || {
        let top = lines.next()?;
        let (mut last, mut nesting) = (top.clone(), Nesting::default());
        // Few lines are indented more deeply than the one before, so brackets are seldom counted.
        while let Some(next) = lines.next_if(|next| {
            next.margin > top.margin && {
                nesting.pass(&text[last.range.clone()]);
                nesting.depth > 0 || nesting.is_in_meaning
            }
        }) {
            last = next;
        }
        let (range, line_count) = (top.range.start..last.range.end, last.number - top.number + 1);
        Some(Extent { range, first_line: top.number, line_count, is_directive: top.first == '%' })
    })
}

/// Whether two statements are the same up to their last tokens, so that only blanks and a comment after those differ.
pub fn differ_only_at_end(one: &str, other: &str) -> bool {
    let end = |text: &str| tokens_of(text).last().map_or(0, |last| last.range.end);
    one.len().max(other.len()) <= STATEMENT_BYTES && one[..end(one)] == other[..end(other)]
}

/// A line that is neither blank nor a comment, with the column and the first character of its content.
#[derive(Clone)]
struct Line {
    number: usize,
    range: TextRange,
    margin: usize,
    first: char,
}

/// The column at which the line's content starts, and its first character.
fn indentation(line: &str) -> Option<(usize, char)> {
    const TAB: usize = 8;
    let mut column = 0;
    for c in line.chars() {
        column = match c {
            '\t' => (column / TAB + 1) * TAB,
            '\u{feff}' => column,
            _ if is_blank(c) => column + 1,
            _ => return Some((column, c)),
        };
    }
    None
}

/// What is open at the end of a line.
#[derive(Default)]
struct Nesting {
    /// How many more brackets have been opened than closed.
    depth: isize,
    is_in_meaning: bool,
}

impl Nesting {
    fn pass(&mut self, line: &str) {
        let mut tokens = Vec::new();
        match line.split_once('}') {
            _ if !self.is_in_meaning => tokenize(line, &mut tokens),
            // Only types can follow a meaning, and a colon makes the lexer read those.
            Some((_, rest)) => tokenize(&format!(":{rest}"), &mut tokens),
            None => return,
        }
        for lexeme in &tokens {
            self.depth += isize::from(lexeme.token == Token::Open) - isize::from(lexeme.token == Token::Close);
        }
        self.is_in_meaning = tokens.last().is_some_and(|last| last.token == Token::UnclosedMeaning);
    }
}
