//! Cuts a derivation that is too large for a page into pieces. Scaled down to fit, it could not be read.

use itertools::Itertools;

use super::{Cell, Picture};

/// How much room something takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    pub width: f32,
    pub height: f32,
}

impl Picture {
    /// The pieces, which are numbered from 1 and end with the root's. Each is like a word in a later one, under its
    /// number. `measure` gives the size of a cell without its daughters, and is given the caption of a word.
    pub(super) fn pieces(&self, page: Size, measure: impl Fn(Option<&str>, &Cell) -> Size) -> Vec<Self> {
        let roots = self.roots(page, measure);
        let piece = |(index, &root): (usize, &usize)| {
            let mut piece = Self { is_right_to_left: self.is_right_to_left, ..Self::default() };
            self.copy(root, &roots[..index], &mut piece);
            piece
        };
        roots.iter().enumerate().map(piece).collect()
    }

    /// From the words down, cuts off the larger daughter of any cell that would not fit with it.
    fn roots(&self, page: Size, measure: impl Fn(Option<&str>, &Cell) -> Size) -> Vec<usize> {
        let (mut roots, mut sizes) = (vec![self.cells.len() - 1], Vec::<Size>::new());
        for cell in &self.cells {
            let own = measure(self.caption(cell), cell);
            let mut whole: Vec<usize> =
                cell.daughters.iter().copied().filter(|&it| self.cells[it].rule.is_some()).collect();
            loop {
                let daughters = || cell.daughters.iter().map(|&daughter| sizes[daughter]);
                let width = daughters().map(|size| size.width).sum::<f32>();
                let height = daughters().map(|size| size.height).fold(0.0, f32::max) + own.height;
                let extent =
                    |daughter: usize| if width > page.width { sizes[daughter].width } else { sizes[daughter].height };
                whole.sort_by(|&a, &b| extent(a).total_cmp(&extent(b)));
                let Some(largest) = whole.pop().filter(|_| width > page.width || height > page.height) else {
                    sizes.push(Size { width: width.max(own.width), height });
                    break;
                };
                // Its number is not known yet, but is no longer than this.
                let (caption, stub) = self.stub(largest, self.cells.len());
                sizes[largest] = measure(Some(&caption), &stub);
                roots.push(largest);
            }
        }
        roots.into_iter().sorted().collect()
    }

    fn stub(&self, index: usize, number: usize) -> (String, Cell) {
        let cell = &self.cells[index];
        let words = match &self.captions[cell.words.clone()] {
            [first, _, .., last] => format!("{first} … {last}"),
            words => words.join(" "),
        };
        (format!("({number}) {words}"), Cell { daughters: Vec::new(), rule: None, meaning: None, ..cell.clone() })
    }

    /// Adds a cell and all above it to a piece. The height of a page bounds the recursion.
    fn copy(&self, index: usize, earlier_roots: &[usize], piece: &mut Self) -> usize {
        let (caption, mut cell) = match earlier_roots.binary_search(&index) {
            Ok(earlier) => {
                let (caption, stub) = self.stub(index, earlier + 1);
                (Some(caption), stub)
            }
            Err(_) => (self.caption(&self.cells[index]).map(Into::into), self.cells[index].clone()),
        };
        let start = piece.words.len();
        if let Some(caption) = caption {
            piece.words.push(caption.clone());
            piece.captions.push(caption);
        }
        cell.level = 0;
        for daughter in &mut cell.daughters {
            *daughter = self.copy(*daughter, earlier_roots, piece);
            cell.level = cell.level.max(piece.cells[*daughter].level + 1);
        }
        piece.cells.push(Cell { words: start..piece.words.len(), ..cell });
        piece.cells.len() - 1
    }
}
