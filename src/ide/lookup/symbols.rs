//! Words and type names, and where they are written.

use itertools::Itertools;

use super::uses::Locator;
use crate::corpus::{Line, LineId};
use crate::grammar::{WordId, normalize, print};
use crate::ide::features::outline::links;
use crate::ide::location::{FileId, Location};
use crate::ide::project::lower::name_of;
use crate::ide::project::statement::Statement;
use crate::ide::snapshot::Snapshot;
use crate::syntax::{Directive, Kind, NodeKind, TextRange, unquote};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// A word, or one sense of it.
    Word(WordId),
    /// A constant or an abbreviation.
    Name(String),
    Variable(FileId, String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Occurrence {
    pub location: Location,
    /// Whether it is the word of an assignment, the name of a `%type`, or the `%goal`.
    pub is_definition: bool,
}

/// Highlights reach this many statements above and below the cursor.
const HIGHLIGHTED: usize = 300;

impl Symbol {
    pub fn of_type(written: &str, file: FileId) -> Self {
        match unquote(written).filter(|_| written.starts_with('"')) {
            Some(name) => Self::Name(normalize(&name).into()),
            None if print::is_variable_name(written) => Self::Variable(file, written.into()),
            None => Self::Name(name_of(written).into()),
        }
    }
}

/// Each symbol that a statement writes, with its range there and whether that defines it.
fn symbols_of<'a>(
    snapshot: &'a Snapshot,
    statement: &'a Statement,
) -> impl Iterator<Item = (Symbol, TextRange, bool)> + 'a {
    let (kind, nodes) = (&statement.tree.kind, &statement.tree.nodes);
    let words = statement.words().filter_map(move |range| {
        let word = snapshot.word_written(&statement.text[range.clone()])?;
        Some((Symbol::Word(word), range, *kind == Kind::Assignment))
    });
    let is_goal = matches!(kind, Kind::Directive(directive) if **directive == Directive::Goal);
    let names = nodes.iter().filter(|node| node.kind == NodeKind::Name).map(move |node| (node.range(), is_goal));
    let names = statement.abbreviation().map(|name| (name, true)).into_iter().chain(names);
    words.chain(
        names.map(|(range, defines)| (Symbol::of_type(&statement.text[range.clone()], statement.file), range, defines)),
    )
}

pub fn symbol_at(snapshot: &Snapshot, file: FileId, offset: usize) -> Option<(Symbol, Location)> {
    let statement = snapshot.statement_at(file, offset)?;
    let symbols = symbols_of(snapshot, &statement).map(|(symbol, range, _)| (symbol, statement.location(range)));
    symbols.filter(|(_, at)| (at.range.start..=at.range.end).contains(&offset)).last()
}

/// Whether a line may write the symbol, as far as can be told without parsing it.
fn may_write(snapshot: &Snapshot, id: LineId, symbol: &Symbol) -> bool {
    match (symbol, &snapshot.corpus[id]) {
        (Symbol::Word(word), line) => line.words().contains(word),
        (_, Line::Assignment(_) | Line::Other) => true,
        (_, line) => line.phrase().is_some_and(|phrase| phrase.annotations().next().is_some()),
    }
}

fn occurrences_in<'a>(
    snapshot: &'a Snapshot,
    symbol: &'a Symbol,
    lines: impl Iterator<Item = LineId> + 'a,
) -> impl Iterator<Item = Occurrence> + 'a {
    let statements = lines.filter(|&id| may_write(snapshot, id, symbol)).filter_map(|id| snapshot.statement(id));
    statements.flat_map(move |statement| {
        let found = symbols_of(snapshot, &statement).filter(|(other, ..)| other == symbol);
        found
            .map(|(_, range, is_definition)| Occurrence { location: statement.location(range), is_definition })
            .collect_vec()
    })
}

/// The lines that may write the symbol, in the order of the text.
pub fn lines_writing<'a>(snapshot: &'a Snapshot, symbol: &'a Symbol) -> impl Iterator<Item = LineId> + 'a {
    let corpus = &snapshot.corpus;
    let lists = match *symbol {
        Symbol::Word(word) => vec![corpus.uses(word), corpus.assignments(), corpus.checks(), corpus.stars()],
        _ => vec![corpus.sequence()],
    };
    let lines = lists.into_iter().kmerge_by(|a: &&LineId, b: &&LineId| corpus.position(**a) < corpus.position(**b));
    lines.copied().filter(|&id| may_write(snapshot, id, symbol))
}

pub fn occurrences<'a>(snapshot: &'a Snapshot, symbol: &'a Symbol) -> impl Iterator<Item = Occurrence> + 'a {
    occurrences_in(snapshot, symbol, lines_writing(snapshot, symbol))
}

pub fn references(snapshot: &Snapshot, file: FileId, offset: usize) -> Vec<Occurrence> {
    symbol_at(snapshot, file, offset).map_or(Vec::new(), |(symbol, _)| occurrences(snapshot, &symbol).collect())
}

/// The references in the same file that are near enough to be on the screen.
pub fn highlights(snapshot: &Snapshot, file: FileId, offset: usize) -> Vec<Occurrence> {
    let (Some((symbol, _)), Some(id)) =
        (symbol_at(snapshot, file, offset), snapshot.lines_in(file, offset..offset).next())
    else {
        return Vec::new();
    };
    let (own, all) = (snapshot.home(id).1, snapshot.files[file.0].document.places().len());
    let near = own.saturating_sub(HIGHLIGHTED)..all.min(own + HIGHLIGHTED + 1);
    occurrences_in(snapshot, &symbol, near.map(|index| snapshot.line(file, index))).collect()
}

/// A word's assignments or first use, a name's directive or first use, or the start of a used file.
pub fn definitions(snapshot: &Snapshot, file: FileId, offset: usize) -> Vec<Location> {
    let Some((symbol, _)) = symbol_at(snapshot, file, offset) else {
        let used = links(snapshot, file).into_iter().filter(|(range, _)| range.contains(&offset));
        return used.map(|(_, file)| Location { file, range: 0..0 }).collect();
    };
    let lines = match symbol {
        Symbol::Word(word) => snapshot.corpus.assigned(word).iter().map(|&(_, line)| line).dedup().collect_vec(),
        _ => snapshot.directives().map(|written| snapshot.line(written.file, written.statement)).collect_vec(),
    };
    let defining = occurrences_in(snapshot, &symbol, lines.into_iter()).filter(|found| found.is_definition);
    let defining = defining.map(|found| found.location).collect_vec();
    match symbol {
        _ if !defining.is_empty() => defining,
        Symbol::Word(word) => match Locator::new(snapshot).origin(word) {
            Some(origin) => vec![origin],
            // In a check, a plain word stands for its senses.
            None => snapshot
                .corpus
                .vocabulary()
                .senses(word)
                .iter()
                .filter_map(|&sense| Locator::new(snapshot).origin(sense))
                .collect(),
        },
        _ => occurrences(snapshot, &symbol).take(1).map(|found| found.location).collect(),
    }
}
