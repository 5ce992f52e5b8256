//! The tokens of a written meaning, and what can be wrong with them.

use std::ops::Range;

use logos::Logos;

use super::lexer::Token;
use super::{NESTING_LIMIT, SIZE_LIMIT, names};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// Bytes of the text.
    pub range: Range<usize>,
    pub message: String,
    /// The text is well formed, but too large or without a reduced form.
    pub is_limit: bool,
}

impl ReadError {
    fn new(range: Range<usize>, message: impl Into<String>) -> Self {
        Self { range, message: message.into(), is_limit: false }
    }

    pub(super) fn limit(range: Range<usize>, message: String) -> Self {
        Self { range, message, is_limit: true }
    }
}

pub(super) struct Source<'a> {
    text: &'a str,
    pub tokens: Vec<Token<'a>>,
    pub ranges: Vec<Range<usize>>,
}

impl<'a> Source<'a> {
    pub(super) fn new(text: &'a str) -> Result<Self, ReadError> {
        let mut source = Self { text, tokens: Vec::new(), ranges: Vec::new() };
        for (token, range) in Token::lexer(text).spanned() {
            let Ok(token) = token else {
                let range = range.start..text.ceil_char_boundary(range.start + 1);
                let message = format!("`{}` is no sign of a meaning", text[range.clone()].escape_debug());
                return Err(ReadError::new(range, message));
            };
            if source.tokens.len() == SIZE_LIMIT as usize {
                return Err(ReadError::limit(
                    range,
                    format!("this is past the limit of {SIZE_LIMIT} symbols in a meaning"),
                ));
            }
            source.tokens.push(token);
            source.ranges.push(range);
        }
        Ok(source)
    }

    pub(super) fn spelling(&self, at: usize) -> &'a str {
        &self.text[self.ranges[at].clone()]
    }

    fn error(&self, at: usize, message: impl Into<String>) -> ReadError {
        ReadError::new(self.ranges[at].clone(), message)
    }

    /// Bounds the parser's recursion, and pairs the brackets.
    pub(super) fn check_nesting(&self) -> Result<(), ReadError> {
        // Each open bracket, and the depth just inside it.
        let mut brackets: Vec<(usize, usize)> = Vec::new();
        let mut depth = 0;
        for (at, token) in self.tokens.iter().enumerate() {
            match token {
                Token::Open => {
                    depth += 1;
                    brackets.push((at, depth));
                }
                Token::Close => depth = brackets.pop().ok_or_else(|| self.error(at, "this `)` closes nothing"))?.1 - 1,
                Token::Binder(_) | Token::Not => depth += 1,
                Token::Connective(_) | Token::Comma => depth = brackets.last().map_or(0, |&(_, inside)| inside),
                _ => {}
            }
            if depth > NESTING_LIMIT {
                let message = format!("this meaning is nested deeper than the limit of {NESTING_LIMIT}");
                return Err(ReadError::limit(self.ranges[at].clone(), message));
            }
        }
        brackets.pop().map_or(Ok(()), |(at, _)| Err(self.error(at, "this `(` is never closed")))
    }

    pub(super) fn check_binders(&self) -> Result<(), ReadError> {
        for binder in (0..self.tokens.len()).filter(|&at| matches!(self.tokens[at], Token::Binder(_))) {
            let count = self.tokens[binder + 1..].iter().take_while(|token| matches!(token, Token::Name(_))).count();
            let (sign, last) = (self.spelling(binder), binder + count);
            if count == 0 {
                return Err(self.error(binder, with_keyword_note(format!("`{sign}` needs a variable after it"), sign)));
            }
            // NLTK would take `all x P(x)` to bind `P` too.
            let is_applied =
                self.tokens.get(last + 1) == Some(&Token::Open) && self.ranges[last].end == self.ranges[last + 1].start;
            if count > 1 && is_applied {
                return Err(self.error(last - 1, format!("a dot is missing after `{}`", self.spelling(last - 1))));
            }
            if let Some(at) = (binder + 1..=last).find(|&at| names::variable(self.spelling(at)).is_none()) {
                let name = self.spelling(at);
                return Err(self.error(
                    at,
                    format!(
                        "`{name}` cannot be bound: a variable is one letter and any digits, as in `x`, `P` or `e1`"
                    ),
                ));
            }
        }
        Ok(())
    }

    pub(super) fn unexpected(&self, at: usize) -> ReadError {
        let Some(last) = self.tokens.len().checked_sub(1) else {
            return ReadError::new(0..self.text.len(), "this meaning is empty");
        };
        if at > last {
            return self.error(
                last,
                with_keyword_note(format!("a term is missing after `{}`", self.spelling(last)), self.spelling(last)),
            );
        }
        let found = self.spelling(at);
        let follows_term = at > 0 && matches!(self.tokens[at - 1], Token::Name(_) | Token::Close);
        let message = match self.tokens[at] {
            Token::Name(_) if follows_term => {
                format!("`{found}` needs a connective before it, or brackets if it is an argument, as in `walk(x)`")
            }
            _ if follows_term => format!("`{found}` cannot stand here"),
            _ => with_keyword_note(format!("a term is missing before `{found}`"), found),
        };
        self.error(at, message)
    }
}

fn with_keyword_note(message: String, token: &str) -> String {
    if token.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        format!("{message}; the constant for the word is `{token}_`")
    } else {
        message
    }
}
