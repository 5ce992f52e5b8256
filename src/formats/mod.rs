//! Other programs' formats, and pictures. This layer knows nothing of the editor.

pub mod cfg;
mod escapes;
pub mod export;
pub mod import;
pub mod picture;
pub mod plot;
mod sizes;
