//! Learns classical categorial grammars from examples.
//!
//! ```
//! use abgram::grammar::{Notation, print};
//! use abgram::ide::Project;
//!
//! let project = Project::from_text("John < walks\n(every > man) > walks\n");
//! let lexicon = print::grammar(project.grammar(), Notation::Lambek);
//! assert_eq!(lexicon, "John : x1\nevery : (t/(x1\\t))/x2\nman : x2\nwalks : x1\\t\n");
//! ```
//!
//! Each module imports only from those before it in this list: [`grammar`], [`syntax`], [`learn`],
//! [`formats`], [`ide`], [`disk`], [`lsp`], [`cli`].

pub mod cli;
pub mod disk;
pub mod formats;
pub mod grammar;
pub mod ide;
pub mod learn;
pub mod lsp;
pub mod syntax;
