//! What a hover says of a left-out sample. An editor shows the warning beside it, so this is not that
//! story again, but the types and the lines themselves.

use itertools::Itertools;

use super::statement::Statement;
use super::{Block, Project};
use crate::grammar::print::{self, TypePrinter};
use crate::grammar::{Forest, Notation, Phrase, Type, Types};
use crate::learn::{Conflict, Crowding, Mismatch, Why};

impl Project {
    pub(super) fn show_left_out(&self, statement: &Statement, phrase: &Phrase) -> Vec<Block> {
        let Some(left_out) =
            self.left_out(statement.id).and_then(|it| self.with_reasons(std::slice::from_ref(it)).pop())
        else {
            return Vec::new();
        };
        let notation = self.notation(statement.file);
        let (reason, types) = match &left_out.why {
            Why::Conflict(conflict) => (word_mismatch(conflict), Some(self.two_types(conflict, phrase, notation))),
            Why::Impossible { crowding: Some(crowding), .. } => {
                ("no two of these types unify:", Some(self.crowded_types(crowding, notation)))
            }
            Why::Impossible { .. } => ("unification fails for every choice of its structure and entries", None),
            Why::Deferred(_) => ("it conflicts with kept lines", None),
            Why::Undecided => ("the search has not settled it", None),
        };
        let mut blocks = vec![Block::sentence(format!("this sample is left out, as {reason}"))];
        blocks.extend(types.map(Block::Code));
        // While a search runs, the reason is from before the last edit.
        let lines = left_out.why.lines().iter().copied().filter(|&line| self.corpus.contains(line)).collect_vec();
        if !lines.is_empty() {
            blocks.extend(self.show_lines("it conflicts with:".into(), &lines));
        }
        blocks
    }

    fn two_types(&self, conflict: &Conflict, phrase: &Phrase, notation: Notation) -> String {
        let (printer, forest) = (lettered(&conflict.types, notation), Forest::new(phrase));
        let subject = self.word_stretch(phrase, forest.words(forest.of_node(conflict.node)));
        let source = if conflict.lines.is_empty() { "here" } else { "by the lines below" };
        let [has, needs] = [conflict.has, conflict.needs].map(|ty| printer.brief(ty));
        format!("{subject} : {has}  # {source}\n{subject} : {needs}  # here")
    }

    fn crowded_types(&self, Crowding { word, types, demands }: &Crowding, notation: Notation) -> String {
        let (name, printer) = (print::word(self.corpus.vocabulary(), *word), TypePrinter::new(types, notation));
        demands.iter().map(|&demand| format!("{name} : {}", printer.brief(demand))).join("\n")
    }
}

fn word_mismatch(conflict: &Conflict) -> &'static str {
    let Mismatch::Parts(a, b) = conflict.mismatch else { return "unifying these types would put one inside itself:" };
    match [a, b].map(|part| matches!(conflict.types[part], Type::Functor { .. })) {
        [true, true] => "these types have different slashes:",
        [false, false] => "these types have different constants:",
        _ => "one of these types has a slash where the other has a constant:",
    }
}

/// Writes a conflict's variables as letters, since they are not the grammar's `x1`, `x2`, ….
pub(super) fn lettered(types: &Types, notation: Notation) -> TypePrinter<'_> {
    let letters = (0..).flat_map(|round| {
        ["X", "Y", "Z", "U", "W"].map(|letter| if round == 0 { letter.into() } else { format!("{letter}{round}") })
    });
    let mut printer = TypePrinter::new(types, notation);
    let variables = types.ids().filter(|&ty| matches!(types[ty], Type::Variable(_)));
    variables
        .zip(letters.filter(|letter| types.find_constant(letter).is_none()))
        .for_each(|(ty, letter)| printer.alias(ty, letter));
    printer
}
