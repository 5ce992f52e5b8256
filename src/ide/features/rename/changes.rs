//! The edits that a renaming makes.

use std::path::Path;

use indexmap::IndexMap;

use crate::ide::location::FileId;
use crate::ide::snapshot::Snapshot;
use crate::syntax::Edit;

/// Edits to one file of a project, in order and disjoint.
#[derive(Debug)]
pub struct FileEdits<'a> {
    pub snapshot: &'a Snapshot,
    pub file: FileId,
    pub edits: Vec<Edit>,
}

/// The files that a renaming changes, by their identity.
pub type Changes<'a> = IndexMap<&'a Path, FileEdits<'a>>;
