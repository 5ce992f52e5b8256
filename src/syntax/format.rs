//! The usual layout of a file. It changes only blanks, and leaves a statement that does not parse as it is.

use unicode_width::UnicodeWidthStr;

use super::lexer::is_blank;
use super::{Edit, Lexeme, Parser, TextRange, Token, lines, statements, tokenize};

/// Spaces for each bracket that is open at the start of a line.
const INDENT: usize = 2;
/// Lines are indented no further than this many brackets.
const DEEPEST: usize = 40;

/// The edits that format a text, in order.
pub fn format(text: &str) -> Vec<Edit> {
    let (line_break, mut parser, mut edits) = (line_break(text), Parser::default(), Vec::new());
    let mut replace = |range: TextRange, new: String| {
        if text[range.clone()] != new {
            edits.push(Edit { range, text: new });
        }
    };
    let first = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut end = first;
    for extent in statements(text) {
        let range = extent.range.start.max(first)..extent.range.end;
        replace(end..range.start, between(&text[end..range.start], line_break, end > first, true));
        end = range.end;
        if parser.statement(&text[range.clone()]).is_ok() {
            replace(range.clone(), statement(&text[range], line_break));
        }
    }
    replace(end..text.len(), between(&text[end..], line_break, end > first, false));
    edits
}

/// The break after a text's first line that is not blank, or failing that its first, or LF.
pub fn line_break<'a>(text: &'a str) -> &'static str {
    let from_break = |text: &'a str| text.find(['\r', '\n']).map(|at| &text[at..]);
    let rest = from_break(text.trim_start_matches(is_blank)).or(from_break(text)).unwrap_or_default();
    ["\r\n", "\r"].into_iter().find(|line_break| rest.starts_with(line_break)).unwrap_or("\n")
}

/// The comments and blank lines between two statements, with no two blank lines in a row.
fn between(gap: &str, line_break: &str, follows_statement: bool, precedes_statement: bool) -> String {
    let mut kept: Vec<&str> = lines(gap).map(|line| gap[line].trim_end_matches(is_blank)).collect();
    // The first line of the gap is the end of the statement's own.
    kept.drain(..usize::from(follows_statement).min(kept.len()));
    kept.dedup_by(|line, before| line.is_empty() && before.is_empty());
    if !precedes_statement {
        kept.pop_if(|line| line.is_empty());
    }
    let skipped = usize::from(!follows_statement && kept.first() == Some(&""));
    let own = follows_statement.then_some("");
    own.into_iter().chain(kept.into_iter().skip(skipped)).flat_map(|line| [line, line_break]).collect()
}

fn statement(text: &str, line_break: &str) -> String {
    let mut tokens = Vec::new();
    tokenize(text, &mut tokens);
    let (mut out, mut depth, mut line_start) = (String::new(), 0, 0);
    for (index, lexeme) in tokens.iter().enumerate() {
        if let Some(before) = index.checked_sub(1).map(|before| &tokens[before]) {
            let spaces = if text[before.range.end..lexeme.range.start].contains(['\r', '\n']) {
                out.push_str(line_break);
                line_start = out.len();
                INDENT * usize::clamp(depth, 1, DEEPEST)
            } else if lexeme.token == Token::Comment {
                // Comments that were aligned stay so.
                let line = text[..lexeme.range.start].rsplit(['\r', '\n']).next().unwrap_or_default();
                let is_aligned = lexeme.range.start - before.range.end > 1;
                if is_aligned { line.width().saturating_sub(out[line_start..].width()).max(1) } else { 1 }
            } else {
                usize::from(are_spaced(before, lexeme))
            };
            out.extend(std::iter::repeat_n(' ', spaces));
        }
        let written = &text[lexeme.range.clone()];
        out.push_str(if lexeme.token == Token::Comment { written.trim_end_matches(is_blank) } else { written });
        depth = (depth + usize::from(lexeme.token == Token::Open))
            .saturating_sub(usize::from(lexeme.token == Token::Close));
    }
    out
}

fn are_spaced(before: &Lexeme, after: &Lexeme) -> bool {
    use Token::*;
    match (before.token, after.token) {
        (Open | Slash | Backslash, _) | (_, Close | Slash | Backslash | Comma | Sense) => false,
        // The comma after an assigned word is read as a word here.
        (Quoted, Bare) => before.range.end < after.range.start,
        _ => true,
    }
}
