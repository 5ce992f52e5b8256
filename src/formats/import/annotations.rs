//! What a dependency treebank says of its words, in its own terms.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Annotation {
    /// The word's ID, which counts the words that were left out too.
    pub id: u32,
    /// A position in the sample. A root has none, nor has a word whose head was left out.
    pub head: Option<u32>,
    /// Indices of [`Names`]. A relation is without its subtype.
    pub relation: u32,
    pub tag: u32,
}

/// Tags or relations, in the order in which they are first met.
#[derive(Clone, Debug, Default)]
pub struct Names(IndexSet<Box<str>, FxBuildHasher>);

impl Names {
    pub(super) fn index(&mut self, name: &str) -> u32 {
        self.0.get_index_of(name).unwrap_or_else(|| self.0.insert_full(name.into()).0) as u32
    }

    pub fn name(&self, index: u32) -> &str {
        &self.0[index as usize]
    }
}
