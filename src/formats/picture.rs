//! Derivations as pictures.

use std::fmt::Write;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::grammar::print::{self, TypePrinter};
use crate::grammar::{Derivation, Grammar, Node, Notation, Slash};

/// A derivation wider than this is drawn as an outline.
const WIDEST: usize = 100;
/// An outline stops indenting at this depth.
const DEEPEST: usize = 60;
const GAP: usize = 2;

/// One type of a derivation, with the rule that gives it unless it is a word's.
#[derive(Clone, Debug)]
struct Cell {
    columns: Range<usize>,
    /// 0 for a word's type, and otherwise one more than the larger of its daughters'.
    level: usize,
    rule: Option<Slash>,
    ty: String,
}

/// A derivation laid out as in the literature: the words in a row, and each rule under its daughters.
#[derive(Clone, Debug)]
pub struct Picture {
    words: Vec<String>,
    /// In post-order.
    cells: Vec<Cell>,
}

impl Picture {
    pub fn new(derivation: &Derivation, grammar: &Grammar, notation: Notation) -> Self {
        let printer = TypePrinter::new(grammar.types(), notation);
        let first = derivation.root().words.start;
        let (mut words, mut cells, mut levels) = (Vec::new(), Vec::new(), Vec::new());
        for step in &derivation.steps {
            let (level, rule) = match step.node {
                Node::Apply(slash) => (levels.pop().max(levels.pop()).unwrap_or(0) + 1, Some(slash)),
                _ => (0, None),
            };
            if let Node::Word(word) = step.node {
                words.push(print::word(grammar.vocabulary(), word).into_owned());
            }
            levels.push(level);
            cells.push(Cell {
                columns: step.words.start - first..step.words.end - first,
                level,
                rule,
                ty: printer.brief(step.ty),
            });
        }
        Self { words, cells }
    }

    /// Where each column starts, in character cells, and then where one more would.
    fn column_starts(&self) -> Vec<usize> {
        // A result is part of its functor's type, so only cutting types short can make it the wider.
        let mut widths: Vec<usize> = self.words.iter().map(|word| word.width() + GAP).collect();
        for cell in &self.cells {
            let room: usize = widths[cell.columns.clone()].iter().sum();
            widths[cell.columns.end - 1] += (cell.ty.width() + GAP).saturating_sub(room);
        }
        let ends = widths.iter().scan(0, |end, width| {
            *end += width;
            Some(*end)
        });
        std::iter::once(0).chain(ends).collect()
    }

    /// For a fixed-width font: with rules if that fits a screen, and otherwise as an outline.
    pub fn text(&self) -> String {
        let starts = self.column_starts();
        if starts[self.words.len()] > WIDEST { self.outline() } else { self.ruled(&starts) }
    }

    fn ruled(&self, starts: &[usize]) -> String {
        let depth = self.cells.last().map_or(0, |root| root.level);
        let mut rows = vec![String::new(); 2 * depth + 2];
        let mut place = |row: usize, columns: &Range<usize>, text: &str| {
            let room = starts[columns.end] - starts[columns.start] - GAP;
            let padding = starts[columns.start] + (room - text.width()) / 2 - rows[row].width();
            let _ = write!(rows[row], "{:padding$}{text}", "");
        };
        for cell in &self.cells {
            let length = starts[cell.columns.end] - starts[cell.columns.start] - GAP;
            let above = match cell.rule {
                None => self.words[cell.columns.start].clone(),
                Some(slash) => format!("{}{}", "─".repeat(length - 1), slash.mark()),
            };
            place(2 * cell.level, &cell.columns, &above);
            place(2 * cell.level + 1, &cell.columns, &cell.ty);
        }
        rows.join("\n")
    }

    fn outline(&self) -> String {
        let mut lines = Vec::new();
        let mut pending = vec![(self.cells.len() - 1, String::new(), "", "")];
        while let Some((index, mut indent, branch, below)) = pending.pop() {
            let cell = &self.cells[index];
            let Some(slash) = cell.rule else {
                lines.push(format!("{indent}{branch}{} : {}", self.words[cell.columns.start], cell.ty));
                continue;
            };
            lines.push(format!("{indent}{branch}{} {}", slash.mark(), cell.ty));
            if indent.chars().count() < 2 * DEEPEST {
                indent.push_str(below);
            }
            let left = index - 2 * self.cells[index - 1].columns.len();
            pending.extend([(index - 1, indent.clone(), "└ ", "  "), (left, indent, "├ ", "│ ")]);
        }
        lines.join("\n")
    }
}
