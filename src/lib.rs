//! Learns classical categorial grammars from examples.
//!
//! ```
//! let grammar = abgram::learn("John < walks\n(every > man) > walks\n");
//! assert_eq!(grammar.to_string(), "John : x1\nevery : (t/(x1\\t))/x2\nman : x2\nwalks : x1\\t\n");
//! assert_eq!(grammar.look_up("walks")[0].count, 2);
//! assert!(grammar.parse("every man walks")?.generated);
//! assert!(grammar.diagnostics().is_empty());
//!
//! let parse = abgram::learn("John : np\nwalks : np\\t\n").parse("Mary walks")?;
//! assert_eq!(parse.message, "unknown word `Mary`; the phrase would pass if that were `np`");
//! # Ok::<(), abgram::Error>(())
//! ```
//!
//! A [`Corpus`] is text that has been read, and learning turns it into a [`Grammar`]. Their methods, with
//! [`import()`] and [`format()`], give the report of every command as plain data, which serde serialises and which
//! prints as the command does. A long call takes a [`Monitor`], to watch and cancel it.
//!
//! The Cargo features `fs`, `parallel`, `lsp` and `cli` are on by default. Without them the library needs no file
//! system and no threads, and builds for WebAssembly.

// Much is there for the server and the commands alone, so only a build with both can tell what is unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]
// Some names are exported from their modules for the tests alone.
#![cfg_attr(not(feature = "internals"), allow(unused_imports))]

mod api;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod random;

// These are written out, as rustfmt finds no module inside a macro.
#[cfg(not(feature = "internals"))]
mod budget;
#[cfg(all(feature = "fs", not(feature = "internals")))]
mod disk;
#[cfg(not(feature = "internals"))]
mod formats;
#[cfg(not(feature = "internals"))]
mod grammar;
#[cfg(not(feature = "internals"))]
mod ide;
#[cfg(not(feature = "internals"))]
mod learn;
#[cfg(all(feature = "lsp", not(feature = "internals")))]
mod lsp;
#[cfg(not(feature = "internals"))]
mod parse;
#[cfg(not(feature = "internals"))]
mod syntax;
#[cfg(not(feature = "internals"))]
mod theory;

macro_rules! internals {
    ($($module:ident),*) => {$(
        #[cfg(feature = "internals")]
        #[doc(hidden)]
        pub mod $module;
    )*};
}

internals!(budget, disk, formats, grammar, ide, learn, lsp, parse, syntax, theory);

pub use api::*;
#[cfg(feature = "lsp")]
pub use lsp::serve;
