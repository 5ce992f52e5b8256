//! Why a call gives no result.

use serde::Serialize;

/// Why a call gives no result. A fault within a text is no error, but a [`Diagnostic`](super::Diagnostic).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Error {
    #[error("cannot read {file}: {reason}{}", if *is_limit { " [limit]" } else { "" })]
    Unreadable { file: String, reason: String, is_limit: bool },
    /// The column counts characters from 1.
    #[error("cannot read the phrase at column {column}: {message}")]
    Phrase { column: usize, message: String },
    #[error("no sample or assignment of {file} holds the word `{word}`{}", advice(nearest))]
    UnknownWord { file: String, word: String, nearest: Option<String> },
    #[error("{file} has no line {line}")]
    NoLine { file: String, line: usize },
    /// The result would be past a stated limit.
    #[error("{0} [limit]")]
    Limit(String),
    /// An option is out of range, or the question does not apply to this input.
    #[error("{0}")]
    Invalid(String),
    /// The [`Monitor`](super::Monitor) stopped a call that has no partial result.
    #[error("the work was cancelled")]
    Cancelled,
}

fn advice(nearest: &Option<String>) -> String {
    nearest.as_ref().map_or(String::new(), |word| format!("; did you mean `{word}`?"))
}
