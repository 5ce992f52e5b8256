//! What the last grammar says of the lines that were edited since, while a search looks for the next.

use itertools::Itertools;

use super::is_quick;
use crate::corpus::LineId;
use crate::ide::diagnostic::{Code, Finding};
use crate::ide::snapshot::Snapshot;
use crate::ide::wording::verdict::why_not_quickly;

/// Only the newest lines get a note, as a paste can bring thousands.
const MOST: usize = 5;

pub fn provisional_notes(snapshot: &Snapshot) -> Vec<Finding> {
    if !snapshot.is_searching() || snapshot.grammar().words().next().is_none() {
        return Vec::new();
    }
    let edited = snapshot.corpus.added_since(snapshot.ids_learned).filter(|&id| snapshot.corpus[id].phrase().is_some());
    let newest = edited.collect_vec().into_iter().rev().take(MOST);
    newest.filter(|&id| is_quick(snapshot, &[id])).filter_map(|id| note(snapshot, id)).collect()
}

fn note(snapshot: &Snapshot, id: LineId) -> Option<Finding> {
    let (phrase, chart) = snapshot.parsed(id).filter(|_| snapshot.meaning_at_stake(id).is_none())?;
    let message = match (chart.answers().is_empty(), snapshot.is_starred(id)) {
        (true, false) if !chart.is_cut_short() => {
            let reason = why_not_quickly(snapshot, &chart, snapshot.question(phrase, snapshot.home(id).0));
            format!("provisional, while a search runs: the last grammar does not generate this: {}", reason.marked())
        }
        (false, true) => "provisional, while a search runs: the last grammar generates this".into(),
        _ => return None,
    };
    Some(Finding::new(Code::Provisional, snapshot.sound_statement(id).whole(), message))
}
