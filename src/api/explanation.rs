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
        ide::find_collapses(self.snapshot());
        let (snapshot, file) = (self.snapshot(), self.snapshot().main_file());
        let text = snapshot.text(snapshot.written_file(file));
        if line == 0 || text.get_line(line - 1).is_none_or(|line| line.len_bytes() == 0) {
            return Err(Error::NoLine { file: self.corpus.name().display().to_string(), line });
        }
        if snapshot.is_imported(file) {
            return Ok(self.explain_imported_line(line - 1));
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

    /// The diagnostics of the line's sentence, what the import made of it, and how the line's word has fared.
    fn explain_imported_line(&self, line: usize) -> Explanation {
        let (snapshot, file) = (self.snapshot(), self.snapshot().main_file());
        let (original, losses) = (snapshot.written_file(file), snapshot.losses_at(file, line));
        let text = snapshot.text(original);
        let mut paragraphs = losses.iter().map(|loss| format!("Line {}: {loss}.", loss.line)).collect_vec();
        let mut lines = losses.first().map_or(0..0, |loss| loss.line - 1..loss.line);
        if let Some(mut sentence) = snapshot.sentence_at(file, text.line_to_byte(line)) {
            // A line of several words asks about them all.
            let at_end = snapshot.sentence_at(file, snapshot.whole_line(original, line).range.end);
            sentence.word = sentence.word.filter(|_| at_end.as_ref() == Some(&sentence));
            paragraphs.insert(0, snapshot.source(sentence.id).1.into_owned());
            paragraphs.push(ide::plain_text(
                snapshot,
                &ide::show_sentence(snapshot, &sentence, ide::Patience::Wait),
                file,
            ));
            lines = sentence.lines;
        } else if let Some(word) = snapshot.entry_on(file, line) {
            let blocks = ide::explain(snapshot, &print::word_text(word), file).unwrap_or_default();
            paragraphs = vec![ide::plain_text(snapshot, &blocks, file)];
            lines = line..line + 1;
        } else if losses.is_empty() {
            paragraphs.push(format!("Line {} is in no sentence that was imported.", line + 1));
        }
        let mut diagnostics = ide::diagnostics(snapshot);
        diagnostics
            .retain(|own| own.place.file == original && lines.contains(&text.byte_to_line(own.place.range.start)));
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        Explanation { diagnostics: located(snapshot, &diagnostics), paragraphs, fixes: Vec::new() }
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
