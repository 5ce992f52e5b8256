//! The `%use` lines of a file, for when files are renamed.

use crate::ide::location::FileId;
use crate::ide::project::document::Document;
use crate::ide::project::loading::{Source, directives};
use crate::syntax::{Directive, TextRange};

impl Source {
    /// The path that each `%use` names, and the range of that with its quotes.
    pub fn uses(&self) -> Vec<(String, TextRange)> {
        let (document, _) = Document::new(self.text.clone());
        let used = directives(FileId::default(), &document).into_iter().filter_map(|written| {
            let Directive::Use { path, range } = written.directive else { return None };
            let start = document.start(written.statement);
            Some((path, start + range.start..start + range.end))
        });
        used.collect()
    }
}
