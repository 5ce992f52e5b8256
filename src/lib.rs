#![doc = include_str!("../docs/library.md")]
// Much is there for the server and the commands alone, so only a build with both can tell what is unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]
// Some names are exported from their modules for the tests alone.
#![cfg_attr(not(feature = "internals"), allow(unused_imports))]
// Being open to the tests does not make a table a public collection.
#![cfg_attr(feature = "internals", allow(clippy::len_without_is_empty))]

mod api;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod parallel;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod playground;
mod random;

// These are written out, as rustfmt finds no module inside a macro.
#[cfg(not(feature = "internals"))]
mod budget;
#[cfg(not(feature = "internals"))]
mod corpus;
#[cfg(all(feature = "fs", not(feature = "internals")))]
mod disk;
#[cfg(not(feature = "internals"))]
mod evaluate;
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
mod meaning;
#[cfg(not(feature = "internals"))]
mod parse;
#[cfg(not(feature = "internals"))]
mod syntax;
#[cfg(not(feature = "internals"))]
mod theory;
#[cfg(not(feature = "internals"))]
mod unify;
#[cfg(not(feature = "internals"))]
mod weights;

macro_rules! internals {
    ($($module:ident),*) => {$(
        #[cfg(feature = "internals")]
        #[doc(hidden)]
        pub mod $module;
    )*};
}

internals!(
    budget, corpus, disk, evaluate, formats, grammar, ide, learn, lsp, meaning, parse, syntax, theory, unify, weights
);

pub use api::*;
#[cfg(feature = "lsp")]
pub use lsp::serve;
