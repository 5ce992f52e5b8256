//! Sentences that quote the user's words, and keep them text wherever they are shown.

use std::fmt;
use std::fmt::{Display, Write};

// No quoted text holds these, since `code` replaces control characters.
const OPEN: char = '\u{1}';
const CLOSE: char = '\u{2}';

/// Our own words, with the user's set apart as code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prose(String);

/// Marks the user's text, or a type, for use in [`Prose`].
pub fn code(text: impl Display) -> String {
    const LONGEST: usize = 200;
    let mut marked = String::with_capacity(32);
    let _ = write!(marked, "{OPEN}{text}");
    if marked.len() > LONGEST || marked[1..].contains(char::is_control) {
        let mut chars = marked[1..].chars().map(|c| if c.is_control() { ' ' } else { c });
        let shown: String = chars.by_ref().take(LONGEST).collect();
        marked = format!("{OPEN}{shown}{}", if chars.next().is_some() { "…" } else { "" });
    }
    marked.push(CLOSE);
    marked
}

/// `a`, `a and b`, `a, b and c`; past `most` items, says how many more there are.
pub fn list(items: impl ExactSizeIterator<Item = String>, most: usize, conjunction: &str) -> String {
    let more = items.len().saturating_sub(most);
    let mut items: Vec<String> = items.take(most).chain((more > 0).then(|| format!("{more} more"))).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `1 sample`, `2 samples`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

impl Prose {
    /// Each stretch of the text, and whether it is code.
    pub fn parts(&self) -> impl Iterator<Item = (&str, bool)> {
        self.0.split([OPEN, CLOSE]).zip([false, true].into_iter().cycle())
    }

    pub fn markdown(&self) -> String {
        let mut out = String::new();
        for (part, is_code) in self.parts() {
            if !is_code {
                out.push_str(part);
            } else {
                let fence = backticks_around(part, 1);
                let pad = if part.starts_with(['`', ' ']) || part.ends_with(['`', ' ']) { " " } else { "" };
                out.extend([&fence, pad, part, pad, &fence]);
            }
        }
        out
    }

    /// The same as a sentence of its own: with a capital and a full stop.
    pub fn sentence(&self) -> Self {
        let mut chars = self.0.chars();
        let first = chars.next().map(|c| c.to_ascii_uppercase());
        Self(first.into_iter().chain(chars).chain((!self.0.ends_with(['.', '?', ':'])).then_some('.')).collect())
    }

    /// For a menu, which would show backticks as they are.
    pub fn label(&self) -> String {
        self.0.replace(OPEN, "“").replace(CLOSE, "”")
    }

    pub fn marked(&self) -> &str {
        &self.0
    }
}

/// A run of at least `least` backticks that is longer than any in the text.
pub fn backticks_around(text: &str, least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).max().unwrap_or(0).max(least))
}

impl<T: Into<String>> From<T> for Prose {
    fn from(text: T) -> Self {
        Self(text.into())
    }
}

/// As plain text, with backticks around code.
impl Display for Prose {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // One ASCII character at a time is replaced many times faster than a set of them.
        let opened = self.0.replace(OPEN, "`");
        f.write_str(&opened.replace(CLOSE, "`"))
    }
}
