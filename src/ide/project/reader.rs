//! Phrases that are in no file, read in the terms of one.

use super::Project;
use super::lower::Lowering;
use crate::grammar::Phrase;
use crate::ide::location::FileId;
use crate::learn::Corpus;
use crate::syntax::{Parser, SyntaxError, limits};

/// A phrase with the corpus whose words and types it is written in.
#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    pub phrase: &'a Phrase,
    pub corpus: &'a Corpus,
    /// The file whose notation an answer is to use.
    pub file: FileId,
}

impl Project {
    /// For a phrase of one of the files.
    pub fn question<'a>(&'a self, phrase: &'a Phrase, file: FileId) -> Question<'a> {
        Question { phrase, corpus: &self.corpus, file }
    }
}

/// Reads phrases as `?` lines. It keeps their new words and types to itself, so the project stays as it is.
#[derive(Debug)]
pub struct PhraseReader {
    pub(in crate::ide) scratch: Corpus,
    lowering: Lowering,
    file: FileId,
}

impl PhraseReader {
    pub fn new(project: &Project, file: FileId) -> Self {
        Self { scratch: project.corpus.with_lines([]), lowering: project.lowering.clone(), file }
    }

    pub fn read(&mut self, text: &str) -> Result<Phrase, SyntaxError> {
        // Most phrases are plain words, and reading thousands of them should cost less than parsing them.
        let is_plain = text.len() <= limits::STRING_WORDS && text.chars().all(|c| c == ' ' || c.is_alphanumeric());
        if is_plain && !text.trim().is_empty() {
            return Ok(Phrase::string(text.split_ascii_whitespace().map(|word| self.scratch.word(word, None))));
        }
        let tree = Parser::default().phrase(text)?;
        let line = self.lowering.line(&mut self.scratch, self.file, text, &tree)?;
        Ok(line.phrase().expect("a phrase is lowered to one").clone())
    }

    /// For a phrase that this has read.
    pub fn question<'a>(&'a self, phrase: &'a Phrase) -> Question<'a> {
        Question { phrase, corpus: &self.scratch, file: self.file }
    }
}
