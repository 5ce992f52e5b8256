//! Text that the grammar would misread, or reject without naming the cause.

use super::error::excerpt;
use super::lexer::{Lexeme, Token, is_blank};
use super::{SyntaxError, TextRange, meanings, terms, unquote};
use crate::grammar::{is_generic_name, normalize, print};

/// What to say of a functor type in another field's notation, such as `e -> t` or `<e, t>`.
pub(super) const SLASHES: &str =
    r"a functor's type is written with a slash: `b/a` takes an `a` on its right, and `a\b` takes one on its left";

/// Whether there are only bare words, marks and brackets, and only brackets touch what they enclose.
/// That is true of most samples, and none of the checks below can fail on them.
pub(super) fn is_plain(tokens: &[Lexeme]) -> bool {
    use Token::{Backward, Bare, Close, Forward, Open};
    let kinds = tokens.iter().fold(0u32, |kinds, lexeme| kinds | 1 << lexeme.token as u32);
    let touches = |pair: &[Lexeme]| {
        (pair[0].range.end == pair[1].range.start) & (pair[0].token != Open) & (pair[1].token != Close)
    };
    [Bare, Open, Close, Forward, Backward].iter().fold(kinds, |kinds, &token| kinds & !(1 << token as u32)) == 0
        && !tokens.windows(2).fold(false, |any, pair| any | touches(pair))
}

/// Finds a bad token, or tokens whose touching shows that something else was meant.
pub(super) fn check_tokens(text: &str, tokens: &[Lexeme]) -> Result<(), SyntaxError> {
    let last_brace = text.rfind('}');
    for (index, lexeme) in tokens.iter().enumerate() {
        let touching = tokens.get(index + 1).filter(|next| next.range.start == lexeme.range.end).map(|next| next.token);
        let written = || &text[lexeme.range.clone()];
        let error = match (lexeme.token, touching) {
            (Token::Bare, None | Some(Token::Close)) | (Token::Open, _) => continue,
            (Token::Bare, Some(Token::Forward)) if written().ends_with(['-', '=']) => arrow(text, tokens, index),
            (Token::Backward, Some(Token::Bare))
                if text[tokens[index + 1].range.clone()].chars().all(|c| "-=".contains(c)) =>
            {
                arrow(text, tokens, index)
            }
            (Token::Bare, Some(Token::Open)) if terms::is_function_symbol(written()) => term(text, tokens),
            (Token::Close, Some(Token::Bare)) if terms::is_subscript(&text[tokens[index + 1].range.clone()]) => {
                term(text, tokens)
            }
            (Token::Hash, _) => hash(text, lexeme.range.clone()),
            (Token::UnclosedQuote, _) => SyntaxError::new(
                lexeme.range.clone(),
                r#"this quote is never closed; the quotation mark as a word is written `"\""`"#,
            ),
            (Token::Quoted, _) if unquote(written()).is_none() => SyntaxError::new(
                lexeme.range.clone(),
                r"a quoted word takes JSON's escapes, so a backslash is written `\\`",
            )
            .with_replacement(print::quoted(&written()[1..written().len() - 1])),
            (Token::Quoted, _) if unquote(written()).is_some_and(|word| normalize(&word).is_empty()) => {
                SyntaxError::new(lexeme.range.clone(), "a word cannot be empty")
            }
            (Token::Quoted, Some(Token::Bare)) if &text[tokens[index + 1].range.clone()] == "," => continue,
            (Token::Bare | Token::Quoted, Some(Token::Bare | Token::Quoted)) => {
                must_quote(text, lexeme.range.start, "a word that holds `\"` is quoted as a whole")
            }
            (Token::Sense, _) => {
                let follows_word = index > 0
                    && matches!(tokens[index - 1].token, Token::Bare | Token::Quoted)
                    && tokens[index - 1].range.end == lexeme.range.start;
                let sense = &written()[1..];
                if follows_word && touching != Some(Token::Sense) && is_sense(sense.strip_suffix(',').unwrap_or(sense))
                {
                    continue;
                }
                must_quote(
                    text,
                    lexeme.range.start,
                    "`@` joins a word to a sense of letters and digits, so any other word with `@` is quoted",
                )
            }
            (Token::UnclosedMeaning, _) => meanings::unclosed(text, lexeme.range.clone()),
            (Token::Name, _)
                if !written().contains('}')
                    && last_brace.is_some_and(|at| at >= lexeme.range.end)
                    && let Some(error) = meanings::unspaced(text, lexeme.range.clone()) =>
            {
                error
            }
            (Token::Name, Some(Token::Forward)) if written().ends_with('-') => {
                SyntaxError::new(lexeme.range.start..lexeme.range.end + 1, SLASHES)
            }
            (Token::Name, _) if written().split('[').next().is_some_and(|stem| stem.contains(['→', '|'])) => {
                SyntaxError::new(lexeme.range.clone(), format!("{SLASHES}; a name that holds `→` or `|` is quoted"))
                    .with_replacement(print::quoted(written()))
            }
            (Token::Name, _) if written().starts_with(char::is_alphabetic) && written().ends_with(['.', ';']) => {
                terminator(text, lexeme.range.clone())
            }
            (Token::Name, _) if is_generic_name(written()) => continue,
            (Token::Name, _) if written().split('[').next().is_some_and(is_generic_name) => SyntaxError::new(
                lexeme.range.clone(),
                "a generic such as `?X` stands for a whole type, with its features, and takes no list of its own",
            ),
            (Token::Name, _) if !written().starts_with(char::is_alphabetic) => match index
                .checked_sub(1)
                .map(|before| &tokens[before])
            {
                Some(colon) if colon.token == Token::Colon && colon.range.end == lexeme.range.start => {
                    must_quote(text, lexeme.range.start, "`:` starts a type, so a word that holds one is quoted")
                }
                _ => SyntaxError::new(
                    lexeme.range.clone(),
                    format!("`{}` is not a type: a type's name starts with a letter, or is quoted", excerpt(written())),
                )
                .with_replacement(print::quoted(written())),
            },
            (Token::Unknown, _) => SyntaxError::new(
                lexeme.range.clone(),
                format!("the control character {} cannot stand outside quotes", written().escape_unicode()),
            ),
            _ => continue,
        };
        return Err(error);
    }
    Ok(())
}

/// Finds a sense that ends in a comma, once an assignment's commas have been split off.
pub(super) fn check_senses(text: &str, tokens: &[Lexeme]) -> Result<(), SyntaxError> {
    let has_comma = |lexeme: &&Lexeme| lexeme.token == Token::Sense && text[lexeme.range.clone()].ends_with(',');
    tokens.iter().find(has_comma).map_or(Ok(()), |sense| {
        let comma = sense.range.end - 1..sense.range.end;
        let message = "a sense is letters and digits, and only an assignment has commas between its words";
        Err(SyntaxError::new(comma.clone(), message).with_fix("Remove it", comma, ""))
    })
}

fn is_sense(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c))
}

/// An error on the stretch of text around `at` that was probably meant as one word.
pub(super) fn must_quote(text: &str, at: usize, cause: &str) -> SyntaxError {
    let in_word = |c: char| !is_blank(c) && !"()<>".contains(c);
    let mut range =
        text[..at].trim_end_matches(in_word).len()..text.len() - text[at..].trim_start_matches(in_word).len();
    // The sign that starts a check, and the separator after an assigned word, are no part of it.
    let starts_statement = range.start < at && text[..range.start].chars().all(is_blank);
    range.start += usize::from(starts_statement && text[range.start..].starts_with(['?', '*']));
    range.end -= usize::from(range.end > at + 1 && range.end < text.len() && text[..range.end].ends_with([',', ':']));
    let quoted = print::quoted(&text[range.clone()]);
    SyntaxError::new(range, format!("{cause}: `{}`", excerpt(&quoted))).with_replacement(quoted)
}

fn hash(text: &str, range: TextRange) -> SyntaxError {
    let quoted = print::quoted(&text[range.clone()]);
    let message = format!(
        "a word that starts with `#` is quoted, as in `{}`, and a comment needs a space on both sides of its `#`",
        excerpt(&quoted)
    );
    let spaced = if text[..range.start].ends_with(is_blank) { "# " } else { " # " };
    let sign = range.start..range.start + 1;
    SyntaxError::new(range, message).with_replacement(quoted).with_fix("Make it a comment", sign, spaced)
}

/// A type's name with the `.` or `;` that ends a statement in other languages.
fn terminator(text: &str, name: TextRange) -> SyntaxError {
    let marks = text[..name.end].trim_end_matches(['.', ';']).len()..name.end;
    let message = format!("a statement ends with its line, and needs no `{}`", excerpt(&text[marks.clone()]));
    SyntaxError::new(name.clone(), message)
        .with_fix("Remove it", marks, "")
        .with_replacement(print::quoted(&text[name]))
}

/// `->`, `=>` and their mirror images, whose first token is at `index`.
fn arrow(text: &str, tokens: &[Lexeme], index: usize) -> SyntaxError {
    let (first, end) = (&tokens[index], tokens[index + 1].range.end);
    let (start, mark) = match first.token {
        Token::Backward => (first.range.start, "<"),
        _ => (text[..first.range.end].trim_end_matches(['-', '=']).len(), ">"),
    };
    let arrow = &text[start..end];
    let assigns = arrow == "=>";
    let message = if assigns {
        "`=>` is not part of this language: a type is assigned with a colon, as in `John : np`".into()
    } else {
        format!("`{}` is not a mark: write `{mark}` to mark the functor, or `:` to assign a type", excerpt(arrow))
    };
    let (best, other) = if assigns { (":", mark) } else { (mark, ":") };
    SyntaxError::new(start..end, message).with_replacement(best).with_replacement(other)
}

/// `FA(a, b)` and the other notations of the literature.
fn term(text: &str, tokens: &[Lexeme]) -> SyntaxError {
    let first = usize::from(matches!(tokens[0].token, Token::Question | Token::Star));
    let range = tokens[first].range.start..tokens[tokens.len() - 1].range.end;
    let cause = "structures are written with a mark between the daughters, not as terms";
    match terms::rewrite(&text[range.clone()]) {
        Ok(structure) => {
            SyntaxError::new(range, format!("{cause}: `{}`", excerpt(&structure))).with_replacement(structure)
        }
        Err(_) => SyntaxError::new(range, format!("{cause}: `a > b` for `FA(a, b)`, `a < b` for `BA(a, b)`")),
    }
}

/// If the statement is an assignment, gives the commas between its words tokens of their own.
pub(super) fn split_assigned_words(text: &str, tokens: &mut Vec<Lexeme>) -> Result<bool, SyntaxError> {
    let is_word = |lexeme: &Lexeme| matches!(lexeme.token, Token::Bare | Token::Quoted | Token::Sense);
    let length = tokens.iter().take_while(|lexeme| is_word(lexeme)).count();
    if length == 0 || tokens.get(length).is_none_or(|next| next.token != Token::Colon) {
        return Ok(false);
    }
    // Cut at every comma that could separate words, then see whether each was written as a separator.
    let mut head: Vec<Lexeme> = Vec::new();
    for lexeme in &tokens[..length] {
        let mut start = lexeme.range.start;
        let written = &text[lexeme.range.clone()];
        for (offset, _) in written.match_indices(',').filter(|_| lexeme.token != Token::Quoted) {
            let in_number =
                written[..offset].ends_with(char::is_numeric) && written[offset + 1..].starts_with(char::is_numeric);
            let at = lexeme.range.start + offset;
            if in_number || (head.is_empty() && at == start) {
                continue;
            }
            if start < at {
                head.push(Lexeme { token: lexeme.token, range: start..at });
            }
            head.push(Lexeme { token: Token::Comma, range: at..at + 1 });
            start = at + 1;
        }
        let token = if start == lexeme.range.start { lexeme.token } else { Token::Bare };
        if start < lexeme.range.end {
            head.push(Lexeme { token, range: start..lexeme.range.end });
        }
    }
    let words: Vec<&[Lexeme]> = head.split(|lexeme| lexeme.token == Token::Comma).collect();
    if words.iter().any(|word| word.iter().filter(|lexeme| lexeme.token != Token::Sense).count() > 1) {
        return Ok(false);
    }
    let separates = |comma: &Lexeme| {
        !text[..comma.range.start].ends_with(is_blank) && text[comma.range.end..].starts_with(is_blank)
    };
    if words.iter().all(|word| !word.is_empty())
        && head.iter().filter(|lexeme| lexeme.token == Token::Comma).all(separates)
    {
        tokens.splice(..length, head);
        return Ok(true);
    }
    let range = tokens[0].range.start..tokens[length - 1].range.end;
    let words = words.iter().filter_map(|word| Some(&text[word.first()?.range.start..word.last()?.range.end]));
    let list = words.collect::<Vec<_>>().join(", ");
    let message = format!(
        "a comma between assigned words ends a word and has a space after it, as in `{}`; a word that holds a comma is quoted",
        excerpt(&list)
    );
    let error = SyntaxError::new(range.clone(), message).with_replacement(list);
    Err(if length == 1 { error.with_replacement(print::quoted(&text[range])) } else { error })
}
