//! Quick fixes and other changes to the text. Each is proposed cheaply, and then tried.

mod directives;
mod mending;
mod refactoring;
mod repairs;
pub(super) mod snapshot;
mod trial;

pub use trial::Proposals;

use super::statement::Statement;
use super::{Code, FileId, Project, Prose};
use crate::grammar::{Phrase, print};
use crate::syntax::{self, Edit, NodeKind, TextRange, Token};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    pub title: String,
    pub kind: ActionKind,
    /// To the project's main file, in order and disjoint.
    pub edits: Vec<Edit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionKind {
    /// Removes the diagnostic of this code from the statement at this offset.
    Fix(Code, usize),
    /// Adds no diagnostic.
    Refactor,
}

/// Of each family only the first few actions that work are offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Family {
    Syntax,
    Flip,
    Rebracket,
    Respell,
    /// A sense that the word has already.
    KnownSense,
    Sense,
    Directive,
    Class,
    Role,
    Other,
}

/// What is known of an action before its trial, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Promise {
    /// It works, and changes nothing that is learned.
    Certain,
    /// The learned grammar generates the new line.
    Generated,
    /// A more specific form of the learned grammar does.
    Unifies,
    Unknown,
}

#[derive(Clone, Debug)]
struct Proposal {
    action: Action,
    family: Family,
    promise: Promise,
}

impl Proposal {
    fn new(title: impl Into<Prose>, kind: ActionKind, edits: Vec<Edit>, family: Family, promise: Promise) -> Self {
        Self { action: Action { title: title.into().to_string(), kind, edits }, family, promise }
    }
}

/// How many faulty statements of a selection are given fixes.
const STATEMENTS: usize = 4;

impl Project {
    /// What might be done at these bytes of the main file. [`Proposals::try_out`] says what is offered.
    pub fn propose(&self, range: TextRange, fixes: bool, refactorings: bool) -> Proposals {
        let file = self.main_file();
        let mut proposals = Vec::new();
        if fixes {
            // A selection of whole lines ends at the start of the next.
            let lines = self.lines_in(file, range.start..range.end.saturating_sub(1).max(range.start));
            let each = lines.map(|id| match self.corpus[id].phrase() {
                Some(_) => self.repairs(id),
                None if self.is_misread(id) => self.mendings(id),
                None => Vec::from_iter(self.concession(id)),
            });
            proposals.extend(each.filter(|found| !found.is_empty()).take(STATEMENTS).flatten());
        }
        if let Some(statement) = self.statement_at(file, range.start).filter(|_| refactorings && !self.is_searching()) {
            proposals.extend(self.refactorings(&statement, range.start));
        }
        Proposals::new(self, proposals)
    }

    /// The line break that a file uses.
    fn line_break(&self, file: FileId) -> &'static str {
        syntax::line_break(&String::from(self.text(file).line(0)))
    }

    /// Puts a line before a statement, and before the comments that stand directly over it.
    fn line_before(&self, statement: &Statement, line: &str) -> Edit {
        let text = self.text(statement.file);
        let is_comment = |line: &usize| text.line(*line).chars().find(|c| !c.is_whitespace()) == Some('#');
        let own = text.byte_to_line(statement.start);
        let at = text.line_to_byte((0..own).rev().take_while(is_comment).last().filter(|&top| top > 0).unwrap_or(own));
        Edit { range: at..at, text: format!("{line}{}", self.line_break(statement.file)) }
    }

    /// Writes another phrase, with the same annotations, in place of a statement's. `None` if a comment would be lost.
    fn rewritten(&self, statement: &Statement, phrase: &Phrase) -> Option<Edit> {
        let range = statement.tree.nodes.last()?.range();
        let mut tokens = Vec::new();
        syntax::tokenize(&statement.text[..range.end], &mut tokens);
        if tokens.iter().any(|lexeme| lexeme.token == Token::Comment) {
            return None;
        }
        let nodes = statement.tree.nodes.windows(2).filter(|pair| pair[1].kind == NodeKind::Annotate);
        let annotations = self.corpus[statement.id].phrase()?.annotations();
        let written: Vec<_> = annotations.zip(nodes.map(|pair| &statement.text[pair[0].range()])).collect();
        let annotation = |ty| written.iter().find(|&&(known, _)| known == ty).map_or("_", |&(_, text)| text).to_owned();
        Some(statement.edit(range, print::phrase(phrase, self.corpus.vocabulary(), annotation)))
    }
}

impl Statement<'_> {
    fn edit(&self, range: TextRange, text: impl Into<String>) -> Edit {
        Edit { range: self.location(range).range, text: text.into() }
    }
}
