//! Derivations as pictures: one layout, drawn as text, SVG or LaTeX.

mod direction;
mod latex;
mod svg;
mod text;

pub(super) use latex::escaped as escape_latex;

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::visible;
use crate::grammar::print::{self, TypePrinter};
use crate::grammar::{Grammar, Node, Notation, Slash};
use crate::parse::{Derivation, Origin};

/// Character cells between two columns.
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
    /// As the language writes them.
    words: Vec<String>,
    /// The same for a figure, where a word needs quotes only if it holds a blank.
    captions: Vec<String>,
    /// In post-order.
    cells: Vec<Cell>,
}

impl Picture {
    pub fn new(derivation: &Derivation, grammar: &Grammar, notation: Notation) -> Self {
        let printer = TypePrinter::new(&derivation.types, notation);
        let first = derivation.root().words.start;
        let (mut words, mut captions, mut cells, mut levels) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for step in &derivation.steps {
            let (level, rule) = match step.origin {
                Origin::Rule(rule) => (levels.pop().max(levels.pop()).unwrap_or(0) + 1, Some(rule.slash())),
                _ => (0, None),
            };
            if let Node::Word(word) = step.node() {
                let (text, sense) = grammar.vocabulary().spelling(word);
                let written = written_word(text, sense);
                let is_plain = sense.is_none() && !text.contains(|c: char| c.is_whitespace() || is_hidden(c));
                captions.push(if is_plain { text.to_owned() } else { written.clone() });
                words.push(written);
            }
            levels.push(level);
            cells.push(Cell {
                columns: step.words.start - first..step.words.end - first,
                level,
                rule,
                ty: shown(&printer.brief(step.ty)),
            });
        }
        Self { words, captions, cells }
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

    fn levels(&self) -> usize {
        self.cells.last().map_or(0, |root| root.level + 1)
    }
}

/// Whether the character would act on the picture instead of showing in it.
fn is_hidden(c: char) -> bool {
    visible::is_unprintable(c) || direction::is_directive(c)
}

fn shown(text: &str) -> String {
    visible::escaped(text, |c, _| is_hidden(c)).into_owned()
}

/// The word as the language writes it, in quotes if it needs an escape to be seen.
fn written_word(text: &str, sense: Option<&str>) -> String {
    let word = if text.contains(is_hidden) { print::quoted(text).into() } else { print::word_text(text) };
    shown(&sense.map_or(word.to_string(), |sense| format!("{word}@{sense}")))
}
