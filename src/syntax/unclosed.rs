//! Where a bracket that is never closed was meant to end.

use super::brackets::open_brackets;
use super::error::excerpt;
use super::lexer::{Lexeme, Token};
use super::{Edit, Fix, SyntaxError};

const CONTINUATION: &str = "a line continues a statement only if it is indented more deeply";

/// What to say of a statement that stops inside a bracket.
pub(super) fn with_continuation(cause: &str) -> String {
    format!("{cause}; {CONTINUATION}")
}

/// An editor indents the line after an open bracket, so a forgotten `)` swallows the statements that follow.
/// This is how many tokens come before the first of those.
pub(super) fn own_length(text: &str, tokens: &[Lexeme]) -> usize {
    use Token::*;
    let unclosed = open_brackets(tokens);
    let mut open = Vec::new();
    for (index, pair) in tokens.windows(2).enumerate() {
        let (last, next) = (&pair[0], &pair[1]);
        match last.token {
            Open => open.push(index),
            Close => drop(open.pop()),
            _ => {}
        }
        let ends_line = text[last.range.end..next.range.start].contains(['\r', '\n']);
        if ends_line && open.last().is_some_and(|bracket| unclosed.binary_search(bracket).is_ok()) {
            let could_end = !matches!(last.token, Open | Forward | Backward | Colon | Comma | Slash | Backslash);
            let could_start = !matches!(next.token, Close | Forward | Backward | Colon | Comma | Slash | Backslash);
            if (could_end && could_start) || text[next.range.start..].starts_with(['?', '*', '%', '？', '＊', '％'])
            {
                return index + 1;
            }
        }
    }
    tokens.len()
}

/// What a bracket holds so far.
#[derive(Clone, Copy)]
struct Bracket {
    token: usize,
    has_mark: bool,
    is_in_type: bool,
}

/// The error for brackets that are never closed. Its fix closes each as late as its contents allow.
pub(super) fn describe(text: &str, tokens: &[Lexeme]) -> Option<SyntaxError> {
    let missing = open_brackets(tokens).len();
    // Each bracket to close, with the token after which it ends.
    let mut closings: Vec<(usize, usize)> = Vec::new();
    let mut open: Vec<Bracket> = Vec::new();
    let mut is_line_in_type = tokens.first()?.token == Token::Keyword;
    for (index, lexeme) in tokens.iter().enumerate() {
        let is_full = |bracket: &mut Bracket| match lexeme.token {
            Token::Forward | Token::Backward => bracket.has_mark || bracket.is_in_type,
            Token::Colon | Token::Comma => bracket.is_in_type,
            _ => false,
        };
        while closings.len() < missing
            && let Some(bracket) = open.pop_if(is_full)
        {
            closings.push((bracket.token, index - 1));
        }
        match (lexeme.token, open.last_mut()) {
            (Token::Open, outer) => {
                let is_in_type = outer.map_or(is_line_in_type, |outer| outer.is_in_type);
                open.push(Bracket { token: index, has_mark: false, is_in_type });
            }
            (Token::Close, _) => drop(open.pop()),
            (Token::Forward | Token::Backward, Some(bracket)) => bracket.has_mark = true,
            (Token::Colon, Some(bracket)) => bracket.is_in_type = true,
            (Token::Colon, None) => is_line_in_type = true,
            _ => {}
        }
    }
    closings.extend(open.iter().rev().map(|bracket| (bracket.token, tokens.len() - 1)));

    let &(bracket, last) = closings.first()?;
    let places = closings.iter().map(|&(_, last)| tokens[last].range.end);
    let edit = Edit::joining(text, places.map(|at| (at..at, ")")))?;
    let is_word = |lexeme: &&Lexeme| matches!(lexeme.token, Token::Bare | Token::Quoted | Token::Name);
    let title = match tokens[..=last].iter().rfind(is_word) {
        Some(word) if closings.len() == 1 => format!("Close it after “{}”", excerpt(&text[word.range.clone()])),
        _ => "Close the brackets".into(),
    };
    let cause = "this bracket is never closed";
    let message = if last + 1 == tokens.len() { with_continuation(cause) } else { cause.into() };
    Some(SyntaxError { fixes: vec![Fix { title, edit }], ..SyntaxError::new(tokens[bracket].range.clone(), message) })
}
