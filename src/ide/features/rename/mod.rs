//! Renaming a word with all its senses, one sense, a type's name, a feature or a value, in every project that it touches.

pub mod changes;
mod constants;
mod goal;
mod mentions;
mod names;
mod statements;
mod uses;

use self::changes::{Changes, FileEdits};
use self::constants::rename_constant;
use self::goal::{has_default_goal, keep_default};
use self::mentions::{abbreviates, cursor, first_mention};
use self::names::{Name, Renaming};
use self::statements::rename_in_files;
use super::trial::{Baseline, Depth, Revision, file_name, on_line};
use crate::budget::Monitor;
use crate::grammar::{Type, feature_lists};
use crate::ide::location::FileId;
use crate::ide::prose::{Prose, code};
use crate::ide::snapshot::Snapshot;
use crate::syntax::TextRange;

/// What a renaming at this offset would replace: a word without its sense, a sense, or a name.
pub fn renamed_range(snapshot: &Snapshot, file: FileId, offset: usize) -> Option<TextRange> {
    cursor(snapshot, file, offset).map(|cursor| cursor.range)
}

/// The edits to this project and to those of `others` that share a changed file, or why they would do harm.
pub fn rename<'a>(
    snapshot: &'a Snapshot,
    file: FileId,
    offset: usize,
    name: &str,
    others: &[&'a Snapshot],
) -> Result<Vec<FileEdits<'a>>, Prose> {
    let cursor = cursor(snapshot, file, offset).ok_or("only a word, a sense or a type's name can be renamed")?;
    let renaming = Renaming::new(cursor, name.trim())?;
    let (mut changes, mut touched, mut untouched) = (Changes::new(), Vec::new(), others.to_vec());
    let mut next = Some(snapshot);
    while let Some(snapshot) = next {
        refuse_taken(snapshot, &renaming)?;
        rename_in_files(snapshot, &renaming, &mut changes)?;
        touched.push(snapshot);
        let shares = |other: &&Snapshot| other.files().any(|file| changes.contains_key(other.identity(file)));
        next = untouched.iter().position(shares).map(|index| untouched.remove(index));
    }
    for snapshot in &touched {
        rename_constant(snapshot, &renaming, &mut changes)?;
    }
    keep_default(&renaming, &touched, &mut changes);
    if let Some(depth) = renaming.trial() {
        let revision: Revision = changes.iter().map(|(&path, change)| (path, &change.edits[..])).collect();
        for snapshot in touched {
            try_renaming(snapshot, &renaming, &revision, depth)?;
        }
    }
    changes.sort_unstable_by(|_, a, _, b| a.file.cmp(&b.file));
    Ok(changes.into_values().collect())
}

fn refuse_taken(snapshot: &Snapshot, renaming: &Renaming) -> Result<(), Prose> {
    let Renaming { old, new, .. } = renaming;
    if old == new || renaming.names_variable() {
        return Ok(());
    }
    let (name, kind) = (code(new), new.kind());
    if let Some(line) = first_mention(snapshot, new) {
        return Err(
            format!("{name} is already {kind}, {}, and the two would become one", on_line(snapshot, line)).into()
        );
    }
    if has_default_goal(snapshot, new) {
        return Err(format!("{name} is already the type of a sentence, and the two would become one").into());
    }
    Ok(())
}

fn try_renaming(snapshot: &Snapshot, renaming: &Renaming, revision: &Revision, depth: Depth) -> Result<(), Prose> {
    let baseline = Baseline::new(snapshot);
    let trial = baseline.try_out(revision, depth, &Monitor::default());
    if let Some(fault) = trial.harm().next() {
        return Err(format!("that name would cause a new {}", fault.describe().marked()).into());
    }
    let before = goal_name(snapshot);
    let expected = if before.as_ref() == Some(&renaming.old) { Some(renaming.new.clone()) } else { before };
    // An abbreviation and a constant can share a name, and then the goal may keep it.
    let after = goal_name(&trial.snapshot);
    if after != expected
        && (after != goal_name(snapshot) || !abbreviates(snapshot, snapshot.main_file(), &renaming.old))
    {
        let file = file_name(snapshot, snapshot.main_file());
        return Err(format!("that name would change the goal of {file}; give it a `%goal` first").into());
    }
    Ok(())
}

fn goal_name(snapshot: &Snapshot) -> Option<Name> {
    let types = snapshot.corpus.types();
    let Type::Constant(constant) = types[snapshot.corpus.goal()] else { return None };
    let name = types.name(constant);
    let lists = feature_lists(name).filter(|_| !types.features().is_empty());
    Some(Name::Type(lists.map_or(name, |(stem, _)| stem).into()))
}
