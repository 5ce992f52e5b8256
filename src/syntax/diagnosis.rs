//! From the place where a statement stops parsing to the cause, and to the fixes that keep what it was meant to be.

use super::brackets::open_brackets;
use super::lexer::{Token, is_blank, tokens_of};
use super::{Edit, ErrorKind, Fix, Parser, SyntaxError, Tree, near_miss, statements, unclosed};

/// How many further errors a fix may mend on its way.
const FOLLOW_UPS: usize = 3;

impl Parser {
    /// The error to show for a statement that does not parse.
    pub(super) fn diagnose(&mut self, whole: &str, error: SyntaxError) -> SyntaxError {
        let tokens = tokens_of(whole);
        if error.kind == ErrorKind::Limit || tokens.is_empty() {
            return error;
        }
        let length = unclosed::own_length(whole, &tokens);
        let text = &whole[..tokens[length - 1].range.end];
        if let Some(lookalike) = self.lookalike_in_error(text) {
            return lookalike;
        }
        let mut error = self.parse_or_cause(text).err().unwrap_or(error);
        if length < tokens.len() && &text[error.range.clone()] == "(" {
            error.message = "this bracket is never closed, so the indented line after it is read as part of it".into();
        }
        error.fixes = self.sound_fixes(text, error.fixes);
        error
    }

    /// Parses a statement, and blames an open bracket wherever closing it is all that is needed.
    pub(super) fn parse_or_cause(&mut self, text: &str) -> Result<Tree, SyntaxError> {
        self.parse(text, false).map_err(|error| {
            let unclosed = unclosed::describe(text, &tokens_of(text));
            unclosed.filter(|unclosed| self.parse(&unclosed.fixes[0].edit.apply(text), false).is_ok()).unwrap_or(error)
        })
    }

    /// The fixes that mend the statement at once. Failing those, the ones that lead on to a mended statement,
    /// and failing those, the ones that leave a second error.
    fn sound_fixes(&mut self, text: &str, fixes: Vec<Fix>) -> Vec<Fix> {
        let (mut direct, mut longer, mut partial) = (Vec::new(), Vec::new(), Vec::new());
        let unclosed = |text: &str| open_brackets(&tokens_of(text)).len();
        for fix in fixes {
            let mended = fix.edit.apply(text);
            if !keeps_kind(text, &mended) {
                continue;
            }
            if statements(&mended).next().is_none() || self.parse(&mended, false).is_ok() {
                direct.push(fix);
            } else if let Some(whole) = self.followed_up(text, &fix) {
                longer.push(whole);
            } else if unclosed(&mended) <= unclosed(text) {
                partial.push(fix);
            }
        }
        [direct, longer, partial].into_iter().find(|fixes| !fixes.is_empty()).unwrap_or_default()
    }

    /// The fix, and with it the fixes of the errors that it leaves, if each of those has just one.
    fn followed_up(&mut self, text: &str, fix: &Fix) -> Option<Fix> {
        let mut mended = fix.edit.apply(text);
        let mut titles = vec![fix.title.clone()];
        while let Err(error) = self.parse_or_cause(&mended) {
            let [next] = &error.fixes[..] else { return None };
            if titles.len() > FOLLOW_UPS {
                return None;
            }
            mended = next.edit.apply(&mended);
            titles.push(next.title[..1].to_lowercase() + &next.title[1..]);
        }
        titles.dedup_by(|a, b| a.eq_ignore_ascii_case(b));
        keeps_kind(text, &mended).then(|| Fix { title: titles.join(", and "), edit: Edit::between(text, &mended) })
    }
}

/// What a statement starts out as, whether or not it parses.
#[derive(Clone, Copy, PartialEq)]
enum Opening {
    /// `?`, `*` or a directive's keyword.
    Sign(Token),
    Assignment,
    /// A colon inside a word, as in `10:30`, which may or may not be an assignment's.
    Either,
    Sample,
}

impl Opening {
    /// `None` for a comment.
    fn of(text: &str) -> Option<Self> {
        let text = text.replacen("=>", " :", 1);
        let mut tokens = tokens_of(&text);
        if let first @ (Token::Question | Token::Star | Token::Keyword) = tokens.first()?.token {
            return Some(Self::Sign(first));
        }
        for lexeme in tokens.iter_mut().filter(|lexeme| lexeme.token == Token::Hash) {
            lexeme.token = Token::Bare;
        }
        if near_miss::split_assigned_words(&text, &mut tokens) == Ok(false) {
            return Some(Self::Sample);
        }
        let colon = &tokens.iter().find(|lexeme| lexeme.token == Token::Colon)?.range;
        let is_spaced = text[..colon.start].ends_with(is_blank) || text[colon.end..].starts_with(is_blank);
        Some(if is_spaced { Self::Assignment } else { Self::Either })
    }
}

fn keeps_kind(text: &str, mended: &str) -> bool {
    match (Opening::of(text), Opening::of(mended)) {
        (Some(Opening::Assignment), Some(after)) => matches!(after, Opening::Assignment | Opening::Either),
        // `a -> b` and `10:30` do not say which of the two they are.
        (Some(Opening::Sample | Opening::Either), Some(after)) => !matches!(after, Opening::Sign(_)),
        (before, after) => before == after || after.is_none(),
    }
}
