//! Writing a new name into statements, so that each reads as it did.

use std::mem::discriminant;

use itertools::Itertools;

use super::mentions::Mentions;
use super::names::{Name, Renaming};
use super::{Changes, FileEdits};
use crate::grammar::print;
use crate::ide::prose::code;
use crate::ide::{FileId, Project, Prose};
use crate::learn::LineId;
use crate::syntax::{Edit, ErrorKind, Kind, Parser, Role, TextRange, Tree};

/// The ways to write a name, the plainest first. `a>b` is an arrow if `a` becomes `-`, and needs a space.
#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Plain,
    Spaced,
    Quoted,
}

impl Project {
    /// Adds the edits to each file that has none yet.
    pub(super) fn rename_in_files<'a>(&'a self, renaming: &Renaming, changes: &mut Changes<'a>) -> Result<(), Prose> {
        let mut parser = Parser::default();
        for (file, lines) in &self.lines_with(&renaming.old).into_iter().chunk_by(|&id| self.home(id).0) {
            if changes.contains_key(self.identity(file)) {
                continue;
            }
            let mut edits = Vec::new();
            for id in lines {
                edits.extend(self.rename_in_statement(&mut parser, renaming, file, id)?);
            }
            if !edits.is_empty() {
                changes.insert(self.identity(file), FileEdits { project: self, file, edits });
            }
        }
        Ok(())
    }

    fn rename_in_statement(
        &self,
        parser: &mut Parser,
        renaming: &Renaming,
        file: FileId,
        id: LineId,
    ) -> Result<Vec<Edit>, Prose> {
        let Renaming { old, new, .. } = renaming;
        let ((start, text), identity) = (self.source(id), self.identity(file));
        let before = Mentions::new(parser, &text);
        let found = before.of(old, identity);
        let mend_first = || {
            let (name, place) = (code(old), self.on_line(id));
            format!("{name} may be in the statement {place}, which has a syntax error; mend that first").into()
        };
        let has_lookalike = self.lookalikes.get(&id).is_some_and(|slip| slip.kind == ErrorKind::Lookalike);
        if (before.tree.is_none() || has_lookalike) && before.may_hide(old, &found) {
            return Err(mend_first());
        }
        if found.is_empty() || still_stands_for(renaming, before.tree.as_ref()) {
            return Ok(Vec::new());
        }
        for manner in [Manner::Plain, Manner::Spaced, Manner::Quoted] {
            let edit = |range: &TextRange| {
                // In quotes, the name of an abbreviation is that of a constant.
                let is_constant = text[range.clone()].starts_with('"') && self.abbreviates(file, old);
                let manner = if is_constant { Manner::Quoted } else { manner };
                Edit { range: range.clone(), text: written(renaming, manner, &text, range) }
            };
            let edits = found.iter().map(edit).collect_vec();
            let changed = Edit::apply_all(&edits, &text);
            let after = Mentions::new(parser, &changed);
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
        let cause = if self.abbreviates(file, old) { ": an abbreviation's name cannot be quoted" } else { "" };
        Err(format!("{} cannot be written {}{cause}", code(&renaming.written), self.on_line(id)).into())
    }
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
