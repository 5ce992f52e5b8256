//! Other programs' formats, and pictures. This layer knows nothing of the editor.

pub mod cfg;
pub mod import;
pub mod picture;
pub mod plot;
