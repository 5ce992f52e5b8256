//! The lines that start with `%`.

use super::error::excerpt;
use super::lexer::{Lexeme, Token};
use super::{SyntaxError, TextRange, unquote};
use crate::grammar::{Notation, print};

/// Each directive, with an example of what follows it.
pub const KEYWORDS: [(&str, &str); 6] = [
    ("%learn", "rigid"),
    ("%budget", "50000000"),
    ("%goal", "s"),
    ("%notation", "ccg"),
    ("%type", "vp = np\\t"),
    ("%use", "\"lexicon.abg\""),
];

/// A directive. The ranges are of its value, whose meaning is for the layers above.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Directive {
    Learn(TextRange),
    Budget(TextRange),
    Goal,
    Notation(Notation),
    Type { name: TextRange },
    Use { path: String, range: TextRange },
}

/// The candidate that `word` is most likely a slip for, if any is near.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (lower, length) = (word.to_lowercase(), word.chars().count());
    let allowed = length / 3;
    (candidates.into_iter())
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed && length <= 64)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Reads a directive, and says how many tokens come before its type, if it has one.
pub(super) fn read(text: &str, tokens: &[Lexeme]) -> Result<(Directive, Option<usize>), SyntaxError> {
    let keyword = &text[tokens[0].range.clone()];
    let Some((_, example)) = KEYWORDS.iter().find(|(known, _)| *known == keyword) else {
        return Err(unknown_keyword(text, tokens));
    };
    let usage = |range| SyntaxError::new(range, format!("`{keyword}` is written like `{keyword} {example}`"));
    let [first, ..] = &tokens[1..] else { return Err(usage(tokens[0].range.clone())) };
    let value = first.range.start..tokens[tokens.len() - 1].range.end;
    let written = &text[value.clone()];
    let directive = match keyword {
        "%goal" => return Ok((Directive::Goal, Some(1))),
        "%type" if first.token == Token::Name && tokens.get(2).is_some_and(|next| next.token == Token::Equals) => {
            return Ok((Directive::Type { name: first.range.clone() }, Some(3)));
        }
        "%learn" => Directive::Learn(value),
        "%budget" => Directive::Budget(value),
        "%notation" if written == "ccg" => Directive::Notation(Notation::Ccg),
        "%notation" if written == "lambek" => Directive::Notation(Notation::Lambek),
        "%notation" => {
            let error =
                SyntaxError::new(value, format!("the notation is `lambek` or `ccg`, not `{}`", excerpt(written)));
            return Err(closest(written, ["ccg", "lambek"]).into_iter().fold(error, SyntaxError::with_replacement));
        }
        "%use" if tokens.len() == 2 && first.token == Token::Quoted => {
            Directive::Use { path: unquote(written).unwrap_or_default().into(), range: value }
        }
        "%use" if !written.contains('"') => {
            let quoted = print::quoted(written);
            let message = format!("a file name goes in double quotes: `%use {}`", excerpt(&quoted));
            return Err(SyntaxError::new(value, message).with_replacement(quoted));
        }
        _ => return Err(usage(value)),
    };
    Ok((directive, None))
}

fn unknown_keyword(text: &str, tokens: &[Lexeme]) -> SyntaxError {
    let range = tokens[0].range.clone();
    let written = &text[range.clone()];
    let keywords = KEYWORDS.map(|(keyword, _)| keyword);
    // `% learn` is a keyword with a stray space.
    let end = tokens.get(1).filter(|_| written == "%").map_or(range.end, |next| next.range.end);
    let joined: String = text[range.start..end].split_whitespace().collect();
    match closest(&joined, keywords) {
        Some(keyword) => {
            let message =
                format!("`{}` is not a directive; did you mean `{keyword}`?", excerpt(&text[range.start..end]));
            SyntaxError::new(range.start..end, message).with_replacement(keyword)
        }
        None => {
            let message = format!(
                "`{}` is not a directive: those are {}. A comment starts with `#`, and a word that starts a line with `%` is quoted",
                excerpt(written),
                keywords.map(|keyword| format!("`{keyword}`")).join(", "),
            );
            let percent = range.start..range.start + 1;
            SyntaxError::new(range, message).with_fix("Make the line a comment", percent, "#")
        }
    }
}
