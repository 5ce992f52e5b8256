//! Weights that are learned from a corpus: whether a phrase is usual, and which structure it is likely to have.
//!
//! They stand on top of an exact grammar and never change it.

mod classes;
mod counts;
mod entries;
mod hash;
mod lattice;
mod model;
mod plain;
mod ranked;
mod samples;
mod schedule;
mod score;
mod structure;
pub mod suspects;
mod tokens;
mod triangle;

pub use counts::{Counts, entries_used};
pub use model::{Model, Query};
pub use samples::Samples;
pub use score::FEWEST_SAMPLES;
pub use tokens::{Looks, looks};

/// The parser takes cubic time and square memory: some 80 MB at this length. It reads no longer phrase.
pub const MOST_WORDS: usize = 500;
