//! Words, types, phrases and grammars as data, and what can be asked of a finished grammar.
//!
//! This layer knows nothing of text positions or of learning.

mod budget;
mod changes;
mod chart;
mod derivation;
mod fillers;
mod forest;
mod groups;
mod lexicon;
mod phrase;
pub mod print;
mod rejection;
mod rules;
mod types;
mod usage;
mod vocabulary;

pub use budget::{Budget, Exhausted, Monitor};
pub use changes::WordChange;
pub use chart::{Chart, Senses};
pub use derivation::{Derivation, Step};
pub use forest::{Forest, Span, SpanId, Split};
pub use lexicon::Grammar;
pub use phrase::{Node, Phrase};
pub use rejection::{Piece, Rejection};
pub use rules::Rules;
pub use types::{Name, Notation, Slash, Type, TypeId, Types, Variable};
pub use usage::{Extent, Gap, Rule, Usage};
pub use vocabulary::{Vocabulary, WordId, normalize};
