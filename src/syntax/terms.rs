//! The literature's notations for structures: `FA(a, b)`, `f_L(a, b)` and `(a, b)_1`.

use chumsky::prelude::*;

use super::{SyntaxError, limits};
use crate::grammar::{Slash, print};

const FUNCTION_SYMBOLS: [(&str, Slash); 6] = [
    ("FA", Slash::Forward),
    ("BA", Slash::Backward),
    ("f_L", Slash::Forward),
    ("f_R", Slash::Backward),
    ("fa", Slash::Forward),
    ("ba", Slash::Backward),
];
const SUBSCRIPTS: [(&str, Slash); 2] = [("_1", Slash::Forward), ("_2", Slash::Backward)];

pub(super) fn is_function_symbol(word: &str) -> bool {
    FUNCTION_SYMBOLS.iter().any(|(symbol, _)| *symbol == word)
}

pub(super) fn is_subscript(word: &str) -> bool {
    SUBSCRIPTS.iter().any(|(subscript, _)| *subscript == word.trim_end_matches(','))
}

/// The term as a structure of this language.
pub fn rewrite(text: &str) -> Result<String, SyntaxError> {
    if text.matches('(').count() > limits::NESTING {
        return Err(SyntaxError::limit(
            0..text.len(),
            format!("this is past the limit of {} brackets in a term", limits::NESTING),
        ));
    }
    let term = recursive(|term| {
        let pair = term.clone().then_ignore(just(',')).then(term).delimited_by(just('('), just(')'));
        let symbol = choice(FUNCTION_SYMBOLS.map(|(symbol, slash)| just(symbol).to(slash))).padded();
        let subscript = choice(SUBSCRIPTS.map(|(subscript, slash)| just(subscript).to(slash)));
        let structure = (symbol.then(pair.clone()).or(pair.then(subscript).map(|(pair, slash)| (slash, pair))))
            .map(|(slash, (left, right)): (Slash, (String, String))| format!("({left} {} {right})", slash.mark()));
        let word = any::<&str, extra::Err<Cheap>>()
            .filter(|&c| !c.is_whitespace() && !"(),".contains(c))
            .repeated()
            .at_least(1);
        structure.or(word.to_slice().map(|word| print::word_text(word).into_owned())).padded()
    });
    match term.parse(text).into_result() {
        Ok(structure) => {
            Ok(structure.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(&structure).into())
        }
        Err(errors) => Err(SyntaxError::new(
            errors.first().map_or(0..text.len(), |error| error.span().into_range()),
            "a term is a word, `FA(a, b)`, `BA(a, b)`, `f_L(a, b)`, `f_R(a, b)`, `(a, b)_1` or `(a, b)_2`",
        )),
    }
}
