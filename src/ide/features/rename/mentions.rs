//! Where a name is written, even in a statement that does not parse.

use std::path::Path;

use itertools::Itertools;

use super::names::{Cursor, Name};
use crate::corpus::LineId;
use crate::grammar::{is_generic_name, normalize};
use crate::ide::location::FileId;
use crate::ide::lookup::symbols::{Symbol, lines_writing};
use crate::ide::project::feature_lists::items;
use crate::ide::snapshot::Snapshot;
use crate::syntax;
use crate::syntax::{Directive, Kind, NodeKind, Parser, Spelling, TextRange, Token, Tree};

/// The words, the types' names and their parts in one statement.
pub struct Mentions<'a> {
    pub text: &'a str,
    pub tree: Option<Tree>,
    words: Vec<TextRange>,
    types: Vec<TextRange>,
    generics: Vec<TextRange>,
    features: Vec<TextRange>,
    values: Vec<TextRange>,
}

impl<'a> Mentions<'a> {
    pub fn new(snapshot: &Snapshot, parser: &mut Parser, text: &'a str) -> Self {
        let mut mentions = Self::whole(parser, text);
        let has_features = !snapshot.corpus.types().features().is_empty();
        for name in std::mem::take(&mut mentions.types) {
            let items = if has_features { items(text, name.clone()) } else { Vec::new() };
            match text[name.clone()].find('[').filter(|_| !items.is_empty()) {
                Some(stem) => mentions.types.push(name.start..name.start + stem),
                None if is_generic_name(&text[name.clone()]) => mentions.generics.push(name),
                None => mentions.types.push(name),
            }
            for item in items {
                mentions.add_item(item.range);
            }
        }
        if let Some(Tree { kind: Kind::Directive(directive), .. }) = &mentions.tree
            && let Directive::Feature { name, values } = &**directive
        {
            (mentions.features, mentions.values) = (vec![name.clone()], values.clone());
        }
        mentions
    }

    /// `sg`, `num=sg` or `num=?n`.
    fn add_item(&mut self, mut item: TextRange) {
        if let Some((feature, value)) = self.text[item.clone()].split_once('=') {
            self.features.push(item.start..item.start + feature.trim_end().len());
            item.start = item.end - value.trim_start().len();
        }
        if is_generic_name(&self.text[item.clone()]) { self.generics.push(item) } else { self.values.push(item) }
    }

    fn with(text: &'a str, tree: Option<Tree>, words: Vec<TextRange>, types: Vec<TextRange>) -> Self {
        Self { text, tree, words, types, generics: Vec::new(), features: Vec::new(), values: Vec::new() }
    }

    /// With each type's name in one piece.
    fn whole(parser: &mut Parser, text: &'a str) -> Self {
        let Ok(tree) = parser.statement(text) else { return Self::of_tokens(text) };
        let ranges = |kind| tree.nodes.iter().filter(move |node| node.kind == kind).map(|node| node.range());
        let (words, mut types) = (ranges(NodeKind::Word).collect(), ranges(NodeKind::Name).collect_vec());
        if let Kind::Directive(directive) = &tree.kind
            && let Directive::Type { name } = &**directive
        {
            types.insert(0, name.clone());
        }
        Self::with(text, Some(tree), words, types)
    }

    /// Only what is beyond doubt: a quoted token after a colon may be either, and so may all of a directive.
    fn of_tokens(text: &'a str) -> Self {
        let (mut tokens, mut words, mut types) = (Vec::new(), Vec::<TextRange>::new(), Vec::new());
        syntax::tokenize(text, &mut tokens);
        let colon = tokens.iter().position(|lexeme| lexeme.token == Token::Colon);
        let is_directive = tokens.first().is_some_and(|first| first.token == Token::Keyword);
        for (index, lexeme) in tokens.iter().enumerate() {
            let mut range = lexeme.range.clone();
            if colon.is_some_and(|colon| index < colon) && range.len() > 1 && text[range.clone()].ends_with(',') {
                range.end -= 1;
            }
            match (lexeme.token, words.last_mut()) {
                (Token::Name, _) => types.push(range),
                _ if is_directive => {}
                (Token::Bare, _) => words.push(range),
                (Token::Quoted, _) if colon.is_none_or(|colon| index < colon) => words.push(range),
                (Token::Sense, Some(word)) if word.end == range.start && !text[word.clone()].contains('@') => {
                    word.end = range.end;
                }
                _ => {}
            }
        }
        Self::with(text, None, words, types)
    }

    /// The ranges that write the name, in a statement of the file with this identity. A whole word's are without sense.
    pub fn of(&self, name: &Name, identity: &Path) -> Vec<TextRange> {
        let written = |range: &TextRange| &self.text[range.clone()];
        let has_stem = |range: &&TextRange| normalize(&Spelling::read(written(range)).text) == name.text();
        let (words, types) = (self.words.iter().filter(has_stem), self.types.iter());
        let among =
            |ranges: &[TextRange]| ranges.iter().filter(|it| normalize(written(it)) == name.text()).cloned().collect();
        match name {
            Name::Generic(..) => among(&self.generics),
            Name::Feature(_) => among(&self.features),
            Name::Value(_) => among(&self.values),
            Name::Word(_) => words.map(|range| self.stem(range)).collect(),
            Name::Reading(..) => words.filter(|range| Name::of_reading(written(range)) == *name).cloned().collect(),
            _ => types.filter(|range| Name::of_type(written(range), identity) == *name).cloned().collect(),
        }
    }

    fn stem(&self, word: &TextRange) -> TextRange {
        word.start..word.end - Spelling::read(&self.text[word.clone()]).sense.map_or(0, |sense| sense.len() + 1)
    }

    /// Whether a misread statement holds the name outside the `found` ranges, as `John,Mary` does.
    pub fn may_hide(&self, name: &Name, found: &[TextRange]) -> bool {
        let mut tokens = Vec::new();
        syntax::tokenize(self.text, &mut tokens);
        let skipped = tokens.into_iter().filter(|lexeme| lexeme.token == Token::Comment).map(|lexeme| lexeme.range);
        let mut rest = self.text.to_owned();
        for range in skipped.chain(found.iter().cloned()) {
            rest.replace_range(range.clone(), &" ".repeat(range.len()));
        }
        let (rest, name) = (normalize(&rest), name.to_string());
        let joins =
            |left: &str, right: &str| left.ends_with(char::is_alphanumeric) && right.starts_with(char::is_alphanumeric);
        rest.match_indices(&name).any(|(at, _)| !joins(&rest[..at], &name) && !joins(&name, &rest[at + name.len()..]))
    }
}

pub fn cursor(snapshot: &Snapshot, file: FileId, offset: usize) -> Option<Cursor> {
    let (start, text) = snapshot.source(snapshot.lines_in(file, offset..offset).next()?);
    let (mentions, at) = (Mentions::new(snapshot, &mut Parser::default(), &text), offset.checked_sub(start)?);
    let holds = |range: &&TextRange| (range.start..=range.end).contains(&at);
    let written = |range: &TextRange| normalize(&text[range.clone()]).into_owned();
    let (name, is_on_sense, range) = match mentions.types.iter().rfind(holds) {
        Some(range) => (Name::of_type(&text[range.clone()], snapshot.identity(file)), false, range.clone()),
        None if let Some(range) = mentions.generics.iter().rfind(holds) => {
            (Name::Generic(snapshot.identity(file).into(), start, written(range)), false, range.clone())
        }
        None if let Some(range) = mentions.features.iter().rfind(holds) => {
            (Name::Feature(written(range)), false, range.clone())
        }
        None if let Some(range) = mentions.values.iter().rfind(holds) => {
            (Name::Value(written(range)), false, range.clone())
        }
        None => {
            let word = mentions.words.iter().rfind(holds)?;
            let (name, stem) = (Name::of_reading(&text[word.clone()]), mentions.stem(word));
            if at > stem.end { (name, true, stem.end + 1..word.end) } else { (name, false, stem) }
        }
    };
    Some(Cursor { name, is_on_sense, range: start + range.start..start + range.end })
}

/// The statements that may write the name, in order.
pub fn lines_with(snapshot: &Snapshot, name: &Name) -> Vec<LineId> {
    let vocabulary = snapshot.corpus.vocabulary();
    let symbols = match name {
        Name::Word(text) => {
            let plain = vocabulary.get(text, None).into_iter();
            plain.flat_map(|plain| vocabulary.readings(plain)).map(Symbol::Word).collect()
        }
        Name::Reading(text, sense) => Vec::from_iter(vocabulary.get(text, sense.as_deref()).map(Symbol::Word)),
        Name::Generic(identity, start, _) => {
            return snapshot
                .file(identity)
                .into_iter()
                .flat_map(|file| snapshot.lines_in(file, *start..*start))
                .collect();
        }
        _ => vec![Symbol::Name(name.text().into())],
    };
    let sound = symbols.iter().flat_map(|symbol| lines_writing(snapshot, symbol));
    let is_in_scope = |&id: &LineId| match name {
        Name::Variable(identity, _) => snapshot.identity(snapshot.home(id).0) == identity,
        _ => true,
    };
    let lines = sound.chain(snapshot.errors.keys().chain(snapshot.doubts.keys()).copied()).filter(is_in_scope);
    lines.sorted_by_key(|&id| snapshot.corpus.position(id)).dedup().collect()
}

pub fn first_mention(snapshot: &Snapshot, name: &Name) -> Option<LineId> {
    let mut parser = Parser::default();
    lines_with(snapshot, name).into_iter().find(|&id| {
        let identity = snapshot.identity(snapshot.home(id).0);
        !Mentions::new(snapshot, &mut parser, &snapshot.source(id).1).of(name, identity).is_empty()
    })
}

pub fn abbreviates(snapshot: &Snapshot, file: FileId, name: &Name) -> bool {
    matches!(name, Name::Type(name) if snapshot.lowering.scopes[file.0].abbreviations.contains_key(name))
}
