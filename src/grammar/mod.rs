//! Words, types, phrases and grammars as data, and what can be asked of a finished grammar.
//!
//! This layer knows nothing of text positions or of learning.

mod budget;
mod changes;
mod chart;
mod derivation;
mod fillers;
mod fingerprint;
mod forest;
mod generate;
mod groups;
mod inclusion;
mod instance;
mod lengths;
mod lexicon;
mod measures;
mod parses;
mod phrase;
pub mod print;
mod rejection;
mod rewrite;
mod rules;
mod strings;
mod types;
mod usage;
mod vocabulary;
mod witnesses;

pub use budget::{Budget, Exhausted, Monitor};
pub use changes::WordChange;
pub use chart::{Chart, Senses};
pub use derivation::{Derivation, Step};
pub use fingerprint::Fingerprint;
pub use forest::{Forest, Span, SpanId, Split};
pub use generate::{Generation, Sentences};
pub use inclusion::Difference;
pub use instance::Replaceable;
pub use lengths::LONGEST_SENTENCE;
pub use lexicon::Grammar;
pub use phrase::{Node, Phrase};
pub use rejection::{Piece, Rejection};
pub use rules::Rules;
pub use strings::{StringLanguage, StringSets};
pub use types::{Name, Notation, Slash, Type, TypeId, Types, Variable};
pub use usage::{Extent, Gap, Rule, Usage};
pub use vocabulary::{Vocabulary, WordId, normalize};
pub use witnesses::{LONGEST_WITNESS, TooLarge};
