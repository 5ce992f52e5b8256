//! Where each statement of a text begins and ends.

use super::TextRange;
use super::lexer::{Token, is_blank, tokenize};

/// The place of one statement. It starts at the start of a line and has no final line break.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extent {
    pub range: TextRange,
    pub first_line: usize,
    pub line_count: usize,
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
        let content = text[range.clone()].trim_start_matches(is_blank);
        (!content.is_empty() && !content.starts_with('#')).then_some((number, range))
    });
    let mut lines = lines.peekable();
    std::iter::from_fn(move || {
        let (first_line, mut range) = lines.next()?;
        let (margin, mut last_line, mut last, mut depth) =
            (indentation(&text[range.clone()]), first_line, range.clone(), 0);
        // Few lines are indented more deeply than the one before, so brackets are seldom counted.
        while let Some((number, next)) = lines.next_if(|(_, next)| {
            indentation(&text[next.clone()]) > margin && {
                depth += bracket_balance(&text[last.clone()]);
                depth > 0
            }
        }) {
            (last_line, range.end, last) = (number, next.end, next);
        }
        Some(Extent { range, first_line, line_count: last_line - first_line + 1 })
    })
}

fn indentation(line: &str) -> usize {
    const TAB: usize = 8;
    line.chars().take_while(|&c| is_blank(c)).fold(0, |column, c| match c {
        '\t' => (column / TAB + 1) * TAB,
        '\u{feff}' => column,
        _ => column + 1,
    })
}

/// How many more brackets the line opens than it closes.
fn bracket_balance(line: &str) -> isize {
    let mut tokens = Vec::new();
    tokenize(line, &mut tokens);
    tokens
        .iter()
        .map(|lexeme| isize::from(lexeme.token == Token::Open) - isize::from(lexeme.token == Token::Close))
        .sum()
}

/// Whether a statement is meant as a directive, without parsing it.
pub fn is_directive(statement: &str) -> bool {
    statement.trim_start_matches(is_blank).starts_with('%')
}
