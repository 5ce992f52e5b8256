//! The pieces of messages that diagnostics, hovers and commands share.

pub mod advice;
pub mod corrections;
pub mod features;
pub mod guesses;
pub mod meanings;
pub mod phrases;
pub mod types;
pub mod verdict;
