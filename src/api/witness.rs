//! Sentences of a grammar, as several reports give them.

use std::fmt;

use serde::Serialize;

use super::Error;
use crate::grammar::{Grammar, Phrase, print};
use crate::theory::{Difference, LONGEST_SENTENCE};

/// A shortest phrase that shows something, or why none is given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Witness {
    Phrase(String),
    /// The count stops at `u64::MAX`.
    TooLong {
        words: u64,
    },
    /// There is none, for this reason.
    Lacking(String),
    Undecided,
}

impl Witness {
    pub(super) fn of(difference: &Difference, grammar: &Grammar) -> Self {
        match &difference.sentence {
            Some(phrase) => Self::Phrase(sentence(phrase, grammar)),
            None => Self::TooLong { words: difference.words },
        }
    }
}

impl fmt::Display for Witness {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Phrase(phrase) => f.write_str(phrase),
            Self::TooLong { words } => write!(f, "a structure of {} words", saturated(*words)),
            Self::Lacking(reason) => write!(f, "none: {reason}"),
            Self::Undecided => f.write_str("undecided"),
        }
    }
}

/// A sentence of the grammar as a line of a corpus.
pub(super) fn sentence(phrase: &Phrase, grammar: &Grammar) -> String {
    print::phrase(phrase, grammar.vocabulary(), |_| String::new())
}

/// A count that stops at the largest `u64`.
pub(super) fn saturated(number: u64) -> String {
    format!("{}{number}", if number == u64::MAX { "at least " } else { "" })
}

/// Refuses a number of words that no generated sentence may have.
pub(super) fn check_length(words: Option<usize>) -> Result<(), Error> {
    match words {
        None | Some(1..=LONGEST_SENTENCE) => Ok(()),
        Some(words) => Err(Error::Invalid(format!("a length is from 1 to {LONGEST_SENTENCE} words, not {words}"))),
    }
}
