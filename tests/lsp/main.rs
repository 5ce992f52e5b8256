//! The language server, as an editor meets it: the built binary, over a real pipe.

mod actions;
mod calm;
mod client;
mod completion;
mod display;
mod edits;
mod faults;
mod files;
mod focus;
mod hover;
mod navigation;
mod protocol;
mod renames;
mod searches;
#[path = "../common/slips.rs"]
mod slips;
mod stories;
mod suspects;
#[path = "../common/treebank.rs"]
mod treebank;
mod treebanks;
mod used_files;
mod views;
