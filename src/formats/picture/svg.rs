//! A derivation as an image, in the colour of the text around it and with no background.

use std::fmt::Write;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::Picture;
use super::direction::{isolated, isolated_atoms};
use super::grid::{GAP, Grid, least_width};
use super::pieces::Size;
use crate::formats::visible::xml;

const FONT_SIZE: usize = 15;
/// The width of a character of a fixed-width font of that size.
const CHARACTER: usize = 9;
/// The height of a rule and the type under it.
const LEVEL: usize = 30;
/// The height that meanings add to a level.
const MEANING: usize = 18;
const MARGIN: usize = 6;
/// A printed page, in characters and levels.
const PAGE: Size = Size { width: 96.0, height: 16.0 };

impl Picture {
    /// Pictures that each fit a page, of which the last has the root.
    pub(in crate::formats) fn svg_pieces(&self) -> Vec<Self> {
        self.pieces(PAGE, |caption, cell| {
            let width = least_width(cell).max(caption.map_or(0, |caption| caption.width() + GAP));
            Size { width: width as f32, height: 1.0 }
        })
    }

    /// In pixels.
    pub fn svg_width(&self) -> usize {
        2 * MARGIN + CHARACTER * Grid::new(self).width()
    }

    /// Each word has its position in the phrase as `data-word`.
    pub fn svg(&self) -> String {
        let grid = Grid::new(self);
        let level = LEVEL + if self.has_meanings() { MEANING } else { 0 };
        let width = self.svg_width();
        let height = 2 * MARGIN + level * self.levels() + FONT_SIZE;
        let mut out = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" fill=\"currentColor\" font-family=\"monospace\" \
             font-size=\"{FONT_SIZE}\" text-anchor=\"middle\" direction=\"ltr\">\n\
             <title>A derivation of: {}</title>\n",
            xml(&self.captions.iter().map(|caption| isolated(caption)).join(" "))
        );
        for cell in &self.cells {
            let room = grid.room(&cell.words);
            let (mut left, mut right) = (MARGIN + CHARACTER * room.start, MARGIN + CHARACTER * room.end);
            let (middle, line) = ((left + right) / 2, MARGIN + FONT_SIZE + 4 + level * cell.level);
            let mut text = |x: usize, y: usize, style: &str, text: &str| {
                let _ = writeln!(out, "<text x=\"{x}\" y=\"{y}\"{style}>{}</text>", xml(text));
            };
            match &cell.rule {
                None => {
                    let style = format!(" font-weight=\"bold\" data-word=\"{}\"", cell.words.start);
                    text(middle, line - 6, &style, &isolated(&self.captions[cell.words.start]));
                }
                Some(rule) if self.is_right_to_left => {
                    text(left + CHARACTER * rule.len() / 2, line + 5, "", rule);
                    left += CHARACTER * rule.len() + 2;
                }
                Some(rule) => {
                    text(right - CHARACTER * rule.len() / 2, line + 5, "", rule);
                    right -= CHARACTER * rule.len() + 2;
                }
            }
            text(middle, line + FONT_SIZE + 3, "", &isolated_atoms(&cell.ty));
            if let Some(meaning) = cell.written_meaning() {
                text(middle, line + FONT_SIZE + 3 + MEANING, " font-style=\"italic\"", &isolated_atoms(&meaning));
            }
            let _ = writeln!(out, "<path d=\"M{left} {line}.5H{right}\" stroke=\"currentColor\"/>");
        }
        out + "</svg>"
    }
}
