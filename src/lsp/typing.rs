//! Keeping the editor calm while a line is typed.
//!
//! Every version of the text is learned from. But a half-typed line can change what is learned of all the others, so
//! those are shown as they were before it, until the line is left or the typing pauses.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use ropey::Rope;

use crate::ide::{self, Snapshot};

/// A silence this long is a pause.
pub const PAUSE: Duration = Duration::from_millis(700);
/// The most characters of a keystroke. A key may bring a closing bracket, and an editor may send a few keys as one.
const STROKE_CHARS: usize = 3;

/// A change within one line.
#[derive(Clone, Debug)]
pub struct LineEdit {
    pub path: PathBuf,
    pub line: u32,
    /// The offset before which the text is as it was.
    pub start: usize,
    at: Instant,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// The first key on a blank line.
    FirstKey,
    /// A few characters are added, or a few removed.
    Key,
    /// A word is completed, replaced or deleted.
    Word,
}

impl LineEdit {
    /// `None` if the change is more than a key or a word.
    pub fn between(path: &Path, old: &Rope, new: &Rope, at: Instant) -> Option<Self> {
        let removed = ide::differing_bytes(old, new)?;
        let added = removed.start..removed.end + new.len_bytes() - old.len_bytes();
        let line = old.byte_to_line(removed.start);
        if old.byte_to_line(removed.end) != line || new.byte_to_line(added.end) != line {
            return None;
        }
        let chars = |text: &Rope, bytes: &Range<usize>| text.byte_to_char(bytes.start)..text.byte_to_char(bytes.end);
        let length = chars(old, &removed).len() + chars(new, &added).len();
        let is_key = (removed.is_empty() || added.is_empty()) && length <= STROKE_CHARS;
        let kind = if is_key && old.line(line).chars().all(char::is_whitespace) {
            Kind::FirstKey
        } else if is_key {
            Kind::Key
        } else if !new.slice(chars(new, &added)).chars().any(char::is_whitespace) {
            Kind::Word
        } else {
            return None;
        };
        Some(Self { path: path.into(), line: line as u32, start: removed.start, at, kind })
    }

    fn follows(&self, last: &Self) -> bool {
        self.path == last.path && self.line == last.line && self.at < last.at + PAUSE
    }
}

#[derive(Debug, Default)]
pub struct Typing {
    /// The last edit. While a line is typed, its `start` is the least of all.
    last: Option<LineEdit>,
    /// Each project that holds the typed line, as it was before, by the path of its document.
    pub held: BTreeMap<PathBuf, Snapshot>,
}

impl Typing {
    /// Whether the edit goes on with the line that is being typed.
    pub fn is_continued_by(&self, edit: Option<&LineEdit>) -> bool {
        self.line().zip(edit).is_some_and(|(last, edit)| edit.follows(last))
    }

    /// One key in a finished line may be the whole edit, which is shown at once. It takes a second to make typing.
    pub fn is_begun_by(&self, edit: &LineEdit) -> bool {
        let is_second = self.last.as_ref().is_some_and(|last| last.kind == Kind::Key && edit.follows(last));
        edit.kind == Kind::FirstKey || (edit.kind == Kind::Key && is_second)
    }

    pub fn note(&mut self, edit: Option<LineEdit>, is_continued: bool) {
        let earlier = self.last.take().filter(|_| is_continued).map_or(usize::MAX, |last| last.start);
        self.last = edit.map(|edit| LineEdit { start: edit.start.min(earlier), ..edit });
    }

    /// The line that is being typed.
    pub fn line(&self) -> Option<&LineEdit> {
        self.last.as_ref().filter(|_| !self.held.is_empty())
    }

    /// How much more silence would make a pause, while a line is being typed.
    pub fn until_pause(&self) -> Option<Duration> {
        self.line().map(|last| PAUSE.saturating_sub(last.at.elapsed()))
    }
}
