//! The sizes past which input is refused with the `limit` code.

/// Bytes in a file.
pub const FILE_BYTES: u64 = 1 << 29;
/// Bytes in a statement.
pub const STATEMENT_BYTES: usize = 1 << 24;
/// Brackets inside one another. In a browser the parser's stack cannot grow.
pub const NESTING: usize = if cfg!(target_family = "wasm") { 500 } else { 2_000 };
/// Words in a phrase.
pub const PHRASE_WORDS: usize = 10_000;
/// Items side by side in one phrase, in all: parsing them takes cubic time.
pub const STRING_WORDS: usize = 500;
/// Slashes in one written type.
pub const TYPE_SLASHES: usize = 10_000;
/// Files that use one another in a chain.
pub const USE_DEPTH: usize = 100;
