//! Fixes for a statement that cannot be read, or that is not read as it was meant.

use itertools::Itertools;

use super::declarations::declaration;
use super::proposal::{Action, ActionKind, Family, Promise, Proposal};
use crate::corpus::{Line, LineId};
use crate::grammar::{Notation, print};
use crate::ide::diagnostic::Code;
use crate::ide::diagnostics::typos::Typos;
use crate::ide::project::Project;
use crate::ide::project::loading::{NoFiles, Source};
use crate::ide::project::settings::Overrides;
use crate::ide::prose::list;
use crate::ide::snapshot::Snapshot;
use crate::ide::wording::corrections::{Correction, corrections};
use crate::ide::wording::phrases::quote_word;
use crate::syntax::{Edit, Fix};

/// How many corrections the title of a fix names.
const NAMED: usize = 3;

/// Whether [`mendings`] has the fixes for this statement.
pub fn is_misread(snapshot: &Snapshot, id: LineId) -> bool {
    snapshot.errors.contains_key(&id) || snapshot.doubts.contains_key(&id)
}

/// The fixes that the parser suggests, if the statement then reads well up to the end of the change.
pub fn mendings(snapshot: &Snapshot, id: LineId) -> Vec<Proposal> {
    let Some(error) = snapshot.errors.get(&id).or(snapshot.doubts.get(&id)) else { return Vec::new() };
    let (start, text) = snapshot.source(id);
    let heading = if snapshot.notation(snapshot.main_file()) == Notation::Ccg { "\n%notation ccg" } else { "" };
    let works = |Fix { edit, .. }: &&Fix| {
        let mended = edit.apply(&text) + heading;
        let alone = Project::read(&[Source::named("mended", &mended)], &NoFiles, Overrides::default());
        // Lines that an open bracket had swallowed are statements again, and answer for themselves.
        let left = alone.corpus.sequence().first().and_then(|first| alone.errors.get(first));
        left.is_none_or(|left| {
            snapshot.errors.contains_key(&id) && left.range.start > edit.range.start + edit.text.len()
        })
    };
    let proposal = |Fix { title, edit }: &Fix| {
        let edits = vec![Edit { range: start + edit.range.start..start + edit.range.end, text: edit.text.clone() }];
        let action = Action { title: title.clone(), kind: ActionKind::Fix(error.kind.into(), start), edits };
        Proposal { action, family: Family::Syntax, promise: Promise::Certain }
    };
    error.fixes.iter().filter(works).map(proposal).chain(declaration(snapshot, id)).collect()
}

/// The fix that makes the corrections which the diagnostics of a phrase name.
pub fn respelling(snapshot: &Snapshot, id: LineId) -> Option<Proposal> {
    let (code, corrections): (_, Vec<Correction>) = match &snapshot.corpus[id] {
        Line::Check(phrase) if snapshot.is_learned() => {
            (Code::NotGenerated, corrections(snapshot, snapshot.question(phrase, snapshot.home(id).0), false))
        }
        _ => {
            let typos = snapshot.get::<Typos>();
            let own = typos.found.iter().filter(|typo| typo.finding.place.line == id);
            (Code::Typo, own.map(|typo| typo.correction).collect())
        }
    };
    let statement = snapshot.statement(id).filter(|_| !corrections.is_empty())?;
    let edits = statement.words().zip(snapshot.corpus[id].words()).filter_map(|(range, word)| {
        let correction = corrections.iter().find(|correction| correction.written == word)?;
        Some(statement.edit(range, print::word(snapshot.corpus.vocabulary(), correction.meant)))
    });
    let changes = corrections.iter().map(|correction| {
        format!(
            "{} to {}",
            quote_word(&snapshot.corpus, correction.written),
            quote_word(&snapshot.corpus, correction.meant)
        )
    });
    let title = format!("Change {}", list(changes, NAMED, "and"));
    // It is right even if the line then fails, as a `*` line that passed by its typo will.
    let kind = ActionKind::Fix(code, statement.start);
    Some(Proposal::new(title, kind, edits.collect_vec(), Family::Respell, Promise::Certain))
}
