//! Fixes that set a directive.

use itertools::Itertools;

use super::{ActionKind, Family, Promise, Proposal};
use crate::grammar::{Chart, Phrase};
use crate::ide::prose::code;
use crate::ide::{Code, FileId, Project, loading};
use crate::learn::{Class, LineId};
use crate::syntax::Edit;

/// How many more types a word are tried, one by one, before `optimal`.
const MORE_TYPES: u32 = 4;

impl Project {
    /// Larger classes, the least first.
    pub(super) fn class_moves(&self, kind: ActionKind) -> Vec<Proposal> {
        let Class::Valued(now) = self.settings().class else { return Vec::new() };
        let classes = (1..=MORE_TYPES).map(|more| Class::Valued(now.saturating_add(more))).chain([Class::Optimal]);
        let proposal = |class: Class| {
            let directive = format!("%learn {class}");
            let effect = if matches!(kind, ActionKind::Fix(Code::Overgenerated, _)) {
                "avoids this"
            } else {
                "covers every sample"
            };
            let title = format!("Write {}, which {effect}", code(&directive));
            Proposal::new(
                title,
                kind,
                self.set_directive(self.main_file(), &directive),
                Family::Class,
                Promise::Unknown,
            )
        };
        classes.map(proposal).collect()
    }

    /// The `%notation` and `%goal` under which the phrase passes, which `chart` has just parsed.
    pub(super) fn rereading(&self, phrase: &Phrase, chart: &Chart, kind: ActionKind) -> Option<Proposal> {
        let suggestions = self.suggestions(chart, phrase);
        if suggestions.is_empty() || suggestions.iter().any(|suggestion| suggestion.file != self.main_file()) {
            return None;
        }
        let title = format!("Write {}", suggestions.iter().map(|suggestion| code(&suggestion.directive)).join(" and "));
        let edits =
            suggestions.iter().flat_map(|suggestion| self.set_directive(self.main_file(), &suggestion.directive));
        let edits = edits.sorted_by_key(|edit| (edit.range.start, edit.range.end)).collect();
        Some(Proposal::new(title, kind, edits, Family::Directive, Promise::Unknown))
    }

    /// Removes a directive that disagrees with the one that holds.
    pub(super) fn concession(&self, id: LineId) -> Option<Proposal> {
        self.problems
            .iter()
            .flatten()
            .find(|problem| problem.place.line == id && problem.code == Code::Disagreement)?;
        let statement = self.statement(id)?;
        let (kind, edit) =
            (ActionKind::Fix(Code::Disagreement, statement.start), statement.edit(statement.tree.range.clone(), ""));
        Some(Proposal::new("Remove this directive", kind, vec![edit], Family::Directive, Promise::Unknown))
    }

    /// Changes a file's directives with the same keyword to this one, or adds it.
    pub(in crate::ide) fn set_directive(&self, file: FileId, directive: &str) -> Vec<Edit> {
        let (document, text) = (&self.files[file.0].document, directive.to_owned());
        let keyword = directive.split(' ').next().unwrap_or_default();
        let directives = loading::directives(file, document);
        let same = directives.iter().filter(|written| written.text[written.tree.range.clone()].starts_with(keyword));
        let replace = |written: &loading::Written| {
            let start = document.start(written.statement);
            Edit { range: start + written.tree.range.start..start + written.tree.range.end, text: text.clone() }
        };
        let edits: Vec<Edit> = same.map(replace).collect();
        let at = directives.first().map_or(0, |first| document.start(first.statement));
        if edits.is_empty() { vec![Edit { range: at..at, text: text + self.line_break(file) }] } else { edits }
    }
}
