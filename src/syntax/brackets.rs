//! How the tokens of a statement nest, whether or not it parses.

use super::lexer::{Lexeme, Token};

/// The indices of the brackets that are still open after `tokens`.
pub fn open_brackets(tokens: &[Lexeme]) -> Vec<usize> {
    let mut open = Vec::new();
    for (index, lexeme) in tokens.iter().enumerate() {
        match lexeme.token {
            Token::Open => open.push(index),
            Token::Close => drop(open.pop()),
            _ => {}
        }
    }
    open
}

/// The indices of the tokens that are inside no bracket which closes within `tokens`.
pub(super) fn outer_tokens(tokens: &[Lexeme]) -> Vec<usize> {
    let mut outer = Vec::new();
    for (index, lexeme) in tokens.iter().enumerate() {
        match lexeme.token {
            Token::Close => {
                outer.truncate(outer.iter().rposition(|&at: &usize| tokens[at].token == Token::Open).unwrap_or(0))
            }
            _ => outer.push(index),
        }
    }
    outer
}
