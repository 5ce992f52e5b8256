//! Words for the place where a statement stops fitting the grammar.

use super::SyntaxError;
use super::TextRange;
use super::brackets::{open_brackets, outer_tokens};
use super::error::excerpt;
use super::lexer::{Lexeme, Token};
use super::near_miss::{SLASHES, must_quote};
use super::unclosed::with_continuation;

/// The error for a statement whose token `at` does not fit. `at` is past the end if it stops short.
pub(super) fn describe(text: &str, tokens: &[Lexeme], at: usize) -> SyntaxError {
    let open = open_brackets(&tokens[..at.min(tokens.len())]);
    let scope = open.last().map_or(0, |&bracket| bracket + 1);
    let previous = at.checked_sub(1).map(|before| &tokens[before.min(tokens.len() - 1)]);
    let found = tokens.get(at);
    let here = found.or(previous).map_or(0..text.len(), |lexeme| lexeme.range.clone());
    let shown = |lexeme: &Lexeme| excerpt(&text[lexeme.range.clone()]);
    let in_type = previous.is_some_and(|_| is_in_type(&tokens[..at.min(tokens.len())]));
    let both = previous.map_or(here.start, |lexeme| lexeme.range.start)..here.end;
    let on_previous =
        |message: String| SyntaxError::new(previous.map_or(here.clone(), |lexeme| lexeme.range.clone()), message);

    use Token::*;
    match (previous.map(|lexeme| lexeme.token), found.map(|lexeme| lexeme.token)) {
        (Some(Colon), Some(Slash | Backslash)) if previous.is_some_and(|colon| colon.range.end == here.start) => {
            must_quote(text, here.start, "`:` starts a type, so a word that holds one is quoted")
        }
        (Some(Colon), Some(Colon | Equals)) => {
            SyntaxError::new(both, "a type is assigned with one colon, as in `John : np`").with_replacement(":")
        }
        (Some(Colon), Some(Backward)) => SyntaxError::new(here, SLASHES),
        (Some(Backslash), Some(Backslash)) => {
            SyntaxError::new(both, r"a backslash in a type is written once, as in `np\t`").with_replacement("\\")
        }
        (Some(Slash), Some(Slash)) => SyntaxError::new(both, "a type must follow `/`, and a comment starts with `#`"),
        (Some(Question | Star), None) => {
            on_previous(format!("a phrase must follow `{0}`; as a word it is written `\"{0}\"`", &text[here.clone()]))
        }
        (_, Some(Close)) if open.is_empty() => stray_close(&tokens[..at], here),
        (Some(Open), Some(Close)) => on_previous("these brackets are empty".into()),
        (Some(Colon | Comma | Equals | Slash | Backslash | Keyword), _) => {
            on_previous(format!("a type must follow `{}`", previous.map(shown).unwrap_or_default()))
        }
        (Some(Forward | Backward), next) => {
            let cause = format!("a word or a bracket must follow `{}`", previous.map(shown).unwrap_or_default());
            on_previous(if next.is_none() && !open.is_empty() { with_continuation(&cause) } else { cause })
        }
        (_, None) => match open.last() {
            Some(&bracket) => SyntaxError::new(tokens[bracket].range.clone(), "this bracket is never closed"),
            None => SyntaxError::new(here, "the statement stops short"),
        },
        (None | Some(Open | Question | Star), Some(Forward | Backward | Colon)) if !in_type => SyntaxError::new(
            here.clone(),
            format!("a word or a bracket must come before `{0}`; as a word it is written `\"{0}\"`", &text[here]),
        ),
        (_, Some(Forward | Backward)) if !in_type => second_mark(text, tokens, scope, at),
        (_, Some(Comma)) => {
            SyntaxError::new(here, "a phrase has one type; only an assignment, such as `bank : n, np`, lists several")
        }
        (_, Some(Forward | Backward | Colon)) => SyntaxError::new(
            here,
            "a type ends its bracket or line, so an annotated phrase needs brackets: `(old > man : n) < walks`",
        ),
        (Some(Name | Quoted | Underscore | Close), Some(Name | Quoted | Underscore | Open)) if in_type => {
            SyntaxError::new(
                here,
                "two types stand side by side: join them with `/` or `\\`, or separate them with a comma",
            )
        }
        (_, Some(Bare)) if in_type && text[here.clone()].starts_with('[') => SyntaxError::new(
            here,
            "a feature list is part of a name and follows it directly, as in `S[dcl]`; a bracket cannot have one",
        ),
        _ => {
            let place = if in_type { "a type" } else { "a phrase" };
            SyntaxError::new(here, format!("`{}` cannot stand here in {place}", found.map(shown).unwrap_or_default()))
        }
    }
}

fn is_in_type(before: &[Lexeme]) -> bool {
    outer_tokens(before).iter().any(|&at| matches!(before[at].token, Token::Colon | Token::Keyword))
}

/// `a > b > c`, where the second mark is token `at` of a bracket that starts at token `scope`.
fn second_mark(text: &str, tokens: &[Lexeme], scope: usize, at: usize) -> SyntaxError {
    let is_mark = |lexeme: &Lexeme| matches!(lexeme.token, Token::Forward | Token::Backward);
    let first = scope + usize::from(matches!(tokens[scope].token, Token::Question | Token::Star));
    let mark = outer_tokens(&tokens[..at]).into_iter().rfind(|&index| is_mark(&tokens[index])).unwrap_or(first);
    let mut depth = 0;
    let length = tokens[at + 1..].iter().take_while(|lexeme| {
        depth += i32::from(lexeme.token == Token::Open) - i32::from(lexeme.token == Token::Close);
        depth > 0 || (depth == 0 && !is_mark(lexeme) && lexeme.token != Token::Colon)
    });
    let last = at + length.count();
    let (one, two) = (&text[tokens[mark].range.clone()], &text[tokens[at].range.clone()]);
    let message = format!("two marks in a row need brackets: `(a {one} b) {two} c` or `a {one} (b {two} c)`");
    [("first", first, at - 1), ("second", mark + 1, last)].into_iter().fold(
        SyntaxError::new(tokens[at].range.clone(), message),
        |error, (which, from, to)| {
            let range = tokens[from].range.start..tokens[to].range.end;
            error.with_fix(format!("Bracket the {which} pair"), range.clone(), format!("({})", &text[range]))
        },
    )
}

/// The error for a `)` after these tokens, which leave no bracket open.
fn stray_close(before: &[Lexeme], here: TextRange) -> SyntaxError {
    let message = "this `)` closes no bracket; as a word it is written `\")\"`";
    let error = SyntaxError::new(here.clone(), message).with_fix("Remove it", here, "");
    // A bracket around an assignment would make it a sample.
    let is_phrase = before.iter().all(|lexeme| !matches!(lexeme.token, Token::Colon | Token::Keyword));
    match before.iter().find(|lexeme| !matches!(lexeme.token, Token::Question | Token::Star)) {
        Some(first) if is_phrase => error.with_fix("Open it at the start", first.range.start..first.range.start, "("),
        _ => error,
    }
}
