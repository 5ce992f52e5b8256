//! Other programs' formats, and pictures. This layer knows nothing of the editor.

pub mod cfg;
mod escapes;
pub mod export;
pub mod handout;
pub mod import;
mod latex;
pub mod picture;
pub mod plot;
pub mod visible;

/// The longest category that is read from CCG's formats or written to AUTO, which have no abbreviations.
const MOST_CATEGORY_ATOMS: u64 = 1_000;
