//! Quick fixes and other changes to the text. Each is proposed cheaply, and then tried.

pub mod declarations;
pub mod directives;
mod edits;
mod meanings;
mod mending;
pub mod offers;
pub mod proposal;
mod reanalysis;
mod refactoring;
mod repairs;

use self::directives::{concession, way_out};
use self::mending::{is_misread, mendings};
use self::offers::Proposals;
use self::reanalysis::reanalysis;
use self::refactoring::refactorings;
use self::repairs::repairs;
use crate::ide::snapshot::Snapshot;
use crate::syntax::TextRange;

/// How many faulty statements of a selection are given fixes.
const STATEMENTS: usize = 4;

/// What might be done at these bytes of the main file. [`Proposals::try_out`] says what is offered.
pub fn propose(snapshot: &Snapshot, range: TextRange, wants_fixes: bool, wants_refactorings: bool) -> Proposals {
    let file = snapshot.main_file();
    let mut proposals = Vec::new();
    if wants_fixes {
        // A selection of whole lines ends at the start of the next.
        let lines = || snapshot.lines_in(file, range.start..range.end.saturating_sub(1).max(range.start));
        proposals.extend(lines().take(STATEMENTS).find_map(|id| way_out(snapshot, id)));
        let each = lines().map(|id| match snapshot.corpus[id].phrase() {
            Some(_) => repairs(snapshot, id).into_iter().chain(reanalysis(snapshot, id)).collect(),
            None if is_misread(snapshot, id) => mendings(snapshot, id),
            None => Vec::from_iter(concession(snapshot, id)),
        });
        proposals.extend(each.filter(|found| !found.is_empty()).take(STATEMENTS).flatten());
    }
    if let Some(statement) =
        snapshot.statement_at(file, range.start).filter(|_| wants_refactorings && !snapshot.is_searching())
    {
        proposals.extend(refactorings(snapshot, &statement, range.start));
    }
    Proposals::new(snapshot, proposals)
}
