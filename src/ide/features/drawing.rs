//! The derivation of a statement, to be shown beside the text.

use crate::formats::picture::Picture;
use crate::ide::diagnostics::conflicts::warning_on;
use crate::ide::location::FileId;
use crate::ide::prose::{Prose, code};
use crate::ide::snapshot::Snapshot;
use crate::ide::weighing::likeliest;
use crate::ide::wording::phrases::excerpt;
use crate::ide::wording::verdict::why_not;
use crate::syntax::TextRange;

#[derive(Clone, Debug)]
pub struct Drawing {
    /// The statement's words.
    pub title: String,
    pub range: TextRange,
    /// The derivation, or why there is none.
    pub picture: Result<Picture, Prose>,
}

/// For the sample, `?` line or `*` line that has a part in the line at this offset.
pub fn drawing(snapshot: &Snapshot, file: FileId, offset: usize) -> Option<Drawing> {
    let statement = snapshot.statement_at(file, offset)?;
    let (phrase, chart) = snapshot.parsed(statement.id)?;
    let title = excerpt(&snapshot.corpus, phrase, 0..phrase.words().count());
    let picture = match (likeliest(snapshot, statement.id), warning_on(snapshot, statement.id)) {
        (Some(derivation), _) => Ok(Picture::new(&derivation, snapshot.grammar(), snapshot.notation(file))),
        (None, _) if snapshot.is_searching() => Err(format!("a search is running, which may cover {}", code(&title))),
        (None, Some(finding)) => Err(format!("this sample is left out: {}", finding.message.marked())),
        (None, None) => {
            let praise = if snapshot.is_starred(statement.id) { ", as it should be" } else { "" };
            Err(format!(
                "not generated{praise}: {}",
                why_not(snapshot, &chart, snapshot.question(phrase, file)).marked()
            ))
        }
    };
    let range = statement.location(statement.tree.range.clone()).range;
    Some(Drawing { title, range, picture: picture.map_err(|reason| Prose::from(reason).sentence()) })
}
