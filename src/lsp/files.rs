//! The texts that the server knows: open buffers, and behind them the disk.

use std::cell::RefCell;
use std::fs::Permissions;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ropey::Rope;
use rustc_hash::FxHashMap;
use tower_lsp_server::ls_types::Uri;

use super::focus::Attention;
use crate::disk::{self, Disk};
use crate::ide::{LoadError, Loader, Source};

#[derive(Debug)]
pub struct Buffer {
    /// As the client spelt it.
    pub uri: Uri,
    pub version: i32,
    pub source: Source,
    pub attention: Attention,
}

/// What tells one state of a file from another without reading it.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Stamp {
    created: Option<SystemTime>,
    modified: SystemTime,
    size: u64,
    permissions: Permissions,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        let (created, modified) = (metadata.created().ok(), metadata.modified().ok()?);
        Some(Self { created, modified, size: metadata.len(), permissions: metadata.permissions() })
    }
}

/// Where a path leads, and what is there.
type Sighting = (PathBuf, Option<Stamp>);

#[derive(Debug, Default)]
pub struct Files {
    /// By [`path_of`] their URI.
    pub buffers: FxHashMap<PathBuf, Buffer>,
    /// Used files, each with the stamp that it had when it was read.
    read: RefCell<FxHashMap<PathBuf, (Option<Stamp>, Rope)>>,
    /// Each path that a `%use` has named, be there a file or not.
    watched: RefCell<FxHashMap<PathBuf, Sighting>>,
}

/// The same for every spelling of a URI. A document that is no file is named by its URI.
pub fn path_of(uri: &Uri) -> PathBuf {
    let is_file = uri.scheme().as_str().eq_ignore_ascii_case("file");
    let path = uri.to_file_path().filter(|path| is_file && path.file_name().is_some());
    path.map_or_else(|| uri.as_str().into(), |path| path.into_owned())
}

impl Files {
    pub fn open(&mut self, uri: Uri, version: i32, text: &str) -> PathBuf {
        let path = path_of(&uri);
        let identity = if path.has_root() { disk::identity(&path) } else { path.clone() };
        let source = Source { path: path.clone(), identity, text: text.into(), import: None };
        self.buffers
            .insert(path.clone(), Buffer { uri, version, attention: Attention::new(source.text.clone()), source });
        path
    }

    pub fn buffer_of(&self, identity: &Path) -> Option<&Buffer> {
        self.buffers
            .values()
            .filter(|buffer| buffer.source.identity == identity)
            .min_by_key(|buffer| &buffer.source.path)
    }

    pub fn forget_disk(&mut self) {
        self.read.get_mut().clear();
        self.watched.get_mut().clear();
    }

    pub fn is_watching(&self) -> bool {
        !self.watched.borrow().is_empty()
    }

    /// Says whether a used path has changed since the last look. An editor's watcher is not enough: it names a
    /// folder that has moved but not the files in it, it ends at the workspace, and some editors have none.
    pub fn look_at_disk(&mut self) -> bool {
        let mut has_changed = false;
        for (path, seen) in self.watched.get_mut() {
            let now = (disk::identity(path), Stamp::of(path));
            has_changed |= *seen != now;
            *seen = now;
        }
        has_changed
    }
}

impl Loader for Files {
    fn load(&self, path: &Path) -> Result<Source, LoadError> {
        if !path.has_root() {
            return Err(LoadError::new("this document is not saved in a folder yet"));
        }
        let (identity, stamp) = (disk::identity(path), Stamp::of(path));
        // An earlier sighting stays, as another project may still hold the text of that time.
        self.watched.borrow_mut().entry(path.into()).or_insert_with(|| (identity.clone(), stamp.clone()));
        let mut read = self.read.borrow_mut();
        let text = match (self.buffer_of(&identity), read.get(&identity)) {
            (Some(buffer), _) => buffer.source.text.clone(),
            (None, Some((then, text))) if then.is_some() && *then == stamp => text.clone(),
            (None, _) => {
                let text = Disk.load(path)?.text;
                read.insert(identity.clone(), (stamp, text.clone()));
                text
            }
        };
        Ok(Source { path: path.into(), identity, text, import: None })
    }
}
