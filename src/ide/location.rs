//! Places in the text of a project.

use crate::corpus::LineId;
use crate::syntax::TextRange;

/// A file of a project. Ids hold until the project's text next changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(pub(super) usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: FileId,
    pub range: TextRange,
}

/// A range within a statement. It stays true while other statements change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spot {
    pub line: LineId,
    pub range: TextRange,
}
