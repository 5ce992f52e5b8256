//! The grammar of a statement.

use chumsky::IterParser;
use chumsky::error::{Cheap, EmptyErr, Error};
use chumsky::input::MapExtra;
use chumsky::inspector::TruncateState;
use chumsky::prelude::{Parser as Grammar, choice, extra, just, recursive, select};

use super::lexer::{Lexeme, Token, tokenize};
use super::tree::{Kind, NodeKind, Role, SyntaxNode, Tree};
use super::{Directive, SyntaxError, directive, limits, meanings, near_miss, unexpected};
use crate::grammar::Slash;

/// Parses statements one by one, reusing its buffers.
#[derive(Debug, Default)]
pub struct Parser {
    lexemes: Vec<Lexeme>,
    tokens: Vec<Token>,
}

/// What the tokens after a statement's prefix must be.
#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Phrase,
    Assignment,
    Type,
    Types,
}

impl Parser {
    /// Parses the text of one statement.
    pub fn statement(&mut self, text: &str) -> Result<Tree, SyntaxError> {
        self.parse(text, false).map_err(|error| self.diagnose(text, error))
    }

    /// Parses a phrase given on its own. It is a check, even if it looks like an assignment.
    pub fn phrase(&mut self, text: &str) -> Result<Tree, SyntaxError> {
        self.parse(text, true)
    }

    pub(super) fn parse(&mut self, text: &str, lone_phrase: bool) -> Result<Tree, SyntaxError> {
        if text.len() > limits::STATEMENT_BYTES {
            let message = format!("this statement is longer than the limit of {} bytes", limits::STATEMENT_BYTES);
            return Err(SyntaxError::limit(0..text.ceil_char_boundary(1), message));
        }
        let lexemes = &mut self.lexemes;
        lexemes.clear();
        tokenize(text, lexemes);
        let is_plain = near_miss::is_plain(lexemes);
        if !is_plain {
            lexemes.retain(|lexeme| lexeme.token != Token::Comment);
        }
        let (Some(first), Some(last)) = (lexemes.first(), lexemes.last()) else {
            return Err(SyntaxError::new(0..text.len(), "a phrase needs at least one word"));
        };
        let (first, range) = (first.token, first.range.start..last.range.end);
        check_nesting(lexemes)?;
        if !is_plain && (lone_phrase || !directive::lists_names(text, &lexemes[0])) {
            near_miss::check_tokens(text, lexemes)?;
        }
        let (kind, rule, skip) = match first {
            Token::Question => (Kind::Phrase(Role::Check), Rule::Phrase, 1),
            Token::Star => (Kind::Phrase(Role::Star), Rule::Phrase, 1),
            _ if lone_phrase => (Kind::Phrase(Role::Check), Rule::Phrase, 0),
            Token::Keyword => match directive::read(text, lexemes)? {
                (Directive::Goal, Some(skip)) => (Kind::Directive(Directive::Goal.into()), Rule::Types, skip),
                (directive, Some(skip)) => (Kind::Directive(directive.into()), Rule::Type, skip),
                (directive, None) => {
                    return Ok(Tree {
                        kind: Kind::Directive(directive.into()),
                        nodes: Vec::new(),
                        range,
                        meanings: Vec::new(),
                    });
                }
            },
            _ if !is_plain && near_miss::split_assigned_words(text, lexemes)? => {
                (Kind::Assignment, Rule::Assignment, 0)
            }
            _ => (Kind::Phrase(Role::Sample), Rule::Phrase, 0),
        };
        let mut meanings = Vec::new();
        if !is_plain {
            near_miss::check_senses(text, lexemes)?;
            meanings = meanings::take_out(lexemes, &kind)?;
        }
        self.tokens.clear();
        self.tokens.extend(lexemes[skip..].iter().map(|lexeme| lexeme.token));
        // Tracking where a parse fails costs time, so only a failed one is run again to find out.
        let mut nodes = run::<EmptyErr>(rule, &self.tokens).map_err(|_| {
            let at = run::<Cheap>(rule, &self.tokens).err().and_then(|errors| Some(errors.first()?.span().start));
            unexpected::describe(text, lexemes, skip + at.unwrap_or(0))
        })?;
        let lexemes = &lexemes[skip..];
        for node in &mut nodes {
            node.start = lexemes[node.start as usize].range.start as u32;
            node.end = lexemes[node.end as usize - 1].range.end as u32;
            if let NodeKind::Apply { mark, .. } = &mut node.kind {
                *mark = lexemes[*mark as usize].range.start as u32;
            }
        }
        let tree = Tree { kind, nodes, range, meanings };
        check_size(&tree)?;
        Ok(tree)
    }
}

fn check_nesting(lexemes: &[Lexeme]) -> Result<(), SyntaxError> {
    if lexemes.len() <= limits::NESTING {
        return Ok(());
    }
    let mut depth = 0usize;
    for lexeme in lexemes {
        depth = (depth + usize::from(lexeme.token == Token::Open))
            .saturating_sub(usize::from(lexeme.token == Token::Close));
        if depth > limits::NESTING {
            let message = format!("brackets are nested deeper than the limit of {}", limits::NESTING);
            return Err(SyntaxError::limit(lexeme.range.clone(), message));
        }
    }
    Ok(())
}

fn check_size(tree: &Tree) -> Result<(), SyntaxError> {
    if tree.nodes.len() <= limits::STRING_WORDS {
        return Ok(());
    }
    let (mut words, mut open, mut slashes) = (0, 0, 0);
    let mut after_slash = false;
    for node in &tree.nodes {
        match node.kind {
            NodeKind::Word if tree.kind != Kind::Assignment => words += 1,
            NodeKind::Open(count) => open += count as usize,
            NodeKind::Slash(_) => slashes += 1,
            // An atom that follows no slash starts another type.
            NodeKind::Name | NodeKind::Underscore if !after_slash => slashes = 0,
            _ => {}
        }
        after_slash = matches!(node.kind, NodeKind::Slash(_));
        let counts = [
            (words, limits::PHRASE_WORDS, "words in a phrase"),
            (open, limits::STRING_WORDS, "words side by side without marks"),
            (slashes, limits::TYPE_SLASHES, "slashes in a type"),
        ];
        if let Some((_, limit, what)) = counts.into_iter().find(|(count, limit, _)| count > limit) {
            return Err(SyntaxError::limit(node.range(), format!("this is past the limit of {limit} {what}")));
        }
    }
    Ok(())
}

type Extra<E> = extra::Full<E, TruncateState<SyntaxNode>, ()>;

/// The nodes in post-order, with spans that count tokens.
fn run<'a, E: Error<'a, &'a [Token]> + 'a>(rule: Rule, tokens: &'a [Token]) -> Result<Vec<SyntaxNode>, Vec<E>> {
    let mut nodes = TruncateState(Vec::with_capacity(tokens.len()));
    let outcome = match rule {
        Rule::Assignment => assignment().parse_with_state(tokens, &mut nodes),
        Rule::Type => ty().parse_with_state(tokens, &mut nodes),
        Rule::Types => types().parse_with_state(tokens, &mut nodes),
        // Most phrases have no annotation, and are spared building the grammar of types.
        Rule::Phrase if !tokens.iter().fold(false, |any, &token| any | (token == Token::Colon)) => {
            phrase(just(Token::Name).ignored()).parse_with_state(tokens, &mut nodes)
        }
        Rule::Phrase => phrase(ty()).parse_with_state(tokens, &mut nodes),
    };
    outcome.into_result().map(|()| nodes.0)
}

// Nodes are emitted from `validate`, since chumsky skips a `map` whose output is not used.
fn emit<'a, E: Error<'a, &'a [Token]> + 'a>(kind: NodeKind, extra: &mut MapExtra<'a, '_, &'a [Token], Extra<E>>) {
    let span = extra.span();
    extra.state().push(SyntaxNode { kind, start: span.start as u32, end: span.end as u32 });
}

fn word<'a, E: Error<'a, &'a [Token]> + 'a>() -> impl Grammar<'a, &'a [Token], (), Extra<E>> + Clone {
    select! { Token::Bare | Token::Quoted => () }
        .then(just(Token::Sense).or_not())
        .validate(|_, extra, _| emit(NodeKind::Word, extra))
}

fn phrase<'a, E: Error<'a, &'a [Token]> + 'a>(
    ty: impl Grammar<'a, &'a [Token], (), Extra<E>> + Clone + 'a,
) -> impl Grammar<'a, &'a [Token], (), Extra<E>> {
    recursive(|phrase| {
        let group = (phrase.delimited_by(just(Token::Open), just(Token::Close)))
            .validate(|(), extra, _| emit(NodeKind::Group, extra));
        let items = word().or(group).repeated().at_least(1).count().validate(|count, extra, _| {
            if count > 1 {
                emit(NodeKind::Open(count as u32), extra);
            }
        });
        let mark = select! { Token::Forward => Slash::Forward, Token::Backward => Slash::Backward }.map_with(
            |slash, extra: &mut MapExtra<'a, '_, &'a [Token], Extra<E>>| NodeKind::Apply {
                slash,
                mark: extra.span().start as u32,
            },
        );
        let structure = items.clone().then(mark.then(items).or_not()).validate(|((), applied), extra, _| {
            if let Some((kind, ())) = applied {
                emit(kind, extra);
            }
        });
        structure.then(just(Token::Colon).ignore_then(ty).or_not()).validate(|((), annotation), extra, _| {
            if annotation.is_some() {
                emit(NodeKind::Annotate, extra);
            }
        })
    })
}

fn ty<'a, E: Error<'a, &'a [Token]> + 'a>() -> impl Grammar<'a, &'a [Token], (), Extra<E>> + Clone {
    recursive(|ty| {
        let member = choice((
            just(Token::Name).or(just(Token::Quoted)).to(NodeKind::Name),
            just(Token::Underscore).to(NodeKind::Underscore),
            ty.delimited_by(just(Token::Open), just(Token::Close)).map(|()| NodeKind::Group),
        ))
        .validate(|kind, extra, _| emit(kind, extra));
        let slash = (just(Token::Slash).to(Slash::Forward).or(just(Token::Backslash).to(Slash::Backward)))
            .validate(|slash, extra, _| emit(NodeKind::Slash(slash), extra));
        member.clone().then(slash.then(member).repeated().count()).validate(|((), slashes), extra, _| {
            if slashes > 0 {
                emit(NodeKind::Chain(slashes as u32 + 1), extra);
            }
        })
    })
}

fn assignment<'a, E: Error<'a, &'a [Token]> + 'a>() -> impl Grammar<'a, &'a [Token], (), Extra<E>> {
    let words = word().separated_by(just(Token::Comma)).at_least(1).count();
    words.then_ignore(just(Token::Colon)).then(types()).map(|_| ())
}

fn types<'a, E: Error<'a, &'a [Token]> + 'a>() -> impl Grammar<'a, &'a [Token], (), Extra<E>> {
    ty().separated_by(just(Token::Comma)).at_least(1).count().map(|_| ())
}
