//! Keeping each `%use` true when files and folders are renamed.

use std::collections::{BTreeMap, VecDeque};
use std::fs;
use std::path::{Component, Path, PathBuf};

use itertools::Itertools;
use tower_lsp_server::ls_types::*;

use super::replies::{document_edit, workspace_edit};
use crate::disk::{self, Disk};
use crate::grammar::print;
use crate::ide::{Loader, Source};
use crate::lsp::files::path_of;
use crate::lsp::session::Session;
use crate::lsp::view::View;
use crate::syntax::Edit;

/// How many files and folders are looked at, in the search for files that are not open.
const ENTRIES: usize = 100_000;

/// The old and the new path of each file or folder.
struct Moves(Vec<(PathBuf, PathBuf)>);

pub fn workspace_folders(params: &InitializeParams) -> Vec<PathBuf> {
    #[expect(deprecated, reason = "some clients send only the root")]
    let uris = params.workspace_folders.iter().flatten().map(|folder| &folder.uri).chain(&params.root_uri);
    uris.map(path_of).filter(|path| path.has_root()).unique().collect()
}

/// The edits name the files as they are before the renaming.
pub fn will_rename(session: &Session, params: RenameFilesParams) -> Option<WorkspaceEdit> {
    let path = |uri: &str| Some(path_of(&uri.parse().ok()?)).filter(|path| path.has_root()).map(|path| resolved(&path));
    let moves = Moves(params.files.iter().filter_map(|it| Some((path(&it.old_uri)?, path(&it.new_uri)?))).collect());
    let mut documents = Vec::new();
    for (identity, path) in candidates(session, &moves) {
        let buffer = session.files.buffer_of(&identity);
        let Some(source) = buffer.map(|buffer| buffer.source.clone()).or_else(|| Disk.load(&path).ok()) else {
            continue;
        };
        let edits = moves.edits(session, &source);
        if !edits.is_empty()
            && let Some(uri) = buffer.map(|buffer| buffer.uri.clone()).or_else(|| Uri::from_file_path(&identity))
        {
            let document = OptionalVersionedTextDocumentIdentifier { uri, version: buffer.map(|it| it.version) };
            documents.push(document_edit(session.abilities.encoding, document, &source.text, edits));
        }
    }
    (!documents.is_empty()).then(|| workspace_edit(documents, session.abilities.versioned_edits))
}

/// A path to each file that may have a `%use` to change, by identity.
fn candidates(session: &Session, moves: &Moves) -> BTreeMap<PathBuf, PathBuf> {
    let mut paths: Vec<PathBuf> = moves.0.iter().map(|(old, _)| old.clone()).collect();
    paths.extend(session.folders.iter().cloned());
    let mut paths = abgram_files(paths);
    for View { snapshot, .. } in session.views() {
        paths.extend(snapshot.files().map(|file| snapshot.path(file).to_owned()).filter(|path| path.has_root()));
    }
    paths.into_iter().map(|path| (disk::identity(&path), path)).collect()
}

/// The `.abg` files at or under these paths, the nearest first. Hidden folders and links to folders are passed over.
fn abgram_files(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let (mut folders, mut files): (VecDeque<PathBuf>, VecDeque<PathBuf>) =
        paths.into_iter().partition(|it| it.is_dir());
    let mut allowed = ENTRIES;
    while let Some(folder) = folders.pop_front() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten().take(allowed) {
            allowed -= 1;
            if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                files.push_back(entry.path());
            } else if !entry.file_name().as_encoded_bytes().starts_with(b".") {
                folders.push_back(entry.path());
            }
        }
    }
    files.into_iter().filter(|path| path.extension().is_some_and(|extension| extension == "abg")).collect()
}

impl Moves {
    fn new_path(&self, path: &Path) -> Option<PathBuf> {
        let moved = self.0.iter().filter_map(|(old, new)| Some((new, path.strip_prefix(old).ok()?)));
        let (new, rest) = moved.min_by_key(|(_, rest)| rest.components().count())?;
        Some(new.components().chain(rest.components()).collect())
    }

    fn edits(&self, session: &Session, source: &Source) -> Vec<Edit> {
        let user = resolved(&source.path);
        let new_user = self.new_path(&user).unwrap_or(user.clone());
        let (Some(folder), Some(new_folder)) = (user.parent(), new_user.parent()) else { return Vec::new() };
        let mut edits = Vec::new();
        for (written, range) in source.uses() {
            let used = folder.join(&written);
            // A `%use` that names no file may be what the renaming is to mend.
            if !used.exists() && session.files.buffer_of(&disk::identity(&used)).is_none() {
                continue;
            }
            let moved = self.new_path(&without_dots(&used)).or_else(|| self.new_path(&resolved(&used)));
            if moved.is_none() && folder == new_folder {
                continue;
            }
            let target = moved.unwrap_or_else(|| resolved(&used));
            if without_dots(&new_folder.join(&written)) != target {
                let relative = relative(new_folder, &target).filter(|_| Path::new(&written).is_relative());
                let path = relative.unwrap_or_else(|| target.display().to_string());
                edits.push(Edit { range, text: print::quoted(&path) });
            }
        }
        edits
    }
}

/// The path with no link among its folders, which need not exist. A link at its end is what is renamed, and stays.
fn resolved(path: &Path) -> PathBuf {
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if folder.exists() => disk::identity(folder).join(name),
        (Some(folder), Some(name)) => resolved(folder).join(name),
        _ => path.into(),
    }
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(component);
        }
    }
    plain
}

/// With `/`, which every platform reads. There is no such path to another drive.
fn relative(folder: &Path, target: &Path) -> Option<String> {
    let shared = folder.components().zip(target.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let mut steps = up.chain(target.components().skip(shared)).map(|step| step.as_os_str().display());
    (shared > 0).then(|| steps.join("/"))
}
