//! The meanings that a statement writes.

use crate::ide::prose::{Prose, code};
use crate::meaning::{self, Meaning};
use crate::syntax::{self, ErrorKind, Kind, Role, SyntaxError, TextRange, Tree};

#[derive(Clone, Debug)]
pub enum Meanings {
    /// For each type of an assignment.
    Assigned(Vec<Option<Meaning>>),
    /// On a `?` line: some reading must have it.
    Required(Meaning),
    /// On a `*` line: no reading may.
    Denied(Meaning),
}

/// Reads and reduces them. What comes second is a doubt about how they are written.
pub fn read_meanings(text: &str, tree: &Tree) -> Result<(Option<Meanings>, Option<SyntaxError>), SyntaxError> {
    let (mut meanings, mut doubt) = (Vec::new(), None);
    for braces in &tree.meanings {
        let start = braces.inside.start;
        let written = meaning::read(&text[braces.inside.clone()]).map_err(|error| {
            let kind = if error.is_limit { ErrorKind::Limit } else { ErrorKind::Syntax };
            let range = if error.range.is_empty() { error.range.start..error.range.start + 1 } else { error.range };
            let range = start + range.start..text.ceil_char_boundary(start + range.end);
            SyntaxError { kind, ..SyntaxError::new(range, error.message) }
        })?;
        doubt = doubt.or(written.strays.first().map(|stray| unbound(text, start + stray.start..start + stray.end)));
        meanings.resize(braces.position, None);
        meanings.push(Some(written.meaning));
    }
    let meanings = match tree.kind {
        _ if meanings.is_empty() => None,
        Kind::Assignment => {
            meanings.resize(tree.types().len(), None);
            Some(Meanings::Assigned(meanings))
        }
        Kind::Phrase(Role::Star) => meanings.pop().flatten().map(Meanings::Denied),
        _ => meanings.pop().flatten().map(Meanings::Required),
    };
    Ok((meanings, doubt.or_else(|| syntax::braces_in_name(text, tree))))
}

fn unbound(text: &str, range: TextRange) -> SyntaxError {
    let message = format!(
        "{} is outside its binder, which reaches no further than the first connective; put brackets around the body",
        code(&text[range.clone()])
    );
    SyntaxError { kind: ErrorKind::Unbound, ..SyntaxError::new(range, Prose::from(message).to_string()) }
}
