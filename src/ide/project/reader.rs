//! Phrases that are in no file, read in the terms of one.

use super::Project;
use super::lower::Lowering;
use super::meanings::{Meanings, read_meanings};
use crate::corpus::{Corpus, LineId};
use crate::grammar::Phrase;
use crate::ide::location::FileId;
use crate::meaning::Meaning;
use crate::syntax::{Parser, SyntaxError, limits};

/// A phrase with the corpus whose words and types it is written in.
#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    pub phrase: &'a Phrase,
    pub corpus: &'a Corpus,
    /// What a reading must mean to count.
    pub meaning: Option<&'a Meaning>,
    /// The file whose notation an answer is to use.
    pub file: FileId,
}

impl Project {
    /// For a phrase of one of the files.
    pub fn question<'a>(&'a self, phrase: &'a Phrase, file: FileId) -> Question<'a> {
        Question { phrase, corpus: &self.corpus, meaning: None, file }
    }

    /// For a sample, a `?` line or a `*` line, with the meaning that it writes.
    pub fn question_on(&self, id: LineId) -> Option<Question<'_>> {
        Some(Question {
            meaning: self.meaning_at_stake(id),
            ..self.question(self.corpus[id].phrase()?, self.home(id).0)
        })
    }
}

/// Reads phrases as `?` lines. It keeps their new words and types to itself, so the project stays as it is.
#[derive(Debug)]
pub struct PhraseReader {
    pub(in crate::ide) scratch: Corpus,
    lowering: Lowering,
    file: FileId,
    /// What the last phrase was said to mean.
    meaning: Option<Meaning>,
}

impl PhraseReader {
    pub fn new(project: &Project, file: FileId) -> Self {
        Self { scratch: project.corpus.scratch(), lowering: project.lowering.clone(), file, meaning: None }
    }

    pub fn read(&mut self, text: &str) -> Result<Phrase, SyntaxError> {
        self.meaning = None;
        // Most phrases are plain words, and reading thousands of them should cost less than parsing them.
        let is_plain = text.len() <= limits::STRING_WORDS && text.chars().all(|c| c == ' ' || c.is_alphanumeric());
        if is_plain && !text.trim().is_empty() {
            return Ok(Phrase::string(text.split_ascii_whitespace().map(|word| self.scratch.word(word, None))));
        }
        let tree = Parser::default().phrase(text)?;
        let line = self.lowering.line(&mut self.scratch, self.file, text, &tree)?;
        if let (Some(Meanings::Required(meaning) | Meanings::Denied(meaning)), _) = read_meanings(text, &tree)? {
            self.meaning = Some(meaning);
        }
        Ok(line.phrase().expect("a phrase is lowered to one").clone())
    }

    /// For the phrase that this read last.
    pub fn question<'a>(&'a self, phrase: &'a Phrase) -> Question<'a> {
        Question { phrase, corpus: &self.scratch, meaning: self.meaning.as_ref(), file: self.file }
    }
}
