//! Meanings: lambda terms in the notation of NLTK's logic package, always fully reduced.

mod combinators;
mod denotation;
mod lexer;
mod names;
mod parser;
mod print;
mod read;
mod reduce;
mod source;
mod term;

pub use denotation::Denotation;
pub use read::{Written, read};
pub use source::ReadError;
pub use term::{Limit, Meaning};

/// Symbols in a meaning, written out.
pub const SIZE_LIMIT: u32 = 20_000;
/// Operators inside one another in a reduced meaning.
pub const DEPTH_LIMIT: u32 = 600;
/// Brackets, binders and negations inside one another in a written meaning.
pub const NESTING_LIMIT: usize = 200;
/// Steps in one reduction.
pub const STEP_LIMIT: u32 = 200_000;
