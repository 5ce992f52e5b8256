//! What each token is, as far as colours go.

use itertools::Itertools;

use crate::corpus::LineId;
use crate::grammar::{Node, Type, WordId, is_generic_name, print};
use crate::ide::location::FileId;
use crate::ide::project::lower::name_of;
use crate::ide::snapshot::Snapshot;
use crate::syntax;
use crate::syntax::{Kind, NodeKind, Spelling, TextRange, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A word that has been found to take an argument.
    Functor,
    Word,
    Sense,
    Constant,
    Variable,
    Abbreviation,
    Operator,
    Keyword,
    /// A meaning, or what follows a directive that takes no type.
    Value,
    Comment,
}

/// The tokens of the lines that have a part in these bytes, in order. None holds a line break.
pub fn tokens(snapshot: &Snapshot, file: FileId, range: TextRange) -> Vec<(TextRange, TokenKind)> {
    let text = snapshot.text(file);
    let range = text.line_to_byte(text.byte_to_line(range.start))..text.line_to_byte(text.byte_to_line(range.end) + 1);
    let (mut tokens, mut end) = (Vec::new(), range.start);
    let comments = |gap: TextRange, tokens: &mut Vec<_>| {
        let lines = String::from(text.byte_slice(gap.start.min(gap.end)..gap.end));
        let comment =
            |line: TextRange| Some(gap.start + line.start + lines[line.clone()].find('#')?..gap.start + line.end);
        tokens.extend(syntax::lines(&lines).filter_map(comment).map(|range| (range, TokenKind::Comment)));
    };
    for id in snapshot.lines_in(file, range.start..range.end.saturating_sub(1).max(range.start)) {
        let (start, source) = snapshot.source(id);
        comments(end..start, &mut tokens);
        end = start + source.len();
        tokens
            .extend(tokens_of(snapshot, id).into_iter().map(|(own, kind)| (start + own.start..start + own.end, kind)));
    }
    comments(end..range.end, &mut tokens);
    tokens.retain(|(token, _)| !token.is_empty() && range.contains(&token.start));
    tokens
}

/// None for a statement that does not parse, which is left to the editor's own colours.
fn tokens_of(snapshot: &Snapshot, id: LineId) -> Vec<(TextRange, TokenKind)> {
    let Some(statement) = snapshot.statement(id) else { return Vec::new() };
    let (mut lexemes, mut tokens) = (Vec::new(), Vec::new());
    syntax::tokenize(&statement.text, &mut lexemes);
    let is_directive = matches!(statement.tree.kind, Kind::Directive(_));
    for lexeme in lexemes {
        let kind = match lexeme.token {
            Token::Comment => TokenKind::Comment,
            Token::Keyword | Token::Question | Token::Star => TokenKind::Keyword,
            Token::Forward | Token::Backward | Token::Slash | Token::Backslash | Token::Colon | Token::Equals => {
                TokenKind::Operator
            }
            Token::Bare | Token::Quoted | Token::Name if is_directive && statement.tree.nodes.is_empty() => {
                TokenKind::Value
            }
            Token::Meaning => {
                let start = lexeme.range.start;
                let lines = syntax::lines(&statement.text[lexeme.range]);
                tokens.extend(lines.map(|line| (start + line.start..start + line.end, TokenKind::Value)));
                continue;
            }
            _ => continue,
        };
        tokens.push((lexeme.range, kind));
    }
    tokens.extend(statement.abbreviation().map(|name| (name, TokenKind::Abbreviation)));
    let abbreviations = &snapshot.lowering.scopes[statement.file.0].abbreviations;
    let mut written_kinds = annotated_kinds(snapshot, id).into_iter();
    for node in &statement.tree.nodes {
        let (range, written) = (node.range(), &statement.text[node.range()]);
        let kind = match node.kind {
            NodeKind::Word => {
                let stem_end = range.end - Spelling::read(written).sense.map_or(0, |sense| sense.len() + 1);
                let learned = || snapshot.word_written(written).map_or(TokenKind::Word, |word| kind_of(snapshot, word));
                let kind = written_kinds.next().flatten().unwrap_or_else(learned);
                tokens.extend([(range.start..stem_end, kind), (stem_end..range.end, TokenKind::Sense)]);
                continue;
            }
            NodeKind::Underscore => TokenKind::Variable,
            NodeKind::Name if print::is_variable_name(written) || is_generic_name(written) => TokenKind::Variable,
            NodeKind::Name if abbreviations.contains_key(&*name_of(written)) => TokenKind::Abbreviation,
            NodeKind::Name => TokenKind::Constant,
            _ => continue,
        };
        tokens.push((range, kind));
    }
    tokens.sort_by_key(|(range, _)| range.start);
    tokens
}

/// For each word of a phrase, the kind that its own annotation gives it. In a treebank most common words are a functor
/// somewhere, so the lexicon alone would colour them all alike.
fn annotated_kinds(snapshot: &Snapshot, id: LineId) -> Vec<Option<TokenKind>> {
    let nodes = snapshot.corpus[id].phrase().map_or(&[][..], |phrase| phrase.nodes());
    let kind = |word: usize| {
        let &Node::Annotate(ty) = nodes.get(word + 1)? else { return None };
        match snapshot.corpus.types()[ty] {
            Type::Functor { .. } => Some(TokenKind::Functor),
            Type::Constant(_) => Some(TokenKind::Word),
            _ => None,
        }
    };
    nodes.iter().positions(|node| matches!(node, Node::Word(_))).map(kind).collect()
}

pub fn kind_of(snapshot: &Snapshot, word: WordId) -> TokenKind {
    let is_functor = |&ty: &_| matches!(snapshot.grammar().types()[ty], Type::Functor { .. });
    if snapshot.grammar().entries(word).iter().any(is_functor) { TokenKind::Functor } else { TokenKind::Word }
}
