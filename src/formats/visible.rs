//! Characters that a terminal would obey or XML would reject, written as `\u001b` is in a quoted word.

use std::borrow::Cow;
use std::fmt::Write;

/// The text with no control character but its tabs and line ends. In JSON this keeps the value.
pub fn visible(text: &str) -> Cow<'_, str> {
    if is_printable_ascii(text) {
        return text.into();
    }
    escaped(text, |c, rest| c.is_control() && !matches!(c, '\t' | '\n') && !rest.starts_with("\r\n"))
}

/// Most text is, and with no early end this looks at many bytes at once.
pub fn is_printable_ascii(text: &str) -> bool {
    text.bytes().fold(true, |all, byte| all & (b' '..=b'~').contains(&byte))
}

/// The text as the content of an XML element.
pub(super) fn xml(text: &str) -> String {
    html_escape::encode_text(&escaped(text, |c, _| is_unprintable(c))).into_owned()
}

/// A control character, or one of the two others that XML forbids.
pub(super) fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')
}

/// `is_unsafe` is given each character, and the text from there on.
pub(super) fn escaped(text: &str, is_unsafe: impl Fn(char, &str) -> bool) -> Cow<'_, str> {
    let (mut out, mut copied) = (String::new(), 0);
    for (at, c) in text.char_indices() {
        if is_unsafe(c, &text[at..]) {
            let _ = write!(out, "{}\\u{:04x}", &text[copied..at], c as u32);
            copied = at + c.len_utf8();
        }
    }
    if copied == 0 { text.into() } else { (out + &text[copied..]).into() }
}
