//! Finds the grammar with the shortest description, by a beam search over most general grammars.
//!
//! The search can handle some dozens of words. A larger corpus is first rewritten in classes of words
//! that fill the same places, which leaves few distinct samples.

mod beam;
mod classes;
mod cost;
mod course;
mod draft;
mod extension;
mod lesson;
mod parser;
mod revise;
mod rounds;
mod trigrams;

pub use self::cost::description_length;
pub use self::rounds::{Drafter, by_words, has_few_words};
