//! A derivation as an image, in the colour of the text around it and with no background.

use std::fmt::Write;

use itertools::Itertools;

use super::direction::{isolated, isolated_atoms};
use super::{GAP, Picture};
use crate::formats::visible::xml;

const FONT_SIZE: usize = 15;
/// The width of a character of a fixed-width font of that size.
const CHARACTER: usize = 9;
/// The height of a rule and the type under it.
const LEVEL: usize = 30;
const MARGIN: usize = 6;

impl Picture {
    pub fn svg(&self) -> String {
        let starts = self.column_starts();
        let width = 2 * MARGIN + CHARACTER * (starts[self.words.len()] - GAP);
        let height = 2 * MARGIN + LEVEL * self.levels() + FONT_SIZE;
        let mut out = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" fill=\"currentColor\" font-family=\"monospace\" \
             font-size=\"{FONT_SIZE}\" text-anchor=\"middle\" direction=\"ltr\">\n\
             <title>A derivation of: {}</title>\n",
            xml(&self.captions.iter().map(|caption| isolated(caption)).join(" "))
        );
        for cell in &self.cells {
            let left = MARGIN + CHARACTER * starts[cell.columns.start];
            let right = MARGIN + CHARACTER * (starts[cell.columns.end] - GAP);
            let (middle, rule) = ((left + right) / 2, MARGIN + FONT_SIZE + 4 + LEVEL * cell.level);
            let mut text = |x: usize, y: usize, style: &str, text: &str| {
                let _ = writeln!(out, "<text x=\"{x}\" y=\"{y}\"{style}>{}</text>", xml(text));
            };
            match cell.rule {
                None => text(middle, rule - 6, " font-weight=\"bold\"", &isolated(&self.captions[cell.columns.start])),
                Some(slash) => text(right - CHARACTER / 2, rule + 5, "", &slash.mark().to_string()),
            }
            text(middle, rule + FONT_SIZE + 3, "", &isolated_atoms(&cell.ty));
            let end = if cell.rule.is_some() { right - CHARACTER - 2 } else { right };
            let _ = writeln!(out, "<path d=\"M{left} {rule}.5H{end}\" stroke=\"currentColor\"/>");
        }
        out + "</svg>"
    }
}
