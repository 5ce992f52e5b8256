//! Words, types, phrases and grammars as data, and how they are written.
//!
//! This layer knows nothing of text positions, parsing or learning.

mod changes;
mod features;
mod lexicon;
mod matching;
mod phrase;
pub mod print;
mod rules;
mod substitution;
mod table;
mod types;
mod unifier;
mod vocabulary;

pub use changes::WordChange;
pub use features::{Feature, Features, MOST_FEATURES, Stray, feature_lists, is_feature_name, is_generic_name};
pub use lexicon::{Entry, Grammar};
pub use matching::{Match, matches};
pub use phrase::{Node, Phrase};
pub use rules::{RuleFamily, Rules};
pub use substitution::{Replaceable, Substitution};
pub use table::Types;
pub use types::{Atom, Name, Notation, Slash, Type, TypeId, Value, Variable};
pub use unifier::{FeatureClash, Given, Instance, LARGEST_OPEN_TYPE, Mismatch, Unifier};
pub use vocabulary::{Vocabulary, WordId, normalize};
