//! Reading and writing files as text.

#[cfg(feature = "lsp")]
mod writing;

#[cfg(feature = "lsp")]
pub use writing::{create_file, is_stream, write_file, write_stream, written_path};

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::ide::{LoadError, Loader, Source};
use crate::syntax::{self, limits};

/// Loads `%use` files from the disk.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Loader for Disk {
    fn load(&self, path: &Path) -> Result<Source, LoadError> {
        // Opening a pipe would wait, and a device may never end.
        if !fs::metadata(path)?.is_file() {
            return Err(LoadError { reason: "it is a folder, a device or a pipe, not a file".into(), is_limit: true });
        }
        Ok(source(path, &read_file(path)?))
    }
}

pub fn source(path: &Path, text: &str) -> Source {
    Source { path: path.into(), identity: identity(path), text: text.into(), import: None }
}

/// One name for all the paths to a file, even to one that is not saved yet.
pub fn identity(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    // On Windows the standard library's canonical paths start with `\\?\`, which no editor takes in a URI.
    let unsaved = || Some(dunce::canonicalize(absolute.parent()?).ok()?.join(absolute.file_name()?));
    dunce::canonicalize(&absolute).ok().or_else(unsaved).unwrap_or(absolute)
}

pub fn read_file(path: &Path) -> Result<String, LoadError> {
    let file = File::open(path)?;
    match file.metadata()?.len() {
        size if size > limits::FILE_BYTES => Err(too_large()),
        size => read_sized(file, size as usize),
    }
}

pub fn read_compressed(path: &Path) -> Result<String, LoadError> {
    unpack(File::open(path)?)
}

/// Reads through gzip. The limit on a file's size holds for the text that comes out.
pub fn unpack(input: impl Read) -> Result<String, LoadError> {
    let text = read(flate2::read::MultiGzDecoder::new(input));
    text.map_err(|error| LoadError { reason: format!("unpacking it with gzip: {}", error.reason), ..error })
}

/// Reads UTF-8, or UTF-16 with its byte-order mark.
pub fn read(input: impl Read) -> Result<String, LoadError> {
    read_sized(input, 0)
}

fn read_sized(input: impl Read, expected: usize) -> Result<String, LoadError> {
    let mut bytes = Vec::with_capacity(expected);
    if input.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > limits::FILE_BYTES {
        return Err(too_large());
    }
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let line_at = |offset: usize| syntax::lines(&text[..text.ceil_char_boundary(offset + 1)]).count();
    if let Some(offset) = memchr::memchr(0, text.as_bytes()) {
        let line = line_at(offset);
        return Err(LoadError::new(format!(
            "line {line} holds a NUL byte, so it is binary, or UTF-16 without a byte-order mark"
        )));
    }
    if is_malformed {
        let (line, name) = (line_at(text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0)), encoding.name());
        return Err(LoadError::new(format!(
            "line {line} is not valid {name}; if it is in another encoding, such as Latin-1, save it as UTF-8"
        )));
    }
    Ok(text.into_owned())
}

fn too_large() -> LoadError {
    LoadError { reason: format!("it is larger than the limit of {} MiB", limits::FILE_BYTES >> 20), is_limit: true }
}

impl From<io::Error> for LoadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::new("there is no such file"),
            io::ErrorKind::IsADirectory => Self::new("it is a folder"),
            _ => Self::new(error),
        }
    }
}
