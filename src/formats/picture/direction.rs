//! A picture runs the way that most of its words do, and places them itself.
//!
//! Unicode's bidirectional algorithm reverses a row of Arabic or Hebrew words, but not the row of types under it.
//! It leaves an isolate in its place, and orders only what is inside.

use std::borrow::Cow;

use unicode_bidi::format_chars::{FSI, PDI};
use unicode_bidi::{BidiClass, Direction, bidi_class, get_base_direction};

/// Whether most of the words run from right to left. The first that has a direction settles a tie.
pub fn is_right_to_left(words: &[String]) -> bool {
    let directions = words.iter().map(|word| get_base_direction(word.as_str()));
    let leftward: Vec<bool> = directions.filter(|it| *it != Direction::Mixed).map(|it| it == Direction::Rtl).collect();
    let votes = leftward.iter().filter(|&&is_leftward| is_leftward).count();
    2 * votes + usize::from(leftward.first() == Some(&true)) > leftward.len()
}

/// The text as an isolate, if it could change places with its neighbours.
pub fn isolated(text: &str) -> Cow<'_, str> {
    let is_right_to_left = |c| matches!(bidi_class(c), BidiClass::R | BidiClass::AL | BidiClass::AN);
    if text.contains(is_right_to_left) { format!("{FSI}{text}{PDI}").into() } else { text.into() }
}

/// Each atom of a type or a meaning is an isolate, since a slash is not mirrored when its sides change places.
pub fn isolated_atoms(ty: &str) -> String {
    const BETWEEN_ATOMS: [char; 6] = ['/', '\\', '(', ')', ',', ' '];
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
