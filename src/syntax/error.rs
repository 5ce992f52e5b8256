//! What is wrong with a statement, and how to mend it.

use super::TextRange;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    Syntax,
    Limit,
    /// The statement parses, but takes for a word what is evidently meant as a sign.
    Lookalike,
    /// The same, where a word may well be meant.
    DoubtfulLookalike,
    /// The statement is read, but with a feature that is only part of a name.
    Undeclared,
    /// The statement is read, but with a variable of a meaning just outside its binder.
    Unbound,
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

    /// The smallest edit that turns one text into the other.
    pub(super) fn between(old: &str, new: &str) -> Self {
        let shared = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
        let start: usize = old.chars().zip(new.chars()).map_while(shared).sum();
        let end: usize = old[start..].chars().rev().zip(new[start..].chars().rev()).map_while(shared).sum();
        Self { range: start..old.len() - end, text: new[start..new.len() - end].into() }
    }

    /// One edit that makes all of these changes, which are in order and disjoint. `None` if there are none.
    pub(super) fn joining(text: &str, changes: impl IntoIterator<Item = (TextRange, impl AsRef<str>)>) -> Option<Self> {
        let mut changes = changes.into_iter();
        let mut edit = changes.next().map(|(range, new)| Self { range, text: new.as_ref().into() })?;
        for (range, new) in changes {
            edit.text.extend([&text[edit.range.end..range.start], new.as_ref()]);
            edit.range.end = range.end;
        }
        Some(edit)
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
        self.with_fix(format!("Write “{}”", excerpt(&text)), range, text)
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
