//! What a hover says of a left-out sample. An editor shows the warning beside it, which has the likely
//! slip. This has the unification that fails, and the lines themselves.

use itertools::Itertools;

use super::word::show_lines;
use crate::grammar::print::TypePrinter;
use crate::grammar::{Notation, Phrase, Type, print};
use crate::ide::diagnostics::conflicts::with_reasons;
use crate::ide::features::blocks::Block;
use crate::ide::project::statement::Statement;
use crate::ide::snapshot::Snapshot;
use crate::ide::wording::phrases::excerpt;
use crate::ide::wording::types::lettered;
use crate::learn::{Conflict, Crowding, Mismatch, Why};
use crate::parse::Forest;

pub fn show_left_out(snapshot: &Snapshot, statement: &Statement, phrase: &Phrase) -> Vec<Block> {
    let Some(left_out) =
        snapshot.left_out(statement.id).and_then(|it| with_reasons(snapshot, std::slice::from_ref(it)).pop())
    else {
        return Vec::new();
    };
    let notation = snapshot.notation(statement.file);
    let (reason, types) = match &left_out.why {
        Why::Conflict(conflict) => (word_mismatch(conflict), Some(two_types(snapshot, conflict, phrase, notation))),
        Why::Impossible { crowding: Some(crowding), .. } => {
            ("no two of these types unify:", Some(crowded_types(snapshot, crowding, notation)))
        }
        Why::Impossible { .. } => ("unification fails for every choice of its structure and entries", None),
        Why::Deferred(_) => ("it conflicts with kept lines", None),
        Why::Undecided => ("the search has not settled it", None),
    };
    let mut blocks = vec![Block::sentence(format!("this sample is left out, as {reason}"))];
    blocks.extend(types.map(Block::Code));
    // While a search runs, the reason is from before the last edit.
    let lines = left_out.why.lines().iter().copied().filter(|&line| snapshot.corpus.contains(line)).collect_vec();
    if !lines.is_empty() {
        let word = match &left_out.why {
            Why::Conflict(conflict) => phrase.subphrase(conflict.node).words().next(),
            _ => None,
        };
        blocks.extend(show_lines(snapshot, "it conflicts with:".into(), &lines, word));
    }
    blocks
}

fn two_types(snapshot: &Snapshot, conflict: &Conflict, phrase: &Phrase, notation: Notation) -> String {
    let (printer, forest) = (lettered(&conflict.types, notation), Forest::new(phrase));
    let subject = excerpt(&snapshot.corpus, phrase, forest.words(forest.of_node(conflict.node)));
    let source = if conflict.lines.is_empty() { "here" } else { "by the lines below" };
    let [has, needs] = [conflict.has, conflict.needs].map(|ty| printer.brief(ty));
    let name = |word| print::word(snapshot.corpus.vocabulary(), word);
    let given = conflict.given.iter().map(|&(word, ty)| format!("{} : {}  # here", name(word), printer.brief(ty)));
    given.chain([format!("{subject} : {has}  # {source}"), format!("{subject} : {needs}  # here")]).join("\n")
}

fn crowded_types(snapshot: &Snapshot, Crowding { word, types, demands }: &Crowding, notation: Notation) -> String {
    let (name, printer) = (print::word(snapshot.corpus.vocabulary(), *word), TypePrinter::new(types, notation));
    demands.iter().map(|&demand| format!("{name} : {}", printer.brief(demand))).join("\n")
}

fn word_mismatch(conflict: &Conflict) -> &'static str {
    let (a, b) = match conflict.mismatch {
        Mismatch::Parts(a, b) => (a, b),
        Mismatch::Feature(..) => return "these types differ in a feature:",
        Mismatch::Cycle => return "unifying these types would put one inside itself:",
    };
    match [a, b].map(|part| matches!(conflict.types[part], Type::Functor { .. })) {
        [true, true] => "these types have different slashes:",
        [false, false] => "these types have different constants:",
        _ => "one of these types has a slash where the other has a constant:",
    }
}
