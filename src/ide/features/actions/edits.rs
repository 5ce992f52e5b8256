//! The edits that several actions make.

use crate::grammar::{Phrase, print};
use crate::ide::location::FileId;
use crate::ide::project::statement::Statement;
use crate::ide::snapshot::Snapshot;
use crate::syntax;
use crate::syntax::{Edit, NodeKind, Token};

/// The line break that a file uses.
pub fn line_break(snapshot: &Snapshot, file: FileId) -> &'static str {
    syntax::line_break(&String::from(snapshot.text(file).line(0)))
}

/// Puts a line before a statement, and before the comments that stand directly over it.
pub fn line_before(snapshot: &Snapshot, statement: &Statement, line: &str) -> Edit {
    let text = snapshot.text(statement.file);
    let is_comment = |line: &usize| text.line(*line).chars().find(|c| !c.is_whitespace()) == Some('#');
    let own = text.byte_to_line(statement.start);
    let at = text.line_to_byte((0..own).rev().take_while(is_comment).last().filter(|&top| top > 0).unwrap_or(own));
    Edit { range: at..at, text: format!("{line}{}", line_break(snapshot, statement.file)) }
}

/// Writes a text in place of a statement's phrase. `None` if a comment would be lost.
pub fn replacing_phrase(statement: &Statement, text: String) -> Option<Edit> {
    let range = statement.tree.nodes.last()?.range();
    let mut tokens = Vec::new();
    syntax::tokenize(&statement.text[..range.end], &mut tokens);
    tokens.iter().all(|lexeme| lexeme.token != Token::Comment).then(|| statement.edit(range, text))
}

/// The same for another phrase with the same annotations.
pub fn rewritten(snapshot: &Snapshot, statement: &Statement, phrase: &Phrase) -> Option<Edit> {
    let nodes = statement.tree.nodes.windows(2).filter(|pair| pair[1].kind == NodeKind::Annotate);
    let annotations = snapshot.corpus[statement.id].phrase()?.annotations();
    let written: Vec<_> = annotations.zip(nodes.map(|pair| &statement.text[pair[0].range()])).collect();
    let annotation = |ty| written.iter().find(|&&(known, _)| known == ty).map_or("_", |&(_, text)| text).to_owned();
    replacing_phrase(statement, print::phrase(phrase, snapshot.corpus.vocabulary(), annotation))
}
