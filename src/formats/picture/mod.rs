//! Derivations as pictures: one layout, drawn as text, SVG or LaTeX.

mod direction;
mod grid;
mod latex;
mod pieces;
mod svg;
mod text;

pub(super) use direction::{isolated, isolated_atoms};

use std::ops::Range;

use super::visible;
use crate::grammar::Vocabulary;
use crate::grammar::print::{self, TypePrinter};
use crate::meaning::Meaning;
use crate::parse::{Derivation, Origin};

/// A longer meaning is cut short.
const MEANING_CHARACTERS: usize = 1_000;

/// One type of a derivation, with the rule that gives it unless it is a word's.
#[derive(Clone, Debug)]
struct Cell {
    /// The positions of its words.
    words: Range<usize>,
    /// 0 for a word's type, and otherwise one more than the largest of its daughters'.
    level: usize,
    /// Indices of cells: none for a word, and one for a raised type.
    daughters: Vec<usize>,
    /// Such as `>` or `<B`.
    rule: Option<String>,
    ty: String,
    meaning: Option<Meaning>,
}

/// A derivation laid out as in the literature: the words in a row, and each rule under its daughters.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// As the language writes them.
    words: Vec<String>,
    /// The same for a figure, where a word needs quotes only if it holds a blank.
    captions: Vec<String>,
    /// In post-order.
    cells: Vec<Cell>,
    is_right_to_left: bool,
}

impl Picture {
    /// `printer` writes the types of the derivation's steps.
    pub fn new(derivation: &Derivation, vocabulary: &Vocabulary, printer: &TypePrinter) -> Self {
        let mut picture = Self::default();
        let first = derivation.root().words.start;
        // The cells that have no mother yet.
        let mut orphans: Vec<usize> = Vec::new();
        for step in &derivation.steps {
            let words = step.words.start - first..step.words.end - first;
            let rule = match step.origin {
                Origin::Entry(entry) => {
                    picture.add_word(vocabulary.spelling(entry.word));
                    None
                }
                Origin::Rule(rule) => Some(rule.label()),
            };
            let outside = orphans.partition_point(|&cell| picture.cells[cell].words.start < words.start);
            let daughters = orphans.split_off(outside);
            let level = daughters.iter().map(|&cell| picture.cells[cell].level + 1).max().unwrap_or(0);
            let ty = shown(&printer.brief(step.ty));
            picture.cells.push(Cell {
                words: words.clone(),
                level,
                daughters,
                rule,
                ty,
                meaning: step.meaning.clone(),
            });
            if let Some(raised) = &step.raised {
                let (daughters, rule) = (vec![picture.cells.len() - 1], Some(raised.label()));
                let ty = shown(&printer.brief(raised.ty));
                picture.cells.push(Cell {
                    words,
                    level: level + 1,
                    daughters,
                    rule,
                    ty,
                    meaning: raised.meaning.clone(),
                });
            }
            orphans.push(picture.cells.len() - 1);
        }
        picture.is_right_to_left = direction::is_right_to_left(&picture.captions);
        picture
    }

    fn add_word(&mut self, (text, sense): (&str, Option<&str>)) {
        let written = written_word(text, sense);
        let is_plain = sense.is_none() && !text.contains(|c: char| c.is_whitespace() || is_hidden(c));
        self.captions.push(if is_plain { text.to_owned() } else { written.clone() });
        self.words.push(written);
    }

    /// The word above the cell, if it is a word's.
    fn caption(&self, cell: &Cell) -> Option<&str> {
        cell.rule.is_none().then(|| self.captions[cell.words.start].as_str())
    }

    fn levels(&self) -> usize {
        self.cells.last().map_or(0, |root| root.level + 1)
    }

    fn has_meanings(&self) -> bool {
        self.cells.iter().any(|cell| cell.meaning.is_some())
    }
}

impl Cell {
    /// The meaning as the language writes it, but without braces.
    fn written_meaning(&self) -> Option<String> {
        Some(cut_short(&self.meaning.as_ref()?.to_string()))
    }
}

/// Whether the character would act on the picture instead of showing in it.
fn is_hidden(c: char) -> bool {
    visible::is_unprintable(c) || direction::is_directive(c)
}

pub(super) fn shown(text: &str) -> String {
    visible::escaped(text, |c, _| is_hidden(c)).into_owned()
}

fn cut_short(meaning: &str) -> String {
    match meaning.char_indices().nth(MEANING_CHARACTERS) {
        Some((end, _)) => shown(&meaning[..end]) + "…",
        None => shown(meaning),
    }
}

/// The word as the language writes it, in quotes if it needs an escape to be seen.
fn written_word(text: &str, sense: Option<&str>) -> String {
    let word = if text.contains(is_hidden) { print::quoted(text).into() } else { print::word_text(text) };
    shown(&sense.map_or(word.to_string(), |sense| format!("{word}@{sense}")))
}
