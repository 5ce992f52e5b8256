//! Renaming a word with all its senses, one sense, or a type's name, in every project that it touches.

mod goal;
mod mentions;
mod names;
mod statements;
mod uses;

use std::path::Path;

use indexmap::IndexMap;

use self::names::{Name, Renaming};
use super::actions::snapshot::{Depth, Revision, Snapshot};
use super::prose::code;
use super::{FileId, Project, Prose};
use crate::grammar::Type;
use crate::learn::Monitor;
use crate::syntax::{Edit, TextRange};

/// Edits to one file of a project, in order and disjoint.
#[derive(Debug)]
pub struct FileEdits<'a> {
    pub project: &'a Project,
    pub file: FileId,
    pub edits: Vec<Edit>,
}

/// The files that a renaming changes, by their identity.
type Changes<'a> = IndexMap<&'a Path, FileEdits<'a>>;

impl Project {
    /// What a renaming at this offset would replace: a word without its sense, a sense, or a name.
    pub fn renamed_range(&self, file: FileId, offset: usize) -> Option<TextRange> {
        self.cursor(file, offset).map(|cursor| cursor.range)
    }

    /// The edits to this project and to those of `others` that share a changed file, or why they would do harm.
    pub fn rename<'a>(
        &'a self,
        file: FileId,
        offset: usize,
        name: &str,
        others: &[&'a Project],
    ) -> Result<Vec<FileEdits<'a>>, Prose> {
        let cursor = self.cursor(file, offset).ok_or("only a word, a sense or a type's name can be renamed")?;
        let renaming = Renaming::new(cursor, name.trim())?;
        let (mut changes, mut touched, mut untouched) = (Changes::new(), Vec::new(), others.to_vec());
        let mut next = Some(self);
        while let Some(project) = next {
            project.refuse_taken(&renaming)?;
            project.rename_in_files(&renaming, &mut changes)?;
            touched.push(project);
            let shares = |other: &&Project| other.files().any(|file| changes.contains_key(other.identity(file)));
            next = untouched.iter().position(shares).map(|index| untouched.remove(index));
        }
        goal::keep_default(&renaming, &touched, &mut changes);
        if let Some(depth) = renaming.trial() {
            let revision: Revision = changes.iter().map(|(&path, change)| (path, &change.edits[..])).collect();
            for project in touched {
                project.try_renaming(&renaming, &revision, depth)?;
            }
        }
        changes.sort_unstable_by(|_, a, _, b| a.file.cmp(&b.file));
        Ok(changes.into_values().collect())
    }

    fn refuse_taken(&self, renaming: &Renaming) -> Result<(), Prose> {
        let Renaming { old, new, .. } = renaming;
        if old == new || renaming.names_variable() {
            return Ok(());
        }
        let (name, kind) = (code(new), new.kind());
        if let Some(line) = self.first_mention(new) {
            return Err(
                format!("{name} is already {kind}, {}, and the two would become one", self.on_line(line)).into()
            );
        }
        if self.has_default_goal(new) {
            return Err(format!("{name} is already the type of a sentence, and the two would become one").into());
        }
        Ok(())
    }

    fn try_renaming(&self, renaming: &Renaming, revision: &Revision, depth: Depth) -> Result<(), Prose> {
        let snapshot = Snapshot::new(self);
        let trial = snapshot.try_out(revision, depth, &Monitor::default());
        if let Some(fault) = trial.harm().next() {
            return Err(format!("that name would cause a new {}", fault.describe().marked()).into());
        }
        let before = self.goal_name();
        let expected = if before.as_ref() == Some(&renaming.old) { Some(renaming.new.clone()) } else { before };
        // An abbreviation and a constant can share a name, and then the goal may keep it.
        let after = trial.project.goal_name();
        if after != expected && (after != self.goal_name() || !self.abbreviates(self.main_file(), &renaming.old)) {
            let file = self.file_name(self.main_file());
            return Err(format!("that name would change the goal of {file}; give it a `%goal` first").into());
        }
        Ok(())
    }

    fn goal_name(&self) -> Option<Name> {
        let types = self.corpus.types();
        let Type::Constant(constant) = types[self.corpus.goal()] else { return None };
        Some(Name::Type(types.name(constant).into()))
    }

    fn abbreviates(&self, file: FileId, name: &Name) -> bool {
        matches!(name, Name::Type(name) if self.lowering.scopes[file.0].abbreviations.contains_key(name))
    }
}
