//! A derivation for a fixed-width font.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::direction::{isolated, isolated_atoms};
use super::{GAP, Picture};

/// A derivation wider than this is drawn as an outline.
const WIDEST: usize = 100;
/// An outline stops indenting at this depth.
const DEEPEST: usize = 60;

impl Picture {
    /// With rules if that fits a screen, and otherwise as an outline.
    pub fn text(&self) -> String {
        let starts = self.column_starts();
        if starts[self.words.len()] > WIDEST { self.outline() } else { self.ruled(&starts) }
    }

    fn ruled(&self, starts: &[usize]) -> String {
        let mut rows = vec![String::new(); 2 * self.levels()];
        let mut place = |row: usize, columns: &std::ops::Range<usize>, text: &str| {
            let room = starts[columns.end] - starts[columns.start] - GAP;
            let padding = starts[columns.start] + (room - text.width()) / 2 - rows[row].width();
            let _ = write!(rows[row], "{:padding$}{text}", "");
        };
        for cell in &self.cells {
            let length = starts[cell.columns.end] - starts[cell.columns.start] - GAP;
            let above = match cell.rule {
                None => isolated(&self.words[cell.columns.start]).into_owned(),
                Some(slash) => format!("{}{}", "─".repeat(length - 1), slash.mark()),
            };
            place(2 * cell.level, &cell.columns, &above);
            place(2 * cell.level + 1, &cell.columns, &isolated_atoms(&cell.ty));
        }
        rows.join("\n")
    }

    fn outline(&self) -> String {
        let mut lines = Vec::new();
        let mut pending = vec![(self.cells.len() - 1, String::new(), "", "")];
        while let Some((index, mut indent, branch, below)) = pending.pop() {
            let cell = &self.cells[index];
            let ty = isolated_atoms(&cell.ty);
            let Some(slash) = cell.rule else {
                lines.push(format!("{indent}{branch}{} : {ty}", isolated(&self.words[cell.columns.start])));
                continue;
            };
            lines.push(format!("{indent}{branch}{} {ty}", slash.mark()));
            if indent.chars().count() < 2 * DEEPEST {
                indent.push_str(below);
            }
            let left = index - 2 * self.cells[index - 1].columns.len();
            pending.extend([(index - 1, indent.clone(), "└ ", "  "), (left, indent, "├ ", "│ ")]);
        }
        lines.join("\n")
    }
}
