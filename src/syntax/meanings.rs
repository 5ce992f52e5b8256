//! Where meanings in braces may stand. What is inside them is for the layers above.

use super::lexer::{Lexeme, Token, is_blank};
use super::tree::{Braces, Kind, NodeKind, Role, Tree};
use super::{ErrorKind, SyntaxError, TextRange};

/// Takes the meanings out of a statement's tokens, so that the grammar of a statement need not know of them.
pub(super) fn take_out(tokens: &mut Vec<Lexeme>, kind: &Kind) -> Result<Vec<Braces>, SyntaxError> {
    let (mut meanings, mut depth, mut position) = (Vec::new(), 0, 0);
    for (index, Lexeme { token, range }) in tokens.iter().enumerate() {
        match token {
            Token::Open => depth += 1,
            Token::Close => depth -= 1,
            Token::Colon => position = 0,
            Token::Comma => position += 1,
            Token::Meaning => {
                let next = tokens.get(index + 1).map(|next| next.token);
                if let Some(message) = misplacement(kind, tokens[index - 1].token, next, depth) {
                    let error = SyntaxError::new(range.clone(), message);
                    let is_spare = next.is_none() && *kind != Kind::Assignment;
                    let start = range.start..range.start;
                    return Err(if is_spare {
                        error.with_fix("Make the meaning a comment", start, " # ")
                    } else {
                        error
                    });
                }
                meanings.push(Braces { position, inside: range.start + 1..range.end - 1 });
            }
            _ => {}
        }
    }
    tokens.retain(|lexeme| lexeme.token != Token::Meaning);
    Ok(meanings)
}

fn misplacement(kind: &Kind, before: Token, after: Option<Token>, depth: isize) -> Option<&'static str> {
    use Token::*;
    Some(match (kind, before, after) {
        (Kind::Directive(_), ..) => "a directive has no meaning: write that on each entry, as in `John : np {john}`",
        (Kind::Phrase(Role::Sample), ..) => {
            "a sample teaches types alone; to test the meaning of a phrase, start its line with `?`"
        }
        (_, Colon | Comma, _) => "a meaning follows a type, as in `John : np {john}`; `_` leaves the type open",
        (_, Meaning, _) | (_, _, Some(Meaning)) => {
            "a type has one meaning; for two, write the type twice: `n {a}, n {b}`"
        }
        (_, Name | Quoted | Underscore | Close, None | Some(Comma)) if depth <= 0 => return None,
        (Kind::Assignment, ..) => "a meaning follows a whole type, and then comes a comma or the end of the line",
        _ => "a check has one meaning, after the type that ends its line",
    })
}

/// A meaning whose brace touches the name before it, which takes the brace in.
pub(super) fn unspaced(text: &str, name: TextRange) -> Option<SyntaxError> {
    let brace = name.start + text[name.clone()].find('{')?;
    let message = "a meaning needs a space before its `{`, which is otherwise part of the type's name";
    Some(SyntaxError::new(name, message).with_fix("Put a space before the meaning", brace..brace, " "))
}

pub(super) fn unclosed(text: &str, range: TextRange) -> SyntaxError {
    let end = text[..range.end].trim_end_matches(is_blank).len();
    SyntaxError::new(range.start..range.start + 1, "this meaning is never closed").with_fix("Close it", end..end, "}")
}

/// The note on a name such as `np{john}`, which is read as one but may be meant as a type and a meaning.
pub fn braces_in_name(text: &str, tree: &Tree) -> Option<SyntaxError> {
    let names = tree.nodes.iter().filter(|node| node.kind == NodeKind::Name).map(|node| node.range());
    // `NP_{nom}` is a subscript, as LaTeX writes one.
    let mut doubtful = names.filter(|name| text[name.clone()].ends_with('}') && !text[name.clone()].contains("_{"));
    Some(SyntaxError { kind: ErrorKind::DoubtfulLookalike, ..unspaced(text, doubtful.next()?)? })
}
