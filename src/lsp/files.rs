//! The texts that the server knows: open buffers, and behind them the disk.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ropey::Rope;
use rustc_hash::FxHashMap;
use tower_lsp_server::ls_types::Uri;

use crate::disk::{self, Disk};
use crate::ide::{LoadError, Loader, Source};

#[derive(Debug)]
pub struct Buffer {
    /// As the client spelt it.
    pub uri: Uri,
    pub version: i32,
    pub source: Source,
}

/// When a file was last changed, and its size.
type Stamp = (SystemTime, u64);

#[derive(Debug, Default)]
pub struct Files {
    /// By [`path_of`] their URI.
    pub buffers: FxHashMap<PathBuf, Buffer>,
    /// Used files, each with the stamp that it had when it was read.
    read: RefCell<FxHashMap<PathBuf, (Option<Stamp>, Rope)>>,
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
        let source = Source { path: path.clone(), identity, text: text.into() };
        self.buffers.insert(path.clone(), Buffer { uri, version, source });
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
    }
}

impl Loader for Files {
    fn load(&self, path: &Path) -> Result<Source, LoadError> {
        if !path.has_root() {
            return Err(LoadError::new("this document is not saved in a folder yet"));
        }
        let identity = disk::identity(path);
        let stamp = || path.metadata().ok().and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())));
        let mut read = self.read.borrow_mut();
        let text = match (self.buffer_of(&identity), read.get(&identity)) {
            (Some(buffer), _) => buffer.source.text.clone(),
            (None, Some((then, text))) if then.is_some() && *then == stamp() => text.clone(),
            (None, _) => {
                let (stamp, text) = (stamp(), Disk.load(path)?.text);
                read.insert(identity.clone(), (stamp, text.clone()));
                text
            }
        };
        Ok(Source { path: path.into(), identity, text })
    }
}
