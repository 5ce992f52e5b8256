//! The syntax tree of one statement, stored flat in post-order.

use std::borrow::Cow;

use itertools::Itertools;

use super::{Directive, TextRange};
use crate::grammar::Slash;

/// What a phrase is written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Sample,
    /// `? phrase`
    Check,
    /// `* phrase`
    Star,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Phrase(Role),
    /// Its nodes are the words, then each type.
    Assignment,
    /// Its nodes are those of the types that it holds, if any.
    Directive(Box<Directive>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// A word with its sense, if it has one.
    Word,
    /// Two phrases with a mark at this offset between them.
    Apply {
        slash: Slash,
        mark: u32,
    },
    /// This many items side by side.
    Open(u32),
    /// A phrase, then a type.
    Annotate,
    /// Brackets around a phrase or a type.
    Group,
    /// A constant, variable, generic or abbreviation.
    Name,
    Underscore,
    /// A slash between two members of a chain.
    Slash(Slash),
    /// This many types, two or more, with slashes between them. How they group depends on the notation.
    Chain(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SyntaxNode {
    pub kind: NodeKind,
    pub(super) start: u32,
    pub(super) end: u32,
}

impl SyntaxNode {
    pub fn range(&self) -> TextRange {
        self.start as usize..self.end as usize
    }

    /// Whether a phrase, once its types and brackets are dropped, still has this node.
    pub fn is_phrase_node(&self) -> bool {
        matches!(self.kind, NodeKind::Word | NodeKind::Apply { .. } | NodeKind::Open(_) | NodeKind::Annotate)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    pub kind: Kind,
    pub nodes: Vec<SyntaxNode>,
    /// From the first token to the last, without a trailing comment.
    pub range: TextRange,
    pub meanings: Vec<Braces>,
}

/// A meaning, as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Braces {
    /// Which of the statement's last types it follows, from 0.
    pub position: usize,
    pub inside: TextRange,
}

impl Tree {
    /// The range of each type of an assignment or a directive.
    pub fn types(&self) -> Vec<TextRange> {
        // A type's node comes after those of its parts, so from the right it is met first.
        let nodes = self.nodes.iter().rev().take_while(|node| node.kind != NodeKind::Word);
        let mut types = nodes.map(|node| node.range()).dedup_by(|whole, part| whole.start <= part.start).collect_vec();
        types.reverse();
        types
    }
}

/// A word as it was meant, without quotes and escapes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelling<'a> {
    pub text: Cow<'a, str>,
    pub sense: Option<&'a str>,
}

impl<'a> Spelling<'a> {
    /// Reads the text of a `Word` node.
    pub fn read(written: &'a str) -> Self {
        let at = written.bytes().rposition(|byte| byte == b'@').filter(|_| !written.ends_with('"'));
        let (word, sense) = at.map_or((written, None), |at| (&written[..at], Some(&written[at + 1..])));
        Self { text: unquote(word).unwrap_or(word.into()), sense }
    }
}

/// The text of a bare or quoted token, or `None` if it has a bad escape.
pub fn unquote(written: &str) -> Option<Cow<'_, str>> {
    match written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        None => Some(written.into()),
        Some(inner) if !inner.contains('\\') => Some(inner.into()),
        Some(_) => serde_json::from_str::<String>(&written.replace('\t', "\\t")).ok().map(Cow::Owned),
    }
}
