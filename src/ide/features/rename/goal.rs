//! `t` is the goal without a line that says so. Its new name needs one.

use std::path::Path;

use itertools::Itertools;

use super::changes::{Changes, FileEdits};
use super::mentions::abbreviates;
use super::names::{Name, Renaming};
use crate::ide::features::actions::directives::set_directive;
use crate::ide::location::FileId;
use crate::ide::snapshot::Snapshot;
use crate::syntax::Directive;

pub fn has_default_goal(snapshot: &Snapshot, name: &Name) -> bool {
    *name == Name::Type("t".into()) && !snapshot.directives().any(|written| written.directive == Directive::Goal)
}

/// Gives a `%goal` to each project whose default goal is renamed.
pub fn keep_default<'a>(renaming: &Renaming, snapshots: &[&'a Snapshot], changes: &mut Changes<'a>) {
    if renaming.old == renaming.new {
        return;
    }
    let (needy, others): (Vec<&Snapshot>, Vec<&Snapshot>) = snapshots.iter().partition(|snapshot| {
        has_default_goal(snapshot, &renaming.old) && !abbreviates(snapshot, snapshot.main_file(), &renaming.old)
    });
    let mut given = Vec::new();
    for snapshot in needy.into_iter().sorted_by_key(|snapshot| snapshot.files().count()) {
        if given.iter().any(|identity: &&Path| snapshot.file(identity).is_some()) {
            continue;
        }
        // In a used file the line also serves users that are not open, but it could upset one with its own goal.
        let suits = |&file: &FileId| {
            let identity = snapshot.identity(file);
            changes.contains_key(identity) && others.iter().all(|other| other.file(identity).is_none())
        };
        let file = snapshot.files().find(suits).unwrap_or(snapshot.main_file());
        let added = set_directive(snapshot, file, &format!("%goal {}", renaming.written));
        let change = changes.entry(snapshot.identity(file)).or_insert(FileEdits { snapshot, file, edits: Vec::new() });
        change.edits.extend(added);
        change.edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        given.push(snapshot.identity(file));
    }
}
