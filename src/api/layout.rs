//! The usual layout of a text.

use std::fmt;

use serde::Serialize;

use super::{Conversion, Error, Input, Note};
use crate::syntax::{self, Parser};

/// A text as `abgram fmt` lays it out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Layout {
    pub text: String,
    pub is_changed: bool,
    /// One for each statement that cannot be read, and is left as it is.
    pub notes: Vec<Note>,
}

/// Lays `.abg` text out in the usual way, changing only blanks. It writes no file.
pub fn format(input: &Input) -> Result<Layout, Error> {
    let name = input.name().display();
    if Conversion::default().applies_to(input) {
        return Err(Error::Invalid(format!("{name} is named like a file of another format, so it is left as it is")));
    }
    if input.is_compressed() {
        return Err(Error::Invalid(format!("{name} is compressed, so it is left as it is")));
    }
    let original = input.read()?;
    let (mut parser, mut notes) = (Parser::default(), Vec::new());
    for extent in syntax::statements(&original) {
        if let Err(error) = parser.statement(&original[extent.range]) {
            notes.push(Note::warning(format!("{name}:{}: left as it is: {}", extent.first_line + 1, error.message)));
        }
    }
    let (mut text, mut end) = (String::with_capacity(original.len()), 0);
    for edit in syntax::format(&original) {
        text.extend([&original[end..edit.range.start], &edit.text]);
        end = edit.range.end;
    }
    text.push_str(&original[end..]);
    Ok(Layout { is_changed: text != original, text, notes })
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
