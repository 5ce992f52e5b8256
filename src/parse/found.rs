//! The types that have been found for one span.

use crate::grammar::TypeId;

const HINTS: usize = 128;

/// A span gets few types in very many ways, so most are added up as they come, and few are left to be sorted.
pub(super) struct Found<V> {
    /// A type may be listed more than once.
    pub items: Vec<(TypeId, V)>,
    /// Where a type was last listed, by the end of its id.
    hints: [u16; HINTS],
}

impl<V> Default for Found<V> {
    fn default() -> Self {
        Self { items: Vec::new(), hints: [0; HINTS] }
    }
}

impl<V: Copy> Found<V> {
    #[inline]
    pub fn add(&mut self, ty: TypeId, value: V, sum: impl Fn(V, V) -> V) {
        let hint = &mut self.hints[ty.index() % HINTS];
        match self.items.get_mut(usize::from(*hint)) {
            Some((listed, total)) if *listed == ty => *total = sum(*total, value),
            _ => {
                *hint = self.items.len() as u16;
                self.items.push((ty, value));
            }
        }
    }
}
