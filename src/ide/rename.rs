//! Renaming a word with all its senses, one sense, or a type's name.

use super::prose::code;
use super::symbols::Symbol;
use super::{FileId, Location, Project, Prose};
use crate::grammar::{WordId, normalize, print};
use crate::syntax::{Directive, NodeKind, Parser, Spelling, TextRange, unquote};

type Edits = Vec<(Location, String)>;

impl Project {
    /// What a renaming at this offset would replace: a word without its sense, a sense, or a name.
    pub fn renamed_range(&self, file: FileId, offset: usize) -> Option<TextRange> {
        let (symbol, Location { range, .. }) = self.symbol_at(file, offset)?;
        if !matches!(symbol, Symbol::Word(_)) {
            return Some(range);
        }
        let stem = self.stem_of(&Location { file, range: range.clone() });
        Some(if offset > stem.end { stem.end + 1..range.end } else { stem })
    }

    /// The edits to all the project's files, or why the meaning would not be kept.
    pub fn rename(&self, file: FileId, offset: usize, name: &str) -> Result<Edits, Prose> {
        let (symbol, location) =
            self.symbol_at(file, offset).ok_or("only a word, a sense or a type's name can be renamed")?;
        match (symbol, name.trim()) {
            (_, "") => Err("a name cannot be empty".into()),
            (Symbol::Word(word), name) if offset > self.stem_of(&location).end => self.rename_sense(word, name),
            (Symbol::Word(word), name) => self.rename_word(word, name),
            (symbol, name) => self.rename_type(&symbol, file, name),
        }
    }

    fn stem_of(&self, Location { file, range }: &Location) -> TextRange {
        let written = String::from(self.text(*file).byte_slice(range.clone()));
        range.start..range.end - Spelling::read(&written).sense.map_or(0, |sense| sense.len() + 1)
    }

    fn is_written(&self, symbol: &Symbol) -> bool {
        self.occurrences(symbol).next().is_some()
    }

    /// A word's text with no sense, and with each of its senses.
    fn family(&self, text: &str) -> Vec<Symbol> {
        let vocabulary = self.corpus.vocabulary();
        let plain = vocabulary.get(text, None).into_iter();
        plain.flat_map(|plain| vocabulary.readings(plain)).map(Symbol::Word).collect()
    }

    fn rename_word(&self, word: WordId, name: &str) -> Result<Edits, Prose> {
        let (old, new) = (self.corpus.vocabulary().spelling(word).0, unquote(name).unwrap_or(name.into()));
        if new.is_empty() {
            return Err("a word cannot be empty".into());
        }
        if normalize(&new) != old && self.family(&new).iter().any(|symbol| self.is_written(symbol)) {
            return Err(taken(name, "word"));
        }
        let edit = |location: Location| {
            (Location { range: self.stem_of(&location), ..location }, print::word_text(&new).into())
        };
        Ok(self
            .family(old)
            .iter()
            .flat_map(|symbol| self.occurrences(symbol))
            .map(|found| edit(found.location))
            .collect())
    }

    fn rename_sense(&self, word: WordId, name: &str) -> Result<Edits, Prose> {
        let (vocabulary, name) = (self.corpus.vocabulary(), name.trim_start_matches('@'));
        let probe = format!("word@{name}");
        if !Parser::default().phrase(&probe).is_ok_and(|tree| tree.nodes.len() == 1 && tree.range.end == probe.len()) {
            return Err("a sense is made of letters and digits".into());
        }
        let rival = vocabulary.get(vocabulary.spelling(word).0, Some(name));
        if rival.is_some_and(|rival| rival != word && self.is_written(&Symbol::Word(rival))) {
            return Err(taken(name, "sense of this word"));
        }
        let edit = |at: Location| (Location { range: self.stem_of(&at).end + 1..at.range.end, ..at }, name.to_owned());
        Ok(self.occurrences(&Symbol::Word(word)).map(|found| edit(found.location)).collect())
    }

    fn rename_type(&self, old: &Symbol, file: FileId, name: &str) -> Result<Edits, Prose> {
        let tree = Parser::default().statement(&format!("%type {name} = t"));
        if !tree.is_ok_and(|tree| tree.nodes.len() == 1 && tree.nodes[0].kind == NodeKind::Name) {
            return Err("a type's name starts with a letter, and holds no space, slash or bracket".into());
        }
        let new = Symbol::of_type(name, file);
        let has_goal = self.directives().any(|written| written.directive == Directive::Goal);
        let is_default_goal = |symbol: &Symbol| !has_goal && *symbol == Symbol::Name("t".into());
        match (old, &new) {
            (Symbol::Name(_), Symbol::Variable(..)) => {
                return Err(format!("{} is the name of a variable", code(name)).into());
            }
            // That is how a variable is given a name.
            (Symbol::Variable(..), Symbol::Name(_)) => {}
            _ if *old != new && (self.is_written(&new) || is_default_goal(&new)) => return Err(taken(name, "type")),
            _ => {}
        }
        let goal = is_default_goal(old).then(|| self.set_directive(&format!("%goal {name}"))).into_iter().flatten();
        let goal = goal.map(|edit| (Location { file: self.main_file(), range: edit.range }, edit.text));
        Ok(goal.chain(self.occurrences(old).map(|found| (found.location, name.to_owned()))).collect())
    }
}

fn taken(name: &str, what: &str) -> Prose {
    format!("{} is already a {what}, and the two would become one", code(name)).into()
}
