//! Other programs' formats, and pictures. This layer knows nothing of the editor.

pub mod import;
pub mod picture;
