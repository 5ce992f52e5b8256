//! One statement with its syntax tree. Trees are not stored; the few that are needed are parsed again.

use std::borrow::Cow;
use std::ops::Range;

use super::Project;
use crate::corpus::LineId;
use crate::grammar::WordId;
use crate::ide::location::{FileId, Location, Spot};
use crate::syntax::{Directive, Edit, Kind, NodeKind, Parser, Spelling, SyntaxNode, TextRange, Tree};

#[derive(Debug)]
pub struct Statement<'a> {
    pub id: LineId,
    pub file: FileId,
    /// Its offset in the file. The ranges of its tree count from here.
    pub start: usize,
    pub text: Cow<'a, str>,
    pub tree: Tree,
}

impl Project {
    /// The statement, unless it does not parse.
    pub fn statement(&self, id: LineId) -> Option<Statement<'_>> {
        let (start, text) = self.source(id);
        let tree = Parser::default().statement(&text).ok()?;
        Some(Statement { id, file: self.home(id).0, start, text, tree })
    }

    /// The statement of a line that teaches or checks something.
    pub fn sound_statement(&self, id: LineId) -> Statement<'_> {
        self.statement(id).expect("a line that was lowered parses")
    }

    /// The offset and the text of a statement, whether or not it parses.
    pub fn source(&self, id: LineId) -> (usize, Cow<'_, str>) {
        let (file, index) = self.home(id);
        let document = &self.files[file.0].document;
        (document.start(index), document.statement(index))
    }

    /// The lines of the statement that has a part in the line at this offset, whether or not it parses.
    pub fn statement_range(&self, file: FileId, offset: usize) -> Option<TextRange> {
        let (start, text) = self.source(self.lines_in(file, offset..offset).next()?);
        Some(start..start + text.len())
    }

    /// The word that this text of a statement stands for.
    pub fn word_written(&self, written: &str) -> Option<WordId> {
        let spelling = Spelling::read(written);
        self.corpus.vocabulary().get(&spelling.text, spelling.sense)
    }

    /// The statements that have a part in these bytes of a file.
    pub fn lines_in(&self, file: FileId, range: TextRange) -> impl Iterator<Item = LineId> + '_ {
        let (document, text) = (&self.files[file.0].document, self.text(file));
        let line_of = |offset: usize| text.byte_to_line(offset.min(text.len_bytes()));
        document.statements_in(line_of(range.start)..line_of(range.end) + 1).map(move |index| self.line(file, index))
    }

    pub fn statement_at(&self, file: FileId, offset: usize) -> Option<Statement<'_>> {
        self.statement(self.lines_in(file, offset..offset).next()?)
    }

    /// The word that each word of the statement's text stands for.
    pub fn words_of<'a>(&'a self, statement: &'a Statement) -> impl Iterator<Item = WordId> + 'a {
        statement.words().filter_map(|range| self.word_written(&statement.text[range]))
    }
}

impl Statement<'_> {
    pub fn spot(&self, range: TextRange) -> Spot {
        Spot { line: self.id, range }
    }

    pub fn whole(&self) -> Spot {
        self.spot(self.tree.range.clone())
    }

    pub fn edit(&self, range: TextRange, text: impl Into<String>) -> Edit {
        Edit { range: self.location(range).range, text: text.into() }
    }

    pub fn location(&self, range: TextRange) -> Location {
        Location { file: self.file, range: self.start + range.start..self.start + range.end }
    }

    /// The range of the name that a `%type` defines.
    pub fn abbreviation(&self) -> Option<TextRange> {
        let Kind::Directive(directive) = &self.tree.kind else { return None };
        if let Directive::Type { name } = &**directive { Some(name.clone()) } else { None }
    }

    /// The range of each word, from left to right.
    pub fn words(&self) -> impl Iterator<Item = TextRange> {
        self.tree.nodes.iter().filter(|node| node.kind == NodeKind::Word).map(SyntaxNode::range)
    }

    /// From the first to the last of the words at these positions.
    pub fn words_range(&self, words: Range<usize>) -> TextRange {
        let ranges = self.words().skip(words.start).take(words.len());
        ranges.reduce(|first, last| first.start..last.end).unwrap_or(self.tree.range.clone())
    }

    /// The word, mark or bracket at this offset of the file, as the index of a node of the phrase
    /// (in an assignment, of a word), with the range that it stands for.
    pub fn node_at(&self, offset: usize) -> Option<(usize, TextRange)> {
        let at = offset.checked_sub(self.start)?;
        let mut count = 0usize;
        let mut in_type = false;
        let numbered: Vec<(usize, &SyntaxNode)> = (self.tree.nodes.iter())
            .filter_map(|node| {
                count += usize::from(node.is_phrase_node());
                in_type = !node.is_phrase_node() && (in_type || node.kind != NodeKind::Group);
                (!in_type).then_some((count.checked_sub(1)?, node))
            })
            .collect();
        let hits = |node: &SyntaxNode| match node.kind {
            NodeKind::Word => node.range().contains(&at),
            NodeKind::Apply { mark, .. } => mark as usize == at,
            NodeKind::Group => node.range().start == at || node.range().end == at + 1,
            _ => false,
        };
        // A cursor just after a word is on it, unless it is on something else.
        let just_after = |node: &SyntaxNode| node.kind == NodeKind::Word && node.range().end == at;
        let found =
            numbered.iter().find(|(_, node)| hits(node)).or_else(|| numbered.iter().find(|(_, node)| just_after(node)));
        found.map(|&(index, node)| (index, node.range()))
    }
}
