//! The derivation of a statement, to be shown beside the text.

use super::prose::code;
use super::{FileId, Project, Prose};
use crate::formats::picture::Picture;
use crate::learn::Line;
use crate::syntax::TextRange;

#[derive(Clone, Debug)]
pub struct Drawing {
    /// The statement's words.
    pub title: String,
    pub range: TextRange,
    /// The derivation, or why there is none.
    pub picture: Result<Picture, Prose>,
}

impl Project {
    /// For the sample, `?` line or `*` line that has a part in the line at this offset.
    pub fn drawing(&self, file: FileId, offset: usize) -> Option<Drawing> {
        let statement = self.statement_at(file, offset)?;
        let (phrase, chart) = self.parsed(statement.id)?;
        let title = self.word_stretch(phrase, 0..phrase.words().count());
        let picture = match (chart.derivation(), self.warning_on(statement.id)) {
            (Some(derivation), _) => Ok(Picture::new(&derivation, self.grammar(), self.notation(file))),
            (None, _) if self.is_searching() => Err(format!("a search is running, which may cover {}", code(&title))),
            (None, Some(finding)) => Err(format!("this sample is left out: {}", finding.message.marked())),
            (None, None) => {
                let praise = if matches!(self.corpus[statement.id], Line::Star(_)) { ", as it should be" } else { "" };
                Err(format!("not generated{praise}: {}", self.why_not(&chart, phrase, file).marked()))
            }
        };
        let range = statement.location(statement.tree.range.clone()).range;
        Some(Drawing { title, range, picture: picture.map_err(|reason| Prose::from(reason).sentence()) })
    }
}
