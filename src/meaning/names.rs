//! Names as NLTK has them: a letter and any digits is a variable, and only a capital one may take arguments.

use super::lexer::is_name;
use super::term::Hint;

/// The variable of this name, if the name is that of a variable.
pub(super) fn variable(name: &str) -> Option<Hint> {
    let letter = name.chars().next().filter(char::is_ascii_alphabetic)?;
    let digits = &name[1..];
    digits.chars().all(char::is_numeric).then(|| Hint { letter, number: digits.parse().ok() })
}

/// Whether NLTK refuses to apply this name. It is then printed with `_` after it, as in `a_(dog)`.
pub(super) fn is_individual(name: &str) -> bool {
    variable(name).is_some_and(|hint| hint.letter.is_ascii_lowercase())
}

/// The constant that a name stands for: `a_` is the same as `a`.
pub(super) fn unescaped(name: &str) -> &str {
    name.strip_suffix('_').filter(|stem| is_individual(stem)).unwrap_or(name)
}

/// The word as a name: signs of the notation are spelt out, and a keyword gets `_` after it.
pub(super) fn constant_of(word: &str) -> String {
    let mut name = String::new();
    for c in word.chars() {
        match c {
            '-' | ' ' if word.chars().any(char::is_alphanumeric) => name.push('_'),
            _ if let Some(sign) = sign_name(c) => name += &format!("_{sign}_"),
            'λ' if !word.starts_with(|first: char| !first.is_ascii()) => name += "_lambda_",
            _ if c == 'λ' || is_name(&format!("_{c}")) => name.push(c),
            _ => name += &format!("_u{:x}_", u32::from(c)),
        }
    }
    if !is_name(&name) {
        name = if name.starts_with('λ') { name.replace('λ', "_lambda_") } else { name + "_" };
    }
    unescaped(&name).to_owned()
}

fn sign_name(sign: char) -> Option<&'static str> {
    Some(match sign {
        '-' => "dash",
        '\\' => "backslash",
        '.' => "dot",
        '(' => "open",
        ')' => "close",
        ',' => "comma",
        '!' => "exclamation",
        '&' => "ampersand",
        '^' => "caret",
        '|' => "bar",
        '<' => "less",
        '>' => "greater",
        '=' => "equals",
        '#' => "hash",
        '"' => "quote",
        _ => return None,
    })
}

/// Names for a bound variable, best first, without end.
pub(super) fn candidates(hint: Hint, is_applied: bool) -> impl Iterator<Item = String> {
    let letter = if is_applied { hint.letter.to_ascii_uppercase() } else { hint.letter };
    let (letter, kin) = match letter {
        'X' | 'Y' | 'Z' if letter != hint.letter => ('P', "QR"),
        'x' | 'y' | 'z' | 'w' => (letter, "xyzw"),
        'P' | 'Q' | 'R' => (letter, "PQR"),
        _ => (letter, ""),
    };
    let own = hint.number.map_or_else(|| letter.to_string(), |number| format!("{letter}{number}"));
    [own]
        .into_iter()
        .chain(kin.chars().map(String::from))
        .chain((1u32..).map(move |number| format!("{letter}{number}")))
}
