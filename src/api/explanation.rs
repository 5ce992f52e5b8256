//! Why a word has its types, and how a line has fared.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::diagnostics::located;
use super::{Diagnostic, Error, Grammar, Monitor, Style};
use crate::formats::visible::visible;
use crate::grammar::print;
use crate::{ide, syntax};

/// What `abgram explain` says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Explanation {
    /// Those on the line that was asked about.
    pub diagnostics: Vec<Diagnostic>,
    pub paragraphs: Vec<String>,
    /// The title of each change that would mend the line.
    pub fixes: Vec<String>,
}

impl Grammar {
    /// The types of a word, and the lines that they rest on.
    pub fn explain_word(&self, word: &str) -> Result<Explanation, Error> {
        let (snapshot, file) = (self.snapshot(), self.snapshot().main_file());
        let Some(blocks) = ide::explain(snapshot, word, file) else {
            let known = self.learned().words().map(|known| snapshot.corpus().vocabulary().spelling(known).0);
            let nearest = syntax::closest(word, known).map(|nearest| print::word_text(nearest).into());
            let file = self.corpus.name().display().to_string();
            return Err(Error::UnknownWord { file, word: word.into(), nearest });
        };
        Ok(Explanation { paragraphs: vec![ide::plain_text(snapshot, &blocks, file)], ..Explanation::default() })
    }

    /// How a line of the first input has fared, and what would mend it. Lines count from 1.
    pub fn explain_line(&self, line: usize, monitor: &Monitor) -> Result<Explanation, Error> {
        ide::review(self.snapshot());
        let (snapshot, file) = (self.snapshot(), self.snapshot().main_file());
        let text = snapshot.text(file);
        if line == 0 || text.get_line(line - 1).is_none_or(|line| line.len_bytes() == 0) {
            return Err(Error::NoLine { file: self.corpus.name().display().to_string(), line });
        }
        let (offset, mut explanation) = (text.line_to_byte(line - 1), Explanation::default());
        let Some(range) = snapshot.statement_range(file, offset) else {
            explanation.paragraphs.push(format!("Line {line} holds no statement."));
            return Ok(explanation);
        };
        let mut diagnostics = ide::diagnostics(snapshot);
        diagnostics.retain(|own| own.place.file == file && (range.start..=range.end).contains(&own.place.range.start));
        explanation.diagnostics = located(snapshot, &diagnostics);
        if diagnostics.is_empty() {
            explanation.paragraphs.push(text.byte_slice(range.clone()).to_string());
        }
        // An error or a warning has said all that there is to say.
        if !diagnostics.iter().any(|diagnostic| diagnostic.code.severity().is_fault()) {
            let account = ide::plain_text(snapshot, &ide::explain_line(snapshot, file, offset), file);
            if !account.is_empty() {
                explanation.paragraphs.push(account);
            }
        }
        let fixes = ide::propose(snapshot, range.start..range.start, true, false).try_out(monitor);
        explanation.fixes = fixes.into_iter().map(|fix| fix.title).collect();
        if monitor.is_cancelled() { Err(Error::Cancelled) } else { Ok(explanation) }
    }
}

impl Explanation {
    pub fn render(&self, style: Style) -> String {
        let mut parts = self.diagnostics.iter().map(|diagnostic| diagnostic.excerpt(style)).collect_vec();
        parts.extend(self.paragraphs.iter().map(|paragraph| visible(paragraph).into_owned()));
        if !self.fixes.is_empty() {
            parts.push(visible(&format!("Each of these would mend it:\n- {}", self.fixes.join("\n- "))).into_owned());
        }
        parts.join("\n\n") + "\n"
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(Style::Plain))
    }
}
