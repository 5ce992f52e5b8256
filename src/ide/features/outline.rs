//! The shape of a file: what it introduces, what folds, what can be selected, and what it uses.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::tokens::{TokenKind, kind_of};
use crate::grammar::{WordId, normalize, print};
use crate::ide::location::{FileId, Location};
use crate::ide::lookup::uses::Locator;
use crate::ide::project::loading::Written;
use crate::ide::snapshot::Snapshot;
use crate::syntax::{Directive, NodeKind, TextRange};

/// A word or an abbreviation, where it is introduced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    pub name: String,
    pub types: String,
    pub kind: TokenKind,
    pub location: Location,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fold {
    pub lines: Range<usize>,
    pub is_comment: bool,
}

/// The most words in an outline, which editors ask for after each edit, and in the answer to a query.
const OUTLINED: usize = 1_000;
const FOUND: usize = 200;
/// Editors fold no more ranges than this.
const FOLDS: usize = 5_000;

/// The file's abbreviations, and each word where the file first assigns or uses it.
pub fn outline(snapshot: &Snapshot, file: FileId) -> Vec<Heading> {
    let (mut seen, mut locator) = (FxHashSet::default(), Locator::new(snapshot));
    let lines = snapshot.lines_in(file, 0..snapshot.text(file).len_bytes());
    let words = lines.flat_map(|id| snapshot.corpus[id].words().map(move |word| (id, word)));
    let firsts = words.filter(|&(_, word)| seen.insert(word)).take(OUTLINED);
    let words = firsts.filter_map(|(id, word)| Some(heading(snapshot, word, locator.first(id, word)?)));
    let abbreviations = abbreviations(snapshot).filter(|heading| heading.location.file == file);
    abbreviations.chain(words).sorted_by_key(|heading| heading.location.range.start).collect()
}

/// The abbreviations and words of all the files that hold `query`: an exact match, then the commonest.
pub fn find_headings(snapshot: &Snapshot, query: &str) -> Vec<Heading> {
    let (query, vocabulary) = (normalize(query).to_lowercase(), snapshot.corpus.vocabulary());
    let matching = vocabulary.ids().filter_map(|word| {
        let (name, uses) = (print::word(vocabulary, word).to_lowercase(), snapshot.corpus.uses(word).len());
        let is_written = uses > 0 || !snapshot.corpus.assigned(word).is_empty();
        (is_written && name.contains(&query)).then(|| (name != query, Reverse(uses), vocabulary.spelling(word), word))
    });
    let mut locator = Locator::new(snapshot);
    let words =
        matching.k_smallest(FOUND).filter_map(|(.., word)| Some(heading(snapshot, word, locator.origin(word)?)));
    abbreviations(snapshot).filter(|heading| heading.name.to_lowercase().contains(&query)).chain(words).collect()
}

fn heading(snapshot: &Snapshot, word: WordId, location: Location) -> Heading {
    let (entries, printer) = (snapshot.grammar().entries(word), snapshot.printer(location.file));
    let more = (entries.len() > 3).then(|| "…".to_owned());
    let types = entries.iter().take(3).map(|&ty| printer.brief(ty)).chain(more).join(", ");
    Heading {
        name: print::word(snapshot.corpus.vocabulary(), word).into(),
        types,
        kind: kind_of(snapshot, word),
        location,
    }
}

fn abbreviations(snapshot: &Snapshot) -> impl Iterator<Item = Heading> {
    snapshot.directives().filter_map(|written| {
        let statement = snapshot.statement(snapshot.line(written.file, written.statement))?;
        let (name, ty) = (statement.abbreviation()?, statement.tree.nodes.last()?.range());
        let [text, types] = [name.clone(), ty].map(|range| statement.text[range].to_owned());
        Some(Heading { name: text, types, kind: TokenKind::Abbreviation, location: statement.location(name) })
    })
}

/// The quoted path of each `%use` of a file that could be read, with that file.
pub fn links(snapshot: &Snapshot, file: FileId) -> Vec<(TextRange, FileId)> {
    let link = |written: Written| {
        let Directive::Use { path, range } = written.directive else { return None };
        let wanted = snapshot.path(file).parent()?.join(path);
        let identity = snapshot.requests.iter().find(|(path, _)| *path == wanted)?.1.as_ref().ok()?;
        let start = snapshot.files[file.0].document.start(written.statement);
        Some((start + range.start..start + range.end, snapshot.file(identity)?))
    };
    snapshot.directives().filter(|written| written.file == file).filter_map(link).collect()
}

/// Statements of several lines, blocks of comments, and sections: each from a comment that starts
/// the file or follows a blank line, to the last statement before the next.
pub fn folds(snapshot: &Snapshot, file: FileId) -> Vec<Fold> {
    let text = snapshot.text(file);
    let is_comment = |line: usize| text.line(line).chars().any(|c| c == '#');
    let (mut folds, mut section, mut end) = (Vec::new(), None, 0);
    let mut fold = |lines: Range<usize>, is_comment| {
        if lines.len() > 1 {
            folds.push(Fold { lines, is_comment });
        }
        folds.len()
    };
    let statements = snapshot.files[file.0].document.places().iter().map(|place| place.lines());
    for lines in statements.chain(std::iter::once(text.len_lines()..text.len_lines())) {
        for (_, block) in (end..lines.start).chunk_by(|&line| is_comment(line)).into_iter().filter(|(is, _)| *is) {
            let Some((first, last)) = block.minmax().into_option() else { continue };
            fold(first..last + 1, true);
            if first == 0 || first > end {
                section.replace(last).inspect(|&start| _ = fold(start..end, false));
            }
        }
        end = if lines.is_empty() { end } else { lines.end };
        if fold(lines, false) >= FOLDS {
            break;
        }
    }
    section.inspect(|&start| _ = fold(start..end, false));
    folds.sort_by_key(|fold| (fold.lines.start, Reverse(fold.lines.end)));
    folds
}

/// The ranges around an offset, from a word or name outwards, bracket by bracket, to the statement.
pub fn selections(snapshot: &Snapshot, file: FileId, offset: usize) -> Vec<TextRange> {
    let Some(statement) = snapshot.statement_at(file, offset) else { return Vec::new() };
    let nodes = statement.tree.nodes.iter().filter(|node| !matches!(node.kind, NodeKind::Slash(_)));
    let ranges = nodes.map(|node| node.range()).chain([statement.tree.range.clone()]);
    let mut around: Vec<TextRange> = Vec::new();
    for range in ranges.map(|range| statement.location(range).range) {
        let inner = around.last().cloned().unwrap_or(offset..offset);
        if range != inner && range.start <= inner.start && inner.end <= range.end {
            around.push(range);
        }
    }
    around
}
