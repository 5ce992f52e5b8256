//! Sentences that quote the user's words, and keep them text wherever they are shown.

use std::fmt;
use std::fmt::{Display, Write};

use crate::formats::visible::is_printable_ascii;

// No quoted text holds these, since `code` replaces control characters.
const OPEN: char = '\u{1}';
const CLOSE: char = '\u{2}';

/// Our own words, with the user's set apart as code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prose(String);

/// Marks the user's text, or a type, for use in [`Prose`].
pub fn code(text: impl Display) -> String {
    let mut marked = String::with_capacity(32);
    write_code(&mut marked, |out| write!(out, "{text}").unwrap_or_default());
    marked
}

/// The same for what `write` adds to `out`.
pub fn write_code(out: &mut String, write: impl FnOnce(&mut String)) {
    const LONGEST: usize = 200;
    out.push(OPEN);
    let start = out.len();
    write(out);
    if out.len() - start > LONGEST || !is_printable_ascii(&out[start..]) {
        let text = out.split_off(start);
        let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
        out.extend(chars.by_ref().take(LONGEST));
        if chars.next().is_some() {
            out.push('…');
        }
    }
    out.push(CLOSE);
}

/// `a`, `a and b`, `a, b and c`; past `most` items, says how many more there are.
pub fn list(items: impl ExactSizeIterator<Item = String>, most: usize, conjunction: &str) -> String {
    let mut out = String::new();
    write_list(&mut out, items, most, conjunction, |out, item| out.push_str(&item));
    out
}

/// The same at the end of `out`, for items that `write` adds to it.
pub fn write_list<T>(
    out: &mut String,
    items: impl ExactSizeIterator<Item = T>,
    most: usize,
    conjunction: &str,
    mut write: impl FnMut(&mut String, T),
) {
    let total = items.len();
    let separate = |out: &mut String, index: usize| match index {
        0 => {}
        _ if index == most || index + 1 == total => out.extend([" ", conjunction, " "]),
        _ => out.push_str(", "),
    };
    for (index, item) in items.take(most).enumerate() {
        separate(out, index);
        write(out, item);
    }
    if total > most {
        separate(out, most);
        let _ = write!(out, "{} more", total - most);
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

    /// As it is displayed.
    pub fn into_plain(self) -> String {
        let mut bytes = self.0.into_bytes();
        for byte in &mut bytes {
            *byte = if *byte == OPEN as u8 || *byte == CLOSE as u8 { b'`' } else { *byte };
        }
        String::from_utf8(bytes).expect("only ASCII has changed")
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
        f.write_str(&self.clone().into_plain())
    }
}
