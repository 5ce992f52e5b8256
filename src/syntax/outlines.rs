//! The trees of plain samples, by their outline: the brackets and marks, with a blank for each word.
//!
//! Short samples have few outlines, so in a large corpus most need not be parsed.

use rustc_hash::FxHashMap;

use super::lexer::{Lexeme, Token};
use super::tree::SyntaxNode;

// Three bits tell apart the tokens of a plain sample, of which `Backward` comes last.
const _: () = assert!((Token::Backward as u8) < 7);
const LONGEST: usize = u128::BITS as usize / 3;
/// The commonest outlines come early, and a small table stays in the processor's cache.
const MOST: usize = 1_024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Outline(u128);

impl Outline {
    /// The tokens must be plain.
    pub fn of(lexemes: &[Lexeme]) -> Option<Self> {
        let pack = |bits: u128, lexeme: &Lexeme| bits << 3 | (lexeme.token as u128 + 1);
        (lexemes.len() <= LONGEST).then(|| Self(lexemes.iter().fold(0, pack)))
    }
}

/// The spans of the nodes count tokens.
#[derive(Debug, Default)]
pub(super) struct Outlines(FxHashMap<Outline, Vec<SyntaxNode>>);

impl Outlines {
    pub fn get_or_parse<E>(
        &mut self,
        outline: Option<Outline>,
        parse: impl FnOnce() -> Result<Vec<SyntaxNode>, E>,
    ) -> Result<Vec<SyntaxNode>, E> {
        if let Some(nodes) = outline.and_then(|outline| self.0.get(&outline)) {
            return Ok(nodes.clone());
        }
        let nodes = parse()?;
        self.0.extend(outline.filter(|_| self.0.len() < MOST).map(|outline| (outline, nodes.clone())));
        Ok(nodes)
    }
}
