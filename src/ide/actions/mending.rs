//! Fixes for a statement that cannot be read.

use super::{Action, ActionKind, Family, Promise, Proposal};
use crate::grammar::Notation;
use crate::ide::{Code, NoFiles, Overrides, Project, Source};
use crate::learn::LineId;
use crate::syntax::{Edit, Fix};

impl Project {
    /// The fixes that the parser suggests, if the statement then reads well up to the end of the change.
    pub(super) fn mendings(&self, id: LineId) -> Vec<Proposal> {
        let (start, text) = self.source(id);
        let heading = if self.notation(self.main_file()) == Notation::Ccg { "%notation ccg\n" } else { "" };
        let works = |Fix { edit, .. }: &&Fix| {
            let mended = format!("{heading}{}{}{}", &text[..edit.range.start], edit.text, &text[edit.range.end..]);
            let alone = Project::read(&[Source::named("mended", &mended)], &NoFiles, Overrides::default());
            alone.errors.values().all(|error| error.range.start > edit.range.start + edit.text.len())
        };
        let proposal = |Fix { title, edit }: &Fix| {
            let edits = vec![Edit { range: start + edit.range.start..start + edit.range.end, text: edit.text.clone() }];
            let action = Action { title: title.clone(), kind: ActionKind::Fix(Code::Syntax, start), edits };
            Proposal { action, family: Family::Syntax, promise: Promise::Certain }
        };
        self.errors[&id].fixes.iter().filter(works).map(proposal).collect()
    }
}
