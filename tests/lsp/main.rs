//! The language server, as an editor meets it: the built binary, over a real pipe.

mod actions;
mod client;
mod edits;
mod faults;
mod hover;
mod views;
