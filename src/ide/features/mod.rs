//! What an editor asks for. Each is a function of a snapshot, and gives plain data.

pub mod actions;
pub mod blocks;
pub mod completion;
pub mod concordance;
pub mod derivation_view;
pub mod document;
pub mod drawing;
pub mod hints;
pub mod hover;
pub mod lexicon;
pub mod outline;
pub mod rename;
pub mod summary;
pub mod tokens;
pub mod trial;
