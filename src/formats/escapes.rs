//! Words as bracketed treebanks write them, with `-LRB-` for `(`, and `\/` for `/`.

use std::borrow::Cow;

const BRACKETS: [(&str, char); 8] = [
    ("-LRB-", '('),
    ("-RRB-", ')'),
    ("-LSB-", '['),
    ("-RSB-", ']'),
    ("-LCB-", '{'),
    ("-RCB-", '}'),
    ("-LAB-", '<'),
    ("-RAB-", '>'),
];
/// The characters that a backslash may stand before.
const ESCAPED: [char; 4] = ['/', '*', '<', '>'];

/// The character that an escape at the start of the text stands for, and the escape's length.
fn escape_at(text: &str) -> Option<(char, usize)> {
    if let Some(digits) = text.strip_prefix("\\u") {
        let digits = digits.get(..4).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        return Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, 6));
    }
    match text.strip_prefix('\\') {
        Some(rest) => rest.chars().next().filter(|c| ESCAPED.contains(c)).map(|c| (c, 2)),
        None => BRACKETS.iter().find(|(name, _)| text.starts_with(name)).map(|&(name, c)| (c, name.len())),
    }
}

pub fn unescape(mut field: &str) -> Cow<'_, str> {
    if !field.bytes().any(|byte| matches!(byte, b'\\' | b'-')) {
        return field.into();
    }
    let mut word = String::new();
    while let Some(first) = field.chars().next() {
        let (c, length) = escape_at(field).unwrap_or((first, first.len_utf8()));
        word.push(c);
        field = &field[length..];
    }
    word.into()
}

/// A field with no round brackets or white space, which [`unescape`] turns back into the word.
pub fn escape(word: &str) -> String {
    let mut field = String::new();
    for (at, c) in word.char_indices() {
        // `-LRB` would become an escape with the hyphen of a bracket after it.
        let looks_escaped = escape_at(&word[at..]).is_some()
            || BRACKETS.iter().any(|(name, _)| word[at..].starts_with(name.trim_end_matches('-')));
        match BRACKETS[..2].iter().find(|&&(_, bracket)| bracket == c) {
            Some((name, _)) => field += name,
            None if looks_escaped || c.is_whitespace() || c.is_control() => field += &format!("\\u{:04x}", c as u32),
            None => field.push(c),
        }
    }
    field
}
