//! Learns classical categorial grammars from examples.
//!
//! ```
//! use abgram::grammar::{Notation, print};
//!
//! let project = abgram::ide::learn_text("John < walks\n(every > man) > walks\n");
//! let lexicon = print::grammar(project.grammar(), Notation::Lambek);
//! assert_eq!(lexicon, "John : x1\nevery : (t/(x1\\t))/x2\nman : x2\nwalks : x1\\t\n");
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Learn from text, edit it, and get diagnostics | [`ide::Host`] |
//! | Learn from samples that are built in code | [`learn::Corpus`], [`learn::learn`] |
//! | Look words up, parse and print | [`grammar::Grammar`], [`grammar::Chart`], [`grammar::print`] |
//! | Read and write other programs' formats | [`formats::import`], [`formats::export`] |
//! | Measure a grammar on held-out samples | [`learn::evaluation::Evaluation`] |
//!
//! Each module imports only from those before it in this list: [`grammar`], [`syntax`], [`learn`],
//! [`formats`], [`ide`], [`disk`], [`lsp`], [`cli`].

pub mod budget;
pub mod cli;
pub mod disk;
pub mod formats;
pub mod grammar;
pub mod ide;
pub mod learn;
pub mod lsp;
pub mod parse;
mod random;
pub mod syntax;
pub mod theory;
