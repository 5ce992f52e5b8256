//! How long types are when they are written out.

use crate::grammar::{Type, TypeId, Types};

/// The longest category that is read from CCG's formats or written to AUTO, which have no abbreviations.
pub const MOST_CATEGORY_ATOMS: usize = 1_000;

/// The number of atoms in each type of a table. It stops at `usize::MAX`.
#[derive(Debug, Default)]
pub struct Sizes(Vec<usize>);

impl Sizes {
    pub fn of(types: &Types) -> Self {
        let mut sizes = Self::default();
        sizes.extend_to(types);
        sizes
    }

    /// Measures the types that the table has gained.
    pub fn extend_to(&mut self, types: &Types) {
        for ty in (self.0.len()..types.len()).map(TypeId::from_index) {
            self.0.push(match types[ty] {
                Type::Functor { result, argument, .. } => self[result].saturating_add(self[argument]),
                _ => 1,
            });
        }
    }
}

impl std::ops::Index<TypeId> for Sizes {
    type Output = usize;

    fn index(&self, ty: TypeId) -> &usize {
        &self.0[ty.index()]
    }
}
