//! A derivation for a fixed-width font.

use std::fmt::Write;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::direction::{isolated, isolated_atoms};
use super::grid::Grid;
use super::{Cell, Picture};

/// A derivation wider than this is drawn as an outline.
const WIDEST: usize = 98;
/// An outline stops indenting at this depth.
const DEEPEST: usize = 60;

impl Picture {
    /// With rules if that fits a screen, and otherwise as an outline.
    pub fn text(&self) -> String {
        let grid = Grid::new(self);
        if grid.width() > WIDEST {
            self.outline().into_iter().map(|(cell, branches)| branches + &self.outlined(cell)).join("\n")
        } else {
            self.ruled(&grid)
        }
    }

    /// The line of [`Picture::text`] that has the word at this position, and a character cell within the word.
    pub fn place_in_text(&self, word: usize) -> (usize, usize) {
        let grid = Grid::new(self);
        if grid.width() <= WIDEST {
            let room = grid.room(&(word..word + 1));
            return (0, (room.start + room.end - 1) / 2);
        }
        let found =
            self.outline().into_iter().find_position(|(cell, _)| cell.rule.is_none() && cell.words.start == word);
        found.map_or((0, 0), |(line, (_, branches))| (line, branches.width()))
    }

    fn ruled(&self, grid: &Grid) -> String {
        let height = 2 + usize::from(self.has_meanings());
        let mut rows = vec![String::new(); height * self.levels()];
        for cell in self.cells.iter().sorted_by_key(|cell| grid.room(&cell.words).start) {
            let room = grid.room(&cell.words);
            let line = |rule: &str| "─".repeat(room.len() - rule.len());
            let above = match &cell.rule {
                None => isolated(&self.words[cell.words.start]).into_owned(),
                Some(rule) if self.is_right_to_left => rule.clone() + &line(rule),
                Some(rule) => line(rule) + rule,
            };
            let below = [Some(cell.ty.clone()), cell.written_meaning()].into_iter().flatten();
            let texts = [above].into_iter().chain(below.map(|text| isolated_atoms(&text)));
            for (row, text) in rows[height * cell.level..].iter_mut().zip(texts) {
                let padding = (room.start + room.len().saturating_sub(text.width()) / 2).saturating_sub(row.width());
                let _ = write!(row, "{:padding$}{text}", "");
            }
        }
        rows.join("\n")
    }

    /// The cells from the root down, each with the branches that lead to it.
    fn outline(&self) -> Vec<(&Cell, String)> {
        let mut lines = Vec::new();
        let mut pending = vec![(self.cells.len() - 1, String::new(), "", "")];
        while let Some((index, mut indent, branch, below)) = pending.pop() {
            lines.push((&self.cells[index], format!("{indent}{branch}")));
            if indent.chars().count() < 2 * DEEPEST {
                indent.push_str(below);
            }
            for (&daughter, (branch, below)) in
                self.cells[index].daughters.iter().rev().zip([("└ ", "  "), ("├ ", "│ ")])
            {
                pending.push((daughter, indent.clone(), branch, below));
            }
        }
        lines
    }

    fn outlined(&self, cell: &Cell) -> String {
        let origin = cell.rule.clone().unwrap_or_else(|| format!("{} :", isolated(&self.words[cell.words.start])));
        let meaning = cell.written_meaning().map_or(String::new(), |it| format!(" {{{}}}", isolated_atoms(&it)));
        format!("{origin} {}{meaning}", isolated_atoms(&cell.ty))
    }
}
