//! Writing a new name into statements, so that each reads as it did.

use std::mem::discriminant;

use itertools::Itertools;

use super::changes::{Changes, FileEdits};
use super::mentions::{Mentions, abbreviates, lines_with};
use super::names::{Name, Renaming};
use crate::corpus::LineId;
use crate::grammar::print;
use crate::ide::features::trial::on_line;
use crate::ide::location::FileId;
use crate::ide::prose::{Prose, code};
use crate::ide::snapshot::Snapshot;
use crate::syntax::{Edit, ErrorKind, Kind, Parser, Role, TextRange, Tree};

/// The ways to write a name, the plainest first. `a>b` is an arrow if `a` becomes `-`, and needs a space.
#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Plain,
    Spaced,
    Quoted,
}

/// Adds the edits to each file that has none yet.
pub fn rename_in_files<'a>(
    snapshot: &'a Snapshot,
    renaming: &Renaming,
    changes: &mut Changes<'a>,
) -> Result<(), Prose> {
    let mut parser = Parser::default();
    for (file, lines) in &lines_with(snapshot, &renaming.old).into_iter().chunk_by(|&id| snapshot.home(id).0) {
        if changes.contains_key(snapshot.identity(file)) {
            continue;
        }
        let mut edits = Vec::new();
        for id in lines {
            edits.extend(rename_in_statement(snapshot, &mut parser, renaming, file, id)?);
        }
        if !edits.is_empty() {
            changes.insert(snapshot.identity(file), FileEdits { snapshot, file, edits });
        }
    }
    Ok(())
}

fn rename_in_statement(
    snapshot: &Snapshot,
    parser: &mut Parser,
    renaming: &Renaming,
    file: FileId,
    id: LineId,
) -> Result<Vec<Edit>, Prose> {
    let Renaming { old, new, .. } = renaming;
    let ((start, text), identity) = (snapshot.source(id), snapshot.identity(file));
    let before = Mentions::new(snapshot, parser, &text);
    let found = before.of(old, identity);
    let mend_first = || {
        let (name, place) = (code(old), on_line(snapshot, id));
        format!("{name} may be in the statement {place}, which has a syntax error; mend that first").into()
    };
    let has_lookalike = snapshot.doubts.get(&id).is_some_and(|slip| slip.kind == ErrorKind::Lookalike);
    if (before.tree.is_none() || has_lookalike) && before.may_hide(old, &found) {
        return Err(mend_first());
    }
    if found.is_empty() || still_stands_for(renaming, before.tree.as_ref()) {
        return Ok(Vec::new());
    }
    for manner in [Manner::Plain, Manner::Spaced, Manner::Quoted] {
        let edit = |range: &TextRange| {
            // In quotes, the name of an abbreviation is that of a constant.
            let is_constant = text[range.clone()].starts_with('"') && abbreviates(snapshot, file, old);
            let manner = if is_constant { Manner::Quoted } else { manner };
            Edit { range: range.clone(), text: written(renaming, manner, &text, range) }
        };
        let edits = found.iter().map(edit).collect_vec();
        let changed = Edit::apply_all(&edits, &text);
        let after = Mentions::new(snapshot, parser, &changed);
        let is_alike = match (&before.tree, &after.tree) {
            (Some(before), Some(after)) => are_alike(before, after),
            // With another name, `FA(a, b)` would pass for a sample.
            (None, Some(_)) => return Err(mend_first()),
            (before, None) => before.is_none(),
        };
        if is_alike && after.of(new, identity).len() >= found.len() {
            let shift = |Edit { range, text }| Edit { range: start + range.start..start + range.end, text };
            return Ok(edits.into_iter().map(shift).collect());
        }
    }
    let cause = if abbreviates(snapshot, file, old) { ": an abbreviation's name cannot be quoted" } else { "" };
    Err(format!("{} cannot be written {}{cause}", code(&renaming.written), on_line(snapshot, id)).into())
}

/// Whether the statement is a check whose plain word also stands for the sense that the word is given.
fn still_stands_for(Renaming { old, new, .. }: &Renaming, tree: Option<&Tree>) -> bool {
    let is_check = tree.is_some_and(|tree| matches!(tree.kind, Kind::Phrase(Role::Check | Role::Star)));
    is_check && matches!(old, Name::Reading(_, None)) && old.text() == new.text()
}

fn written(Renaming { new, written, .. }: &Renaming, manner: Manner, text: &str, range: &TextRange) -> String {
    match (manner, new) {
        (Manner::Plain, _) | (Manner::Quoted, Name::Variable(..)) => written.clone(),
        (Manner::Spaced, _) => {
            let before = if text[..range.start].ends_with(['<', '>', ')']) { " " } else { "" };
            let after = if text[range.end..].starts_with(['<', '>', '(']) && new.is_word() { " " } else { "" };
            format!("{before}{written}{after}")
        }
        (Manner::Quoted, Name::Reading(text, Some(sense))) => format!("{}@{sense}", print::quoted(text)),
        (Manner::Quoted, _) => print::quoted(new.text()),
    }
}

fn are_alike(a: &Tree, b: &Tree) -> bool {
    let is_same_kind = match (&a.kind, &b.kind) {
        (Kind::Directive(a), Kind::Directive(b)) => discriminant(&**a) == discriminant(&**b),
        (a, b) => a == b,
    };
    let [a, b] = [a, b].map(|tree| tree.nodes.iter().map(|node| discriminant(&node.kind)));
    is_same_kind && a.eq(b)
}
