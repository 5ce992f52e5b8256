//! A project in the protocol's terms.

use std::path::Path;

use rustc_hash::FxHashMap;
use tower_lsp_server::ls_types::{self as lsp, Uri};

use super::files::path_of;
use super::positions::Encoding;
use super::session::Session;
use super::treebank::Drift;
use crate::ide::{FileId, Location, Snapshot};
use crate::syntax::TextRange;

/// A project, seen from the document that is its root.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub session: &'a Session,
    pub snapshot: &'a Snapshot,
    pub uri: &'a Uri,
    path: &'a Path,
    drift: Drift,
}

impl Session {
    pub fn view(&self, uri: &Uri) -> Option<View<'_>> {
        self.view_of(&path_of(uri))
    }

    /// Those of the `.abg` documents.
    pub fn views(&self) -> impl Iterator<Item = View<'_>> {
        self.analyses.keys().filter_map(|path| self.view_of(path)).filter(|view| !view.is_treebank())
    }

    pub fn view_of(&self, path: &Path) -> Option<View<'_>> {
        let (path, analysis) = self.analyses.get_key_value(path)?;
        Some(View {
            session: self,
            path,
            snapshot: analysis.snapshot()?,
            drift: analysis.treebank.as_ref().map_or_else(Drift::default, |treebank| treebank.drift),
            uri: &self.files.buffers.get(path)?.uri,
        })
    }
}

impl View<'_> {
    pub fn file(self) -> FileId {
        self.snapshot.main_file()
    }

    /// The view in which finished lines are shown: while a line is typed, that from before.
    pub fn held(self) -> Self {
        Self { snapshot: self.session.typing.held.get(self.path).unwrap_or(self.snapshot), ..self }
    }

    /// The line of this document that is being typed. It alone differs in the [held](View::held) view.
    pub fn typed_line(self) -> Option<u32> {
        self.session.typing.line().filter(|typed| typed.path == self.path).map(|typed| typed.line)
    }

    /// Whether the document is of another format, and [`View::file`] the text that it imports to.
    pub fn is_treebank(self) -> bool {
        self.snapshot.is_imported(self.file())
    }

    /// The offset in the document itself, unless the line has changed since it was read.
    pub fn written_offset(self, position: lsp::Position) -> Option<usize> {
        let text = self.snapshot.text(self.snapshot.written_file(self.file()));
        Some(self.session.abilities.encoding.offset(text, self.drift.back(position)?))
    }

    /// For an `.abg` document.
    pub fn offset(self, position: lsp::Position) -> usize {
        self.session.abilities.encoding.offset(self.snapshot.text(self.file()), position)
    }

    pub fn offsets(self, range: lsp::Range) -> TextRange {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        start.min(end)..start.max(end)
    }

    pub fn uri_of(self, file: FileId) -> Uri {
        let identity = self.snapshot.identity(file);
        let buffer = || self.session.files.buffer_of(identity).map(|buffer| buffer.uri.clone());
        let other = || buffer().or_else(|| Uri::from_file_path(identity));
        (identity != self.snapshot.identity(self.file())).then(other).flatten().unwrap_or_else(|| self.uri.clone())
    }

    /// The document with its version, if it is open.
    pub fn versioned(self, uri: Uri) -> lsp::OptionalVersionedTextDocumentIdentifier {
        let version = self.session.files.buffers.get(&path_of(&uri)).map(|buffer| buffer.version);
        lsp::OptionalVersionedTextDocumentIdentifier { uri, version }
    }

    /// A range of the document itself.
    pub fn own_range(self, range: TextRange) -> lsp::Range {
        self.range(&Location { file: self.file(), range })
    }

    pub fn range(self, location: &Location) -> lsp::Range {
        range(self.snapshot, self.session.abilities.encoding, self.drift, location)
    }

    pub fn location(self, location: &Location) -> lsp::Location {
        lsp::Location::new(self.uri_of(location.file), self.range(location))
    }

    pub fn detach(self) -> Detached {
        Detached {
            snapshot: self.snapshot.clone(),
            encoding: self.session.abilities.encoding,
            drift: self.drift,
            uris: self.snapshot.files().map(|file| (file, self.uri_of(file))).collect(),
        }
    }
}

/// A view that needs no session, for slow work on another thread.
pub struct Detached {
    pub snapshot: Snapshot,
    encoding: Encoding,
    drift: Drift,
    uris: FxHashMap<FileId, Uri>,
}

impl Detached {
    pub fn location(&self, location: &Location) -> lsp::Location {
        let range = range(&self.snapshot, self.encoding, self.drift, location);
        lsp::Location::new(self.uris[&location.file].clone(), range)
    }
}

fn range(snapshot: &Snapshot, encoding: Encoding, drift: Drift, location: &Location) -> lsp::Range {
    let Location { file, range } = snapshot.in_original(location);
    let lsp::Range { start, end } = encoding.range(snapshot.text(file), &range);
    lsp::Range::new(drift.forward(start), drift.forward(end))
}
