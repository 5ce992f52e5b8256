//! The fix for a check that asks for a meaning which its phrase lacks.

use super::proposal::{ActionKind, Family, Promise, Proposal};
use crate::ide::project::statement::Statement;
use crate::ide::prose::code;
use crate::ide::snapshot::Snapshot;
use crate::parse::Chart;

/// Writes the meaning of the first reading of the phrase, which `chart` has just parsed.
pub fn reinterpretation(
    snapshot: &Snapshot,
    statement: &Statement,
    chart: &Chart,
    kind: ActionKind,
) -> Option<Proposal> {
    let braces = statement.tree.meanings.first().filter(|_| !snapshot.is_starred(statement.id))?;
    let meaning = chart.derivation()?.meaning(snapshot.grammar().vocabulary()).ok()?.to_string();
    let title = format!("Ask for the meaning that it has: {}", code(&meaning));
    Some(Proposal::new(
        title,
        kind,
        vec![statement.edit(braces.inside.clone(), meaning)],
        Family::Other,
        Promise::Certain,
    ))
}
