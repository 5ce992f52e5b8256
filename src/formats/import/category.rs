//! Categories as CCG writes them: result first, and grouped to the left.

use crate::formats::MOST_CATEGORY_ATOMS;
use crate::grammar::{Slash, TypeId, Types};

/// A category that was read.
#[derive(Clone, Copy, Debug)]
pub struct Category {
    pub ty: TypeId,
    /// How many atoms it has when written out.
    pub atoms: u64,
    /// Whether one of its slashes had NLTK's `.` or `,` after it.
    pub is_restricted: bool,
    /// Whether one had `_`, with which NLTK lets it match a slash of either direction.
    pub is_undirected: bool,
}

impl Category {
    pub fn of(atom: TypeId) -> Self {
        Self { ty: atom, atoms: 1, is_restricted: false, is_undirected: false }
    }

    pub fn atom(types: &mut Types, name: &str, features: &[&str]) -> Self {
        let name = if features.is_empty() { name.into() } else { format!("{name}[{}]", features.join(",")) };
        Self::of(types.constant(&name))
    }
}

/// A constant's name without its features, and those.
pub fn split_features(name: &str) -> (&str, impl Iterator<Item = &str> + Clone) {
    let (stem, features) = name.split_at(name.find('[').unwrap_or(name.len()));
    (stem, features.split(['[', ']', ',']).map(str::trim).filter(|feature| !feature.is_empty()))
}

/// Reads a category. `atom` says what a name with its features stands for.
pub fn read(
    text: &str,
    types: &mut Types,
    mut atom: impl FnMut(&mut Types, &str, Vec<&str>) -> Result<Category, String>,
) -> Result<Category, String> {
    let malformed = |why: &str| format!("the category `{text}` {why}");
    // For the open bracket and those around it: what stands there so far, and the slash that waits for more.
    let (mut so_far, mut outer) = ((None::<Category>, None::<Slash>), Vec::new());
    let mut rest = text.trim();
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        let operand = match (first, &mut so_far) {
            ('/' | '\\', (Some(left), waiting @ None)) => {
                *waiting = Some(if first == '/' { Slash::Forward } else { Slash::Backward });
                // Before anything but a name or a bracket, these marks are the categories of punctuation.
                let after = rest[1..].trim_start_matches(['.', ',', '_']);
                if after.trim_start().starts_with(|c: char| c.is_alphabetic() || c == '(') {
                    length = rest.len() - after.len();
                    left.is_restricted |= rest[..length].contains(['.', ',']);
                    left.is_undirected |= rest[..length].contains('_');
                }
                None
            }
            (')', (whole @ Some(_), None)) => {
                let whole = *whole;
                so_far = outer.pop().ok_or_else(|| malformed("closes a bracket that is not open"))?;
                whole
            }
            ('/' | '\\' | ')' | '[', _) | (_, (Some(_), None)) => {
                return Err(malformed(&format!("has `{first}` out of place")));
            }
            ('(', _) => {
                outer.push(std::mem::take(&mut so_far));
                None
            }
            _ => {
                length = atom_length(rest).ok_or_else(|| malformed("lacks a `]`"))?;
                let (name, features) = split_features(&rest[..length]);
                Some(atom(types, name, features.collect())?)
            }
        };
        so_far = match (so_far, operand) {
            (_, None) => so_far,
            ((Some(left), Some(slash)), Some(right)) => {
                let (atoms, is_restricted) = (left.atoms + right.atoms, left.is_restricted || right.is_restricted);
                if atoms > MOST_CATEGORY_ATOMS {
                    return Err(format!("a category is past the limit of {MOST_CATEGORY_ATOMS} atoms"));
                }
                let (ty, is_undirected) =
                    (types.functor(slash, left.ty, right.ty), left.is_undirected || right.is_undirected);
                (Some(Category { ty, atoms, is_restricted, is_undirected }), None)
            }
            (_, only) => (only, None),
        };
        rest = rest[length..].trim_start();
    }
    match so_far {
        (Some(category), None) if outer.is_empty() => Ok(category),
        _ => Err(malformed("is not finished")),
    }
}

fn atom_length(text: &str) -> Option<usize> {
    let mut length = text.find(|c: char| c.is_whitespace() || "()/\\[".contains(c)).unwrap_or(text.len());
    while text[length..].starts_with('[') {
        length += text[length..].find(']')? + 1;
    }
    Some(length)
}
