//! A table of spans.

use std::ops::{Index, IndexMut};

/// Something for each span of a sentence, by (start, end).
pub struct Triangle<T>(Vec<T>);

impl<T: Clone> Triangle<T> {
    pub fn new(words: usize, value: T) -> Self {
        Self(vec![value; words * (words + 1) / 2])
    }
}

impl<T> Index<(usize, usize)> for Triangle<T> {
    type Output = T;

    fn index(&self, (start, end): (usize, usize)) -> &T {
        &self.0[end * (end - 1) / 2 + start]
    }
}

impl<T> IndexMut<(usize, usize)> for Triangle<T> {
    fn index_mut(&mut self, (start, end): (usize, usize)) -> &mut T {
        &mut self.0[end * (end - 1) / 2 + start]
    }
}
