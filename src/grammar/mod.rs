//! Words, types, phrases and grammars as data, and how they are written.
//!
//! This layer knows nothing of text positions, parsing or learning.

mod changes;
mod lexicon;
mod matching;
mod phrase;
pub mod print;
mod substitution;
mod types;
mod vocabulary;

pub use changes::WordChange;
pub use lexicon::{Entry, Grammar};
pub use matching::{Match, matches};
pub use phrase::{Node, Phrase};
pub use substitution::{Replaceable, Substitution};
pub use types::{Name, Notation, Slash, Type, TypeId, Types, Variable};
pub use vocabulary::{Vocabulary, WordId, normalize};
