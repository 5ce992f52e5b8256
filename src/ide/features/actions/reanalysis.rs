//! The fix for an unusual use: the likelier analysis of its sample.

use super::edits::replacing_phrase;
use super::proposal::{ActionKind, Family, Promise, Proposal};
use crate::corpus::LineId;
use crate::ide::diagnostic::Code;
use crate::ide::diagnostics::unusual::unusual_note;
use crate::ide::prose::code;
use crate::ide::snapshot::Snapshot;

pub fn reanalysis(snapshot: &Snapshot, id: LineId) -> Option<Proposal> {
    let (text, statement) = (unusual_note(snapshot, id)?.rewriting?, snapshot.statement(id)?);
    let (title, kind) =
        (format!("Use the likelier analysis: {}", code(&text)), ActionKind::Fix(Code::Unusual, statement.start));
    // Its entries are those of other samples, but for a rare word, which may take a type of its class.
    Some(Proposal::new(title, kind, vec![replacing_phrase(&statement, text)?], Family::Other, Promise::Unifies))
}
