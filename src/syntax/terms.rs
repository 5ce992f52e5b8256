//! The literature's notations for structures: `FA(a, b)`, `f_L(a, b)` and `(a, b)_1`.

use super::{SyntaxError, limits, unquote};
use crate::grammar::{Node, Phrase, Slash, Vocabulary, print};

const FUNCTION_SYMBOLS: [(&str, Slash); 8] = [
    ("FA", Slash::Forward),
    ("BA", Slash::Backward),
    ("f_L", Slash::Forward),
    ("f_R", Slash::Backward),
    ("fa", Slash::Forward),
    ("ba", Slash::Backward),
    ("f_{L}", Slash::Forward),
    ("f_{R}", Slash::Backward),
];
const SUBSCRIPTS: [(&str, Slash); 6] = [
    ("_1", Slash::Forward),
    ("_2", Slash::Backward),
    ("_{1}", Slash::Forward),
    ("_{2}", Slash::Backward),
    ("₁", Slash::Forward),
    ("₂", Slash::Backward),
];

pub(super) fn is_function_symbol(word: &str) -> bool {
    FUNCTION_SYMBOLS.iter().any(|(symbol, _)| *symbol == word)
}

pub(super) fn is_subscript(word: &str) -> bool {
    SUBSCRIPTS.iter().any(|(subscript, _)| *subscript == word.trim_end_matches(','))
}

/// A node of a term.
#[derive(Clone, Copy, Debug)]
pub enum Piece<'a> {
    Word(&'a str),
    Apply(Slash),
}

/// The term as a structure of this language.
pub fn rewrite(text: &str) -> Result<String, SyntaxError> {
    let (mut vocabulary, mut nodes) = (Vocabulary::default(), Vec::new());
    read(text, |piece| {
        nodes.push(match piece {
            Piece::Word(word) => Node::Word(vocabulary.intern(word, None)),
            Piece::Apply(slash) => Node::Apply(slash),
        });
    })?;
    Ok(print::phrase(&Phrase::new(&nodes), &vocabulary, |_| String::new()))
}

/// Visits the nodes of one term in post-order. Words may be quoted, and `.`, `,` or `;` may follow the term.
pub fn read(text: &str, mut visit: impl FnMut(Piece)) -> Result<(), SyntaxError> {
    let malformed = |rest: &str| {
        let at = text.len() - rest.len();
        let message = "a term is a word, `FA(a, b)`, `BA(a, b)`, `f_L(a, b)`, `f_R(a, b)`, `(a, b)_1` or `(a, b)_2`";
        SyntaxError::new(at..text.ceil_char_boundary(at + 1), message)
    };
    // For each open bracket: the slash of its function symbol, and whether its comma has been read.
    let mut open: Vec<(Option<Slash>, bool)> = Vec::new();
    let mut rest = text.trim_start();
    loop {
        let (word, after) = rest.split_at(word_length(rest));
        let symbol = || FUNCTION_SYMBOLS.iter().find(|(symbol, _)| *symbol == word).map(|&(_, slash)| slash);
        match after.trim_start().strip_prefix('(') {
            Some(_) if open.len() == limits::NESTING => {
                let message = format!("this is past the limit of {} brackets inside one another", limits::NESTING);
                return Err(SyntaxError::limit(0..text.len(), message));
            }
            Some(inside) if word.is_empty() || symbol().is_some() => {
                open.push((symbol(), false));
                rest = inside.trim_start();
                continue;
            }
            None if word.len() > 1 && word.starts_with('"') => {
                visit(Piece::Word(&unquote(word).filter(|word| !word.is_empty()).ok_or_else(|| malformed(rest))?));
            }
            None if !word.is_empty() => visit(Piece::Word(word)),
            _ => return Err(malformed(rest)),
        }
        rest = after.trim_start();
        while let Some((symbol, _)) = open.pop_if(|&mut (_, has_comma)| has_comma) {
            rest = rest.strip_prefix(')').ok_or_else(|| malformed(rest))?.trim_start();
            let subscript = || SUBSCRIPTS.iter().find_map(|&(mark, slash)| Some((slash, rest.strip_prefix(mark)?)));
            let (slash, after) = symbol.map(|slash| (slash, rest)).or_else(subscript).ok_or_else(|| malformed(rest))?;
            visit(Piece::Apply(slash));
            rest = after.trim_start();
        }
        let Some((_, has_comma)) = open.last_mut() else {
            return if matches!(rest.trim_end(), "" | "." | "," | ";") { Ok(()) } else { Err(malformed(rest)) };
        };
        *has_comma = true;
        rest = rest.strip_prefix(',').ok_or_else(|| malformed(rest))?.trim_start();
    }
}

fn word_length(text: &str) -> usize {
    if let Some(end) = text.bytes().position(|byte| !byte.is_ascii_alphanumeric())
        && b"(),".contains(&text.as_bytes()[end])
    {
        return end;
    }
    let mut is_escaped = true;
    let mut closes = |c: char| {
        let was_escaped = is_escaped;
        is_escaped = !was_escaped && c == '\\';
        !was_escaped && c == '"'
    };
    let quoted = text.starts_with('"').then(|| text.find(&mut closes)).flatten().map(|at| at + 1);
    quoted.or_else(|| text.find(|c: char| c.is_whitespace() || matches!(c, '(' | ')' | ','))).unwrap_or(text.len())
}
