//! The columns of a picture in a fixed-width font.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::{Cell, Picture};

/// Character cells between two columns.
pub(super) const GAP: usize = 2;

/// The room that a cell needs, with the gap after it.
pub(super) fn least_width(cell: &Cell) -> usize {
    let rule = cell.rule.as_ref().map_or(0, |rule| rule.len() + 1);
    let meaning = cell.written_meaning().map_or(0, |meaning| meaning.width());
    cell.ty.width().max(rule).max(meaning) + GAP
}

/// It counts in character cells.
pub(super) struct Grid {
    /// Where each column starts, in the order of reading, and then where one more would.
    starts: Vec<usize>,
    is_right_to_left: bool,
}

impl Grid {
    pub(super) fn new(picture: &Picture) -> Self {
        let mut widths: Vec<usize> = picture.words.iter().map(|word| word.width() + GAP).collect();
        for cell in &picture.cells {
            let columns = &mut widths[cell.words.clone()];
            let lacking = least_width(cell).saturating_sub(columns.iter().sum());
            let count = columns.len();
            for (index, width) in columns.iter_mut().enumerate() {
                *width += (lacking + index) / count;
            }
        }
        let mut starts = vec![0];
        for width in widths {
            starts.push(starts[starts.len() - 1] + width);
        }
        Self { starts, is_right_to_left: picture.is_right_to_left }
    }

    pub(super) fn width(&self) -> usize {
        self.starts[self.starts.len() - 1] - GAP
    }

    /// The room under these words, counted from the left.
    pub(super) fn room(&self, words: &Range<usize>) -> Range<usize> {
        let (start, end) = (self.starts[words.start], self.starts[words.end] - GAP);
        if self.is_right_to_left { self.width() - end..self.width() - start } else { start..end }
    }
}
