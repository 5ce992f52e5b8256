//! Every file that abgram writes is written here.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::identity;

/// How many symbolic links in a row are followed, as on Linux.
const MOST_LINKS: usize = 40;

/// Writes a new file whole or not at all. It fails with [`io::ErrorKind::AlreadyExists`] if the name is taken.
pub fn create_file(path: &Path, text: &str) -> io::Result<()> {
    let draft = draft(path, text)?;
    // A draft replaces whatever has its name, so the name is claimed first.
    File::create_new(path)?;
    draft.commit().or_else(|error| fs::remove_file(path).and(Err(error)))
}

/// Writes a file whole or not at all. A file that is there keeps its owner, group, permissions and links.
pub fn write_file(path: &Path, text: &str) -> io::Result<()> {
    // Resolving `new/` would drop the slash, and make a file of it.
    if path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let path = written_path(path);
    // Opening it also keeps a file that is read-only from being replaced.
    let mut old = match File::options().write(true).open(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return draft(&path, text)?.commit(),
        old => old?,
    };
    let draft = draft(&path, text)?;
    if can_replace(&draft, &old)? {
        drop(old);
        return draft.commit();
    }
    // The draft has shown that there is room for the text.
    draft.discard()?;
    old.write_all(text.as_bytes())?;
    old.set_len(text.len() as u64)?;
    old.sync_all()
}

/// Whether the path names a device, a pipe or an open descriptor such as `/dev/fd/3`, which is never replaced.
pub fn is_stream(path: &Path) -> bool {
    let is_descriptor = |link: PathBuf| {
        let folder = link.parent().map(identity).unwrap_or_default();
        folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
    };
    fs::metadata(path).is_ok_and(|found| !found.is_file()) || links(path).any(is_descriptor)
}

/// Writes after what a stream already holds.
pub fn write_stream(path: &Path, text: &str) -> io::Result<()> {
    File::options().append(true).open(path)?.write_all(text.as_bytes())
}

/// Where a write to this path ends up, even through a link to a file that is not there yet.
pub fn written_path(path: &Path) -> PathBuf {
    identity(links(path).last().as_deref().unwrap_or(path))
}

/// The path, and then each one that its symbolic links lead to.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.into()), next).take(MOST_LINKS)
}

/// The text, safely on the disk beside `path`. On Linux it has no name until it is committed.
fn draft(path: &Path, text: &str) -> io::Result<AtomicWriteFile> {
    let mut draft = AtomicWriteFile::open(path)?;
    draft.write_all(text.as_bytes())?;
    // If this failed inside `commit`, a draft with a name would be left behind.
    draft.sync_all()?;
    Ok(draft)
}

/// A draft lacks the old file's other names and its access lists, and only root can give it another's ownership.
#[cfg(unix)]
fn can_replace(draft: &File, old: &File) -> io::Result<bool> {
    use std::collections::BTreeMap;
    use std::os::unix::fs::MetadataExt;
    use xattr::FileExt;

    let access = |file: &File| file.metadata().map(|it| (it.uid(), it.gid(), it.mode()));
    // Some file systems have no extended attributes to list.
    let attributes = |file: &File| -> BTreeMap<_, _> {
        file.list_xattr().into_iter().flatten().map(|name| (name.clone(), file.get_xattr(name).ok())).collect()
    };
    Ok(old.metadata()?.nlink() == 1 && access(draft)? == access(old)? && attributes(draft) == attributes(old))
}

#[cfg(not(unix))]
fn can_replace(_draft: &File, _old: &File) -> io::Result<bool> {
    Ok(true)
}
