//! `t` is the goal without a line that says so. Its new name needs one.

use std::path::Path;

use itertools::Itertools;

use super::names::{Name, Renaming};
use super::{Changes, FileEdits};
use crate::ide::{FileId, Project};
use crate::syntax::Directive;

impl Project {
    pub(super) fn has_default_goal(&self, name: &Name) -> bool {
        *name == Name::Type("t".into()) && !self.directives().any(|written| written.directive == Directive::Goal)
    }
}

/// Gives a `%goal` to each project whose default goal is renamed.
pub(super) fn keep_default<'a>(renaming: &Renaming, projects: &[&'a Project], changes: &mut Changes<'a>) {
    if renaming.old == renaming.new {
        return;
    }
    let (needy, others): (Vec<&Project>, Vec<&Project>) = projects.iter().partition(|project| {
        project.has_default_goal(&renaming.old) && !project.abbreviates(project.main_file(), &renaming.old)
    });
    let mut given = Vec::new();
    for project in needy.into_iter().sorted_by_key(|project| project.files().count()) {
        if given.iter().any(|identity: &&Path| project.file(identity).is_some()) {
            continue;
        }
        // In a used file the line also serves users that are not open, but it could upset one with its own goal.
        let suits = |&file: &FileId| {
            let identity = project.identity(file);
            changes.contains_key(identity) && others.iter().all(|other| other.file(identity).is_none())
        };
        let file = project.files().find(suits).unwrap_or(project.main_file());
        let added = project.set_directive(file, &format!("%goal {}", renaming.written));
        let change = changes.entry(project.identity(file)).or_insert(FileEdits { project, file, edits: Vec::new() });
        change.edits.extend(added);
        change.edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        given.push(project.identity(file));
    }
}
