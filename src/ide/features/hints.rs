//! Types shown in the text.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::corpus::{Line, LineId};
use crate::grammar::print::TypePrinter;
use crate::grammar::{Node, TypeId, Types, WordId};
use crate::ide::features::hover::written_type::answers;
use crate::ide::location::FileId;
use crate::ide::project::statement::Statement;
use crate::ide::snapshot::Snapshot;
use crate::ide::weighing::likeliest;
use crate::parse::Derivation;
use crate::syntax::{NodeKind, TextRange};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub offset: usize,
    /// `⌊type⌋` after a word, or `= type` after a line that leaves one open. Neither could be the file's own text.
    pub label: String,
}

/// A word's type is not shown again within this many statements of its last use.
const MEMORY: usize = 15;
/// The most statements of one request that get hints. Some editors ask for the whole file at each keystroke.
const STATEMENTS: usize = 2_000;
/// A longer string is not parsed for its hints.
const STRING_WORDS: usize = 60;
const ATOMS: usize = 12;

/// The hints within these bytes of a file, in order.
pub fn hints(snapshot: &Snapshot, file: FileId, range: TextRange) -> Vec<Hint> {
    let lines = snapshot.lines_in(file, range.clone()).take(STATEMENTS).collect_vec();
    let Some(&first) = lines.first() else { return Vec::new() };
    let (start, index) = (snapshot.corpus.position(first), snapshot.home(first).1);
    let (printer, mut last_seen, mut hints) = (snapshot.printer(file), FxHashMap::default(), Vec::new());
    for position in start - index.min(MEMORY)..start + lines.len() {
        let id = snapshot.corpus.sequence()[position];
        let mut is_new = |entry| last_seen.insert(entry, position).is_none_or(|last| last + MEMORY < position);
        let types =
            leaf_types(snapshot, id).into_iter().map(|(word, ty)| is_new((word, ty)).then_some(ty)).collect_vec();
        let Some(statement) = (position >= start).then(|| snapshot.statement(id)).flatten() else { continue };
        if let Some(phrase) = snapshot.corpus[id].phrase() {
            // A word that is annotated with its whole type needs no hint.
            let is_written = |at: usize| matches!(phrase.nodes().get(at + 1), Some(&Node::Annotate(ty)) if snapshot.corpus.types().is_ground(ty));
            let words = phrase.nodes().iter().positions(|node| matches!(node, Node::Word(_)));
            let types = types.into_iter().zip(words).map(|(ty, at)| ty.filter(|_| !is_written(at)));
            let typed = statement.words().zip(types).filter_map(|(word, ty)| Some((statement.start + word.end, ty?)));
            hints.extend(typed.map(|(offset, ty)| Hint { offset, label: format!("⌊{}⌋", printer.within(ty, ATOMS)) }));
        }
        let found = left_open(snapshot, &statement).into_iter().sorted().take(3).join(", ");
        if !found.is_empty() && !statement.text[statement.tree.range.clone()].ends_with(&found) {
            hints.push(Hint { offset: statement.start + statement.tree.range.end, label: format!("= {found}") });
        }
    }
    hints.retain(|hint| (range.start..=range.end).contains(&hint.offset));
    hints
}

/// The entry of each word of a phrase that is generated, or the entries that an assignment's words have.
fn leaf_types(snapshot: &Snapshot, id: LineId) -> Vec<(WordId, TypeId)> {
    let Some(phrase) = snapshot.corpus[id].phrase() else {
        let entries = |word| snapshot.grammar().entries(word).iter().map(move |&ty| (word, ty));
        return snapshot.corpus[id].words().dedup().flat_map(entries).collect();
    };
    let is_short = phrase.is_full() || phrase.words().count() <= STRING_WORDS;
    let derivation = is_short.then(|| likeliest(snapshot, id)).flatten();
    derivation.iter().flat_map(Derivation::entries).map(|entry| (entry.word, entry.ty)).collect()
}

/// What was found for the `_` or the variables of a phrase's own annotation, or of an assignment to one word.
fn left_open(snapshot: &Snapshot, statement: &Statement) -> Vec<String> {
    let written = |table: &Types, types: &[TypeId]| {
        let printer = TypePrinter::new(table, snapshot.notation(statement.file));
        types.iter().map(|&ty| printer.within(ty, ATOMS)).collect()
    };
    let has_blank = statement.tree.nodes.iter().any(|node| node.kind == NodeKind::Underscore);
    match &snapshot.corpus[statement.id] {
        Line::Assignment(entries) if entries.iter().any(|&(_, ty)| !snapshot.corpus.types().is_ground(ty)) => {
            let word = entries.iter().map(|&(word, _)| word).all_equal_value();
            word.map_or(Vec::new(), |word| written(snapshot.grammar().types(), snapshot.grammar().entries(word)))
        }
        line if has_blank && line.phrase().is_some_and(|phrase| !phrase.is_sentence()) => {
            answers(snapshot, statement).map_or(Vec::new(), |(types, table)| written(&table, &types))
        }
        _ => Vec::new(),
    }
}
