//! The `.abg` language: from text to statements, and from one statement to a tree with spans.
//!
//! This layer knows nothing of files or of learning.

mod brackets;
mod diagnosis;
mod directive;
mod error;
mod format;
mod lexer;
pub mod limits;
mod lookalike;
mod meanings;
mod near_miss;
mod parser;
mod signs;
mod statements;
pub mod terms;
mod tree;
mod unclosed;
mod unexpected;

pub use brackets::open_brackets;
pub use directive::{Directive, KEYWORDS, closest};
pub use error::{Edit, ErrorKind, Fix, SyntaxError};
pub use format::{format, line_break};
pub use lexer::{Lexeme, Token, tokenize};
pub use meanings::braces_in_name;
pub use parser::Parser;
pub use statements::{Extent, differ_only_at_end, lines, statements};
pub use tree::{Kind, NodeKind, Role, Spelling, SyntaxNode, Tree, unquote};

/// A range of bytes in a statement's text.
pub type TextRange = std::ops::Range<usize>;
