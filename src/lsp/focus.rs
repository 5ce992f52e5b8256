//! Where the user is in a document. The protocol does not say, but edits and the ranges of requests give it away.

use std::ops::Range;

use ropey::Rope;
use tower_lsp_server::ls_types::{self as lsp, Uri};

use super::files::path_of;
use super::session::Session;
use super::view::View;
use crate::ide::{self, Focus, Location};

/// A request for more lines than this is about the whole document.
const TALLEST_SCREEN: usize = 1_000;
/// How many windows on one document are followed.
const SCREENS: usize = 3;
/// A hover is likely to have so many lines on screen above and below it.
const AROUND_A_HOVER: u32 = 50;

#[derive(Debug)]
pub struct Attention {
    /// The text as it was last seen, and the offset of the edit that made it so.
    text: Rope,
    edit: Option<usize>,
    /// The latest first.
    screens: Vec<Screen>,
}

#[derive(Debug)]
struct Screen {
    lines: Range<usize>,
    /// After an edit, an editor asks about all that it still shows.
    is_asked_since_edit: bool,
}

impl Attention {
    pub fn new(text: Rope) -> Self {
        Self { text, edit: None, screens: Vec::new() }
    }

    pub fn follow(&mut self, text: &Rope) {
        let Some(differing) = ide::differing_bytes(&self.text, text) else { return };
        (self.text, self.edit) = (text.clone(), Some(differing.start));
        if self.screens.iter().any(|screen| screen.is_asked_since_edit) {
            self.screens.retain_mut(|screen| std::mem::take(&mut screen.is_asked_since_edit));
        }
    }

    /// Says whether some of the lines were not known to be on screen.
    fn see(&mut self, lines: Range<usize>) -> bool {
        let holds = |screen: &&mut Screen| screen.lines.start <= lines.start && lines.end <= screen.lines.end;
        if let Some(screen) = self.screens.iter_mut().find(holds) {
            screen.is_asked_since_edit = true;
            return false;
        }
        self.screens.retain(|screen| screen.lines.end <= lines.start || lines.end <= screen.lines.start);
        self.screens.insert(0, Screen { lines, is_asked_since_edit: true });
        self.screens.truncate(SCREENS);
        true
    }

    fn is_on_screen(&self, line: u32) -> bool {
        self.screens.iter().any(|screen| screen.lines.contains(&(line as usize)))
    }
}

impl Session {
    /// Takes a request's range to be on screen, and has the diagnostics there published if some were held back.
    pub fn see(&mut self, uri: &Uri, range: lsp::Range) {
        let lines = range.start.line as usize..range.end.line as usize + 1;
        let Some(buffer) = self.files.buffers.get_mut(&path_of(uri)) else { return };
        buffer.attention.follow(&buffer.source.text);
        if lines.is_empty() || lines.len() > TALLEST_SCREEN || !buffer.attention.see(lines) {
            return;
        }
        for (path, analysis) in &mut self.analyses {
            let holds_it = analysis.snapshot().is_some_and(|it| it.file(&buffer.source.identity).is_some());
            if holds_it && self.ledger.capped.contains(path) && analysis.search.is_none() {
                analysis.is_unpublished = true;
                analysis.needs_redrawing |= self.abilities.pulls_diagnostics;
            }
        }
    }

    /// The same for a hover, which is all that some editors give away.
    pub fn see_around(&mut self, uri: &Uri, line: u32) {
        if self.files.buffers.get(&path_of(uri)).is_some_and(|buffer| !buffer.attention.is_on_screen(line)) {
            let ends = [line.saturating_sub(AROUND_A_HOVER), line.saturating_add(AROUND_A_HOVER)];
            let [start, end] = ends.map(|line| lsp::Position::new(line, 0));
            self.see(uri, lsp::Range::new(start, end));
        }
    }
}

/// Where the user is in the open files of a project.
pub fn focus(view: View) -> Focus {
    let (snapshot, mut focus) = (view.snapshot, Focus::default());
    for file in snapshot.files().filter(|_| !view.is_treebank()) {
        let Some(buffer) = view.session.files.buffer_of(snapshot.identity(file)) else { continue };
        let text = snapshot.text(file);
        let offset = |line: usize| text.line_to_byte(line.min(text.len_lines()));
        if let Some(edit) = buffer.attention.edit {
            focus.edits.push(Location { file, range: edit..edit });
        }
        for Screen { lines, .. } in &buffer.attention.screens {
            focus.screens.push(Location { file, range: offset(lines.start)..offset(lines.end - 1) });
        }
    }
    focus
}
