//! Fixes that set a directive.

use itertools::Itertools;

use super::edits::line_break;
use super::proposal::{ActionKind, Family, Promise, Proposal};
use crate::corpus::LineId;
use crate::grammar::Phrase;
use crate::ide::diagnostic::Code;
use crate::ide::diagnostics::conflicts::has_many_left_out;
use crate::ide::diagnostics::far::far_from_class;
use crate::ide::location::FileId;
use crate::ide::project::loading::{Written, directives};
use crate::ide::prose::code;
use crate::ide::snapshot::Snapshot;
use crate::ide::wording::advice::{suggest_rules, suggestions};
use crate::learn::Class;
use crate::parse::Chart;
use crate::syntax::Edit;

/// How many more types a word are tried, one by one, before `optimal`.
const MORE_TYPES: u32 = 4;

/// Larger classes, the least first.
pub fn class_moves(snapshot: &Snapshot, kind: ActionKind) -> Vec<Proposal> {
    let Class::Valued(now) = snapshot.settings().class else { return Vec::new() };
    // A trial would have to explain every conflict.
    if has_many_left_out(snapshot) && !matches!(kind, ActionKind::Fix(Code::Overgenerated, _)) {
        return vec![move_to_optimal(snapshot, kind)];
    }
    let classes = (1..=MORE_TYPES).map(|more| Class::Valued(now.saturating_add(more))).chain([Class::Optimal]);
    let proposal = |class: Class| {
        let directive = format!("%learn {class}");
        let effect =
            if matches!(kind, ActionKind::Fix(Code::Overgenerated, _)) { "avoids this" } else { "covers every sample" };
        let title = format!("Write {}, which {effect}", code(&directive));
        Proposal::new(
            title,
            kind,
            set_directive(snapshot, snapshot.main_file(), &directive),
            Family::Class,
            Promise::Unknown,
        )
    };
    classes.map(proposal).collect()
}

/// The way out for a corpus that is far from its class, if this line has the note on that.
pub fn way_out(snapshot: &Snapshot, id: LineId) -> Option<Proposal> {
    far_from_class(snapshot).filter(|note| note.place.line == id)?;
    Some(move_to_optimal(snapshot, ActionKind::Fix(Code::FarFromClass, snapshot.source(id).0)))
}

fn move_to_optimal(snapshot: &Snapshot, kind: ActionKind) -> Proposal {
    let directive = format!("%learn {}", Class::Optimal);
    let title = format!("Write {}, which gives each word as many types as it needs", code(&directive));
    let edits = set_directive(snapshot, snapshot.main_file(), &directive);
    Proposal::new(title, kind, edits, Family::Class, Promise::Certain)
}

/// The `%notation` and `%goal`, or the `%rules`, under which the phrase passes, which `chart` has just parsed.
pub fn rereading(snapshot: &Snapshot, phrase: &Phrase, chart: &Chart, kind: ActionKind) -> Option<Proposal> {
    let question = snapshot.question(phrase, snapshot.main_file());
    let mut suggestions = suggestions(snapshot, chart, question);
    if suggestions.is_empty() {
        suggestions.extend(suggest_rules(snapshot, chart, question));
    }
    if suggestions.is_empty() || suggestions.iter().any(|suggestion| suggestion.file != snapshot.main_file()) {
        return None;
    }
    let title = format!("Write {}", suggestions.iter().map(|suggestion| code(&suggestion.directive)).join(" and "));
    let edits =
        suggestions.iter().flat_map(|suggestion| set_directive(snapshot, snapshot.main_file(), &suggestion.directive));
    let edits = edits.sorted_by_key(|edit| (edit.range.start, edit.range.end)).collect();
    Some(Proposal::new(title, kind, edits, Family::Directive, Promise::Unknown))
}

/// Removes a directive that disagrees with the one that holds.
pub fn concession(snapshot: &Snapshot, id: LineId) -> Option<Proposal> {
    snapshot
        .problems
        .iter()
        .flatten()
        .find(|problem| problem.place.line == id && problem.code == Code::Disagreement)?;
    let statement = snapshot.statement(id)?;
    let (kind, edit) =
        (ActionKind::Fix(Code::Disagreement, statement.start), statement.edit(statement.tree.range.clone(), ""));
    Some(Proposal::new("Remove this directive", kind, vec![edit], Family::Directive, Promise::Unknown))
}

/// Changes a file's directives with the same keyword to this one, or adds it.
pub fn set_directive(snapshot: &Snapshot, file: FileId, directive: &str) -> Vec<Edit> {
    let (document, text) = (&snapshot.files[file.0].document, directive.to_owned());
    let keyword = directive.split(' ').next().unwrap_or_default();
    let directives = directives(file, document);
    let same = directives.iter().filter(|written| written.text[written.tree.range.clone()].starts_with(keyword));
    let replace = |written: &Written| {
        let start = document.start(written.statement);
        Edit { range: start + written.tree.range.start..start + written.tree.range.end, text: text.clone() }
    };
    let edits: Vec<Edit> = same.map(replace).collect();
    if edits.is_empty() { vec![add_directive(snapshot, file, directive)] } else { edits }
}

/// Puts a directive before the file's first, or at its start.
pub fn add_directive(snapshot: &Snapshot, file: FileId, directive: &str) -> Edit {
    let document = &snapshot.files[file.0].document;
    let at = directives(file, document).first().map_or(0, |first| document.start(first.statement));
    Edit { range: at..at, text: format!("{directive}{}", line_break(snapshot, file)) }
}
