//! From syntax trees to the lines of a corpus.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::document::Unparsed;
use super::feature_lists::{check_name, check_variables, undeclared};
use super::meanings::{Meanings, read_meanings};
use super::settings::read_setting;
use crate::corpus::{Corpus, Line};
use crate::grammar::{
    Features, Node, Notation, Phrase, Rules, Slash, Type, TypeId, Types, Variable, is_generic_name, normalize, print,
};
use crate::ide::location::FileId;
use crate::parallel::relay;
use crate::syntax::{Kind, NodeKind, Parser, Role, Spelling, SyntaxError, SyntaxNode, TextRange, Tree, unquote};

/// What the types of one file mean.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub notation: Notation,
    pub abbreviations: FxHashMap<String, TypeId>,
}

/// Gives types and variables their meaning, file by file.
#[derive(Clone, Debug, Default)]
pub struct Lowering {
    pub scopes: Vec<Scope>,
    /// The file whose variables keep their numbers.
    pub main: FileId,
    /// What `%goal` lists, if anything, and what all `%rules` lines add.
    pub goals: Vec<TypeId>,
    pub rules: Rules,
    foreign: FxHashMap<(FileId, String), u32>,
    fresh: u32,
    /// Where a phrase is put together.
    nodes: Vec<Node>,
}

/// The line of each statement, and what else they give, by the index of their statement.
pub struct Lowered {
    pub lines: Vec<Line>,
    /// The doubts too.
    pub errors: Vec<(usize, SyntaxError)>,
    pub meanings: Vec<(usize, Meanings)>,
}

/// A tree, with the report on its lookalikes if it has one.
type Parsed = Result<(Option<Box<SyntaxError>>, Tree), SyntaxError>;

/// How many statements a thread parses and then lowers, while their trees are in its cache.
const BATCH: usize = 256;
/// From this many statements it pays to start threads.
const MANY: usize = 2_000;

impl Lowering {
    pub fn lines(&mut self, corpus: &mut Corpus, file: FileId, unparsed: &Unparsed) -> Lowered {
        let (mut lines, mut errors, mut meanings) = (Vec::with_capacity(unparsed.ranges.len()), Vec::new(), Vec::new());
        let text = |range: &TextRange| &unparsed.text[range.clone()];
        let parse = |parser: &mut Parser, batch: &[TextRange]| {
            let read = |range| {
                let tree = parser.statement(text(range))?;
                Ok((parser.lookalike(text(range), &tree).map(Box::new), tree))
            };
            batch.iter().map(read).collect()
        };
        let mut lower = |trees: Vec<Parsed>| {
            for (tree, range) in trees.into_iter().zip(&unparsed.ranges[lines.len()..]) {
                let line = tree.and_then(|(lookalike, tree)| {
                    let line = self.line(corpus, file, text(range), &tree)?;
                    // Most lines write no type, and so have neither features nor meanings.
                    if memchr::memchr2(b':', b'%', text(range).as_bytes()).is_none() {
                        return Ok((line, lookalike));
                    }
                    let (written, doubt) = read_meanings(text(range), &tree)?;
                    meanings.extend(written.map(|written| (lines.len(), written)));
                    let undeclared = || undeclared(corpus.types().features(), text(range), &tree.nodes);
                    Ok((line, lookalike.or_else(|| undeclared().or(doubt).map(Box::new))))
                });
                let (line, error) = line.unwrap_or_else(|error| (Line::Other, Some(Box::new(error))));
                if let Some(error) = error {
                    errors.push((lines.len(), *error));
                }
                lines.push(line);
            }
        };
        match unparsed.ranges.len() {
            ..MANY => lower(parse(&mut Parser::default(), &unparsed.ranges)),
            _ => relay(unparsed.ranges.chunks(BATCH), parse, lower),
        }
        Lowered { lines, errors, meanings }
    }

    pub fn line(&mut self, corpus: &mut Corpus, file: FileId, text: &str, tree: &Tree) -> Result<Line, SyntaxError> {
        Ok(match &tree.kind {
            Kind::Directive(directive) => read_setting(directive, text).transpose().map(|_| Line::Other)?,
            Kind::Phrase(role) => {
                let phrase = self.phrase(corpus, file, text, &tree.nodes, *role)?;
                match role {
                    Role::Sample => Line::Sample(phrase),
                    Role::Star if tree.meanings.is_empty() => Line::Star(phrase),
                    Role::Check | Role::Star => Line::Check(phrase),
                }
            }
            Kind::Assignment => {
                let (words, types) =
                    tree.nodes.split_at(tree.nodes.partition_point(|node| node.kind == NodeKind::Word));
                let each_has_its_own = types.iter().any(|node| node.kind == NodeKind::Underscore);
                let (mut entries, mut lowered) = (Vec::new(), Vec::new());
                for node in words {
                    if lowered.is_empty() || each_has_its_own {
                        lowered = self.types(corpus.types_mut(), file, text, types, Role::Sample)?;
                    }
                    let Spelling { text, sense } = Spelling::read(&text[node.range()]);
                    let word = corpus.word(&text, sense);
                    entries.extend(lowered.iter().map(|&ty| (word, ty)));
                }
                Line::Assignment(entries.into())
            }
        })
    }

    fn phrase(
        &mut self,
        corpus: &mut Corpus,
        file: FileId,
        text: &str,
        nodes: &[SyntaxNode],
        role: Role,
    ) -> Result<Phrase, SyntaxError> {
        self.nodes.clear();
        let is_bare = memchr::memchr2(b'"', b'@', text.as_bytes()).is_none();
        // Where the type that the next annotation ends begins.
        let mut type_start = None;
        for (index, node) in nodes.iter().enumerate() {
            let lowered = match node.kind {
                NodeKind::Word if is_bare => Node::Word(corpus.word(&text[node.range()], None)),
                NodeKind::Word => {
                    let Spelling { text, sense } = Spelling::read(&text[node.range()]);
                    Node::Word(corpus.word(&text, sense))
                }
                NodeKind::Apply { slash, .. } => Node::Apply(slash),
                NodeKind::Open(count) => Node::Open(count),
                NodeKind::Annotate => {
                    let written = &nodes[type_start.take().unwrap_or(index)..index];
                    Node::Annotate(self.types(corpus.types_mut(), file, text, written, role)?[0])
                }
                NodeKind::Name | NodeKind::Underscore => {
                    type_start.get_or_insert(index);
                    continue;
                }
                NodeKind::Group | NodeKind::Slash(_) | NodeKind::Chain(_) => continue,
            };
            self.nodes.push(lowered);
        }
        Ok(Phrase::new(&self.nodes))
    }

    /// The types that these nodes write, one after another.
    pub fn types(
        &mut self,
        types: &mut Types,
        file: FileId,
        text: &str,
        nodes: &[SyntaxNode],
        role: Role,
    ) -> Result<Vec<TypeId>, SyntaxError> {
        let mut members: Vec<(TypeId, SyntaxNode)> = Vec::new();
        let mut slashes = Vec::new();
        for &node in nodes {
            let ty = match node.kind {
                NodeKind::Name => {
                    if !types.features().is_empty() {
                        check_name(types.features(), text, node.range())?;
                    }
                    self.named(types, file, &text[node.range()])
                }
                NodeKind::Underscore if role != Role::Sample => types.intern(Type::Wildcard),
                NodeKind::Underscore => {
                    self.fresh += 1;
                    types.intern(Type::Variable(Variable::Fresh(self.fresh)))
                }
                NodeKind::Slash(slash) => {
                    slashes.push(slash);
                    continue;
                }
                NodeKind::Chain(count) => {
                    let (first_member, first_slash) =
                        (members.len() - count as usize, slashes.len() + 1 - count as usize);
                    let ty = chain(
                        types,
                        self.scopes[file.0].notation,
                        text,
                        &members[first_member..],
                        &slashes[first_slash..],
                    )?;
                    members.truncate(first_member);
                    slashes.truncate(first_slash);
                    ty
                }
                _ => members.pop().expect("brackets hold a type").0,
            };
            members.push((ty, node));
        }
        if !types.features().is_empty() {
            for (ty, node) in &members {
                check_variables(types, *ty, node.range())?;
            }
        }
        Ok(members.into_iter().map(|(ty, _)| ty).collect())
    }

    fn named(&mut self, types: &mut Types, file: FileId, written: &str) -> TypeId {
        if is_generic_name(written) {
            return types.generic(written);
        }
        if print::is_variable_name(written) {
            return match written[1..].parse::<u32>() {
                Ok(number) if file == self.main && !written.starts_with("x0") => types.variable(number),
                _ => {
                    let next = self.foreign.len() as u32;
                    types.intern(Type::Variable(Variable::Foreign(
                        *self.foreign.entry((file, written.into())).or_insert(next),
                    )))
                }
            };
        }
        match self.scopes[file.0].abbreviations.get(&*name_of(written)) {
            Some(&ty) => ty,
            None if written.starts_with('"') => types.constant(&unquote(written).unwrap_or_default()),
            None => types.constant(&name_of(written)),
        }
    }
}

/// A bare name as it is compared: neither spaces in its feature list count, nor the order there.
pub fn name_of(written: &str) -> Cow<'_, str> {
    if written.ends_with(']') && written.contains(|c: char| c.is_whitespace() || c == ',') {
        Features::NONE.respell(&normalize(written).split_whitespace().collect::<String>()).into_owned().into()
    } else {
        normalize(written)
    }
}

/// Groups types with slashes between them as the notation says.
fn chain(
    types: &mut Types,
    notation: Notation,
    text: &str,
    members: &[(TypeId, SyntaxNode)],
    slashes: &[Slash],
) -> Result<TypeId, SyntaxError> {
    let change = slashes.iter().position(|&slash| slash != slashes[0]);
    let last = members.len() - 1;
    match (notation, change, slashes[0]) {
        (Notation::Lambek, Some(change), _) => {
            let range = |from: usize, to: usize| members[from].1.range().start..members[to].1.range().end;
            let bracketed = |range: std::ops::Range<usize>| format!("({})", &text[range]);
            let message = "`/` and `\\` in one chain need brackets, as in `(a\\b)/c` or `a\\(b/c)`; under `%notation ccg` chains group to the left";
            Err(SyntaxError::new(range(0, last), message)
                .with_fix("Bracket the left part", range(0, change), bracketed(range(0, change)))
                .with_fix("Bracket the right part", range(change, last), bracketed(range(change, last))))
        }
        (Notation::Lambek, None, Slash::Backward) => Ok(members[..last]
            .iter()
            .rfold(members[last].0, |result, &(argument, _)| types.functor(Slash::Backward, result, argument))),
        _ => Ok(slashes
            .iter()
            .zip(&members[1..])
            .fold(members[0].0, |result, (&slash, &(argument, _))| types.functor(slash, result, argument))),
    }
}
