//! What is said beside a result.

use std::fmt;

use serde::Serialize;

/// A remark on a result, which the commands print on standard error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Note {
    /// Whether the result falls short of what was asked. A command then exits with 1.
    pub is_warning: bool,
    pub text: String,
}

impl Note {
    pub(super) fn warning(text: impl Into<String>) -> Self {
        Self { is_warning: true, text: text.into() }
    }

    pub(super) fn remark(text: impl Into<String>) -> Self {
        Self { is_warning: false, text: text.into() }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// The text of a file, with what there is to say about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Document {
    pub text: String,
    pub notes: Vec<Note>,
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
