//! The answer to each request, from a settled project.

pub mod actions;
pub mod display;
pub mod editing;
pub mod moves;
pub mod navigation;
pub mod outline;
mod replies;
