//! A picture runs from left to right, whatever the script of its words.
//!
//! Unicode's bidirectional algorithm reverses a row of Arabic or Hebrew words, but not the row of types under it.
//! It leaves an isolate in its place, and orders only what is inside.

use std::borrow::Cow;

use unicode_bidi::format_chars::{FSI, PDI};
use unicode_bidi::{BidiClass, bidi_class};

/// The text as an isolate, if it could change places with its neighbours.
pub fn isolated(text: &str) -> Cow<'_, str> {
    let is_right_to_left = |c| matches!(bidi_class(c), BidiClass::R | BidiClass::AL | BidiClass::AN);
    if text.contains(is_right_to_left) { format!("{FSI}{text}{PDI}").into() } else { text.into() }
}

/// Each atom is an isolate, since a slash is not mirrored when its sides change places.
pub fn isolated_atoms(ty: &str) -> String {
    const BETWEEN_ATOMS: [char; 4] = ['/', '\\', '(', ')'];
    let mut out = String::new();
    for part in ty.split_inclusive(BETWEEN_ATOMS) {
        let atom = part.trim_end_matches(BETWEEN_ATOMS);
        out.extend([&isolated(atom), &part[atom.len()..]]);
    }
    out
}

/// Whether the character opens or closes an isolate, an embedding or an override.
pub fn is_directive(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
