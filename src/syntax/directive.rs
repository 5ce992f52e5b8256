//! The lines that start with `%`.

use super::error::excerpt;
use super::lexer::{Lexeme, Token};
use super::{SyntaxError, TextRange, unquote};
use crate::grammar::{Notation, RuleFamily, Rules, is_feature_name, print};

/// Each directive, with an example of what follows it.
pub const KEYWORDS: [(&str, &str); 8] = [
    ("%learn", "rigid"),
    ("%budget", "50000000"),
    ("%goal", "s"),
    ("%feature", "num = sg, pl"),
    ("%rules", "composition, raising"),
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
    Feature { name: TextRange, values: Vec<TextRange> },
    Rules(Rules),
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
        "%feature" => match &tokens[1..] {
            [name, equals, values @ ..] if equals.token == Token::Equals && !values.is_empty() => {
                let check = |range| check_feature_name(text, range);
                let values = listed(values).map(check).collect::<Result<Vec<_>, _>>()?;
                if values.is_empty() {
                    return Err(usage(value));
                }
                Directive::Feature { name: check(name.range.clone())?, values }
            }
            [_, colon, _, ..] if colon.token == Token::Colon => {
                return Err(usage(colon.range.clone()).with_replacement("="));
            }
            _ => return Err(usage(value)),
        },
        "%rules" => Directive::Rules(read_rules(text, &tokens[1..])?),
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

/// Whether the statement is a directive that lists names, which need not be those of types.
pub(super) fn lists_names(text: &str, first: &Lexeme) -> bool {
    first.token == Token::Keyword && matches!(&text[first.range.clone()], "%feature" | "%rules")
}

fn listed(tokens: &[Lexeme]) -> impl Iterator<Item = TextRange> {
    tokens.iter().filter(|lexeme| lexeme.token != Token::Comma).map(|lexeme| lexeme.range.clone())
}

fn check_feature_name(text: &str, range: TextRange) -> Result<TextRange, SyntaxError> {
    let written = &text[range.clone()];
    if is_feature_name(written) {
        return Ok(range);
    }
    let message = format!(
        "`{}` cannot name a feature or a value: those are made of letters, digits, `_`, `-` and `+`, as in `%feature num = sg, pl`",
        excerpt(written)
    );
    Err(SyntaxError::new(range, message))
}

fn read_rules(text: &str, tokens: &[Lexeme]) -> Result<Rules, SyntaxError> {
    let read = |range: TextRange| {
        let written = &text[range.clone()];
        RuleFamily::ALL.into_iter().find(|family| family.name() == written).ok_or_else(|| {
            let names = RuleFamily::ALL.map(RuleFamily::name);
            let meant = closest(written, names).or(names.into_iter().find(|name| written.contains(&name[..4])));
            let advice = match meant {
                Some(name) => format!("did you mean `{name}`?"),
                None => format!("`%rules` takes any of `{}`", names.join("`, `")),
            };
            let error = SyntaxError::new(range, format!("`{}` is not a rule; {advice}", excerpt(written)));
            meant.into_iter().fold(error, SyntaxError::with_replacement)
        })
    };
    // Application always holds, and naming it does no harm.
    listed(tokens).filter(|range| &text[range.clone()] != "application").map(read).collect()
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
