//! What is wrong with a statement, and how to mend it.

use super::TextRange;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    Syntax,
    Limit,
}

/// A replacement of part of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub range: TextRange,
    pub text: String,
}

impl Edit {
    pub fn apply(&self, text: &str) -> String {
        [&text[..self.range.start], &self.text, &text[self.range.end..]].concat()
    }

    /// The text after edits that are in order and disjoint.
    pub fn apply_all(edits: &[Self], text: &str) -> String {
        let (mut edited, mut end) = (String::with_capacity(text.len()), 0);
        for edit in edits {
            edited.extend([&text[end..edit.range.start], &edit.text]);
            end = edit.range.end;
        }
        edited + &text[end..]
    }
}

/// A way to mend an error, in terms of the statement's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    pub edit: Edit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub kind: ErrorKind,
    pub range: TextRange,
    pub message: String,
    pub fixes: Vec<Fix>,
}

impl SyntaxError {
    pub fn new(range: TextRange, message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Syntax, range, message: message.into(), fixes: Vec::new() }
    }

    pub fn limit(range: TextRange, message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Limit, ..Self::new(range, message) }
    }

    pub fn with_fix(mut self, title: impl Into<String>, range: TextRange, text: impl Into<String>) -> Self {
        self.fixes.push(Fix { title: title.into(), edit: Edit { range, text: text.into() } });
        self
    }

    /// The same error in a text that has `offset` more bytes before it.
    pub fn shifted(mut self, offset: usize) -> Self {
        for range in self.fixes.iter_mut().map(|fix| &mut fix.edit.range).chain([&mut self.range]) {
            *range = range.start + offset..range.end + offset;
        }
        self
    }

    /// Offers to write `text` in place of what the error points at.
    pub fn with_replacement(self, text: impl Into<String>) -> Self {
        let (range, text) = (self.range.clone(), text.into());
        self.with_fix(format!("Write `{}`", excerpt(&text)), range, text)
    }
}

/// The user's text, on one line and short enough for a message.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut short: String = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(LONGEST).is_some() {
        short.push('…');
    }
    short
}
