//! An open file of another format. It is imported and learned whole, on a thread of its own, and until that is done
//! after an edit, questions are answered from the last result.

use std::path::Path;
use std::time::{Duration, Instant};

use ropey::Rope;
use tower_lsp_server::ls_types::Position;

use super::background::Background;
use super::typing::PAUSE;
use crate::budget::Monitor;
use crate::formats::import::{Format, Importer, Options};
use crate::ide::{self, Host, NoFiles, Overrides, Source};

/// A longer text is read again only once the edits have paused.
const READ_AT_ONCE_BYTES: usize = 1 << 18;

#[derive(Debug)]
pub struct Treebank {
    format: Format,
    /// When the text is to be read, if it has changed since the last reading began.
    due: Option<Instant>,
    /// One at a time, as each takes the memory of a whole project.
    reading: Option<Background<Host>>,
    pub drift: Drift,
}

impl Treebank {
    /// For a document that is named like one.
    pub fn at(path: &Path) -> Option<Self> {
        let format = Format::of_path(path).filter(|&format| format != Format::Text)?;
        Some(Self { format, due: Some(Instant::now()), reading: None, drift: Drift::default() })
    }

    /// `read` is the text of the last result.
    pub fn note_edit(&mut self, read: Option<&Rope>, text: &Rope) {
        let delay = if text.len_bytes() > READ_AT_ONCE_BYTES { PAUSE } else { Duration::ZERO };
        self.due = Some(Instant::now() + delay);
        self.drift = read.map_or_else(Drift::default, |read| Drift::between(read, text));
        if let Some(reading) = &self.reading {
            reading.monitor.cancel();
        }
    }

    /// Whether the last result is of an earlier text.
    pub fn is_behind(&self) -> bool {
        self.due.is_some() || self.reading.is_some()
    }

    /// Starts to read the text if that is due, and says whether it has.
    pub fn start_reading(&mut self, source: &Source, wake: impl FnOnce() + Send + 'static) -> bool {
        let can_start = self.reading.is_none() && self.due.is_some_and(|due| due <= Instant::now());
        if can_start {
            let (format, source) = (self.format, source.clone());
            self.reading = Some(Background::spawn(move |monitor| read(format, source, monitor), wake));
            self.due = None;
        }
        can_start
    }

    /// The project of the present text, if it comes within `patience` of the start: `Some(None)` after a panic.
    pub fn collect(&mut self, patience: Duration) -> Option<Option<Host>> {
        let host = self.reading.as_ref()?.wait(patience)?;
        self.reading = None;
        if self.due.is_some() {
            return None;
        }
        self.drift = Drift::default();
        Some(host)
    }
}

fn read(format: Format, original: Source, monitor: &Monitor) -> Host {
    let mut importer = Importer::new(Options::default());
    let report = importer.add(format, &String::from(&original.text));
    let source = Source::imported(importer, vec![(original, report)]);
    let mut host = Host::read(&[source], &NoFiles, Overrides::default());
    if let Some(search) = host.begin_learning() {
        host.finish_learning(search.run(monitor));
    }
    // The snapshot keeps what these take, which the worker would otherwise have to work out.
    ide::capped_diagnostics(host.snapshot(), 0);
    host
}

/// The lines in which the text differs from that of the last result: from `start` to one of the ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Drift {
    start: u32,
    end_then: u32,
    end_now: u32,
}

impl Drift {
    fn between(then: &Rope, now: &Rope) -> Self {
        let Some(differing) = ide::differing_bytes(then, now) else { return Self::default() };
        let end_then = then.byte_to_line(differing.end) + 1;
        let end_now = (end_then + now.len_lines()).saturating_sub(then.len_lines());
        Self { start: then.byte_to_line(differing.start) as u32, end_then: end_then as u32, end_now: end_now as u32 }
    }

    /// Where a position was, unless its line has changed.
    pub fn back(self, now: Position) -> Option<Position> {
        if now.line < self.start {
            return Some(now);
        }
        Some(Position { line: now.line.checked_sub(self.end_now)?.saturating_add(self.end_then), ..now })
    }

    /// Where a position is now, or as near as can be told.
    pub fn forward(self, then: Position) -> Position {
        if then.line < self.start {
            return then;
        }
        let line = match then.line.checked_sub(self.end_then) {
            Some(below) => self.end_now + below,
            None => then.line.min(self.end_now.saturating_sub(1)),
        };
        Position { line, ..then }
    }
}
