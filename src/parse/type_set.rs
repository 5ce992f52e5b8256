//! Sets of the types of one table.

use crate::grammar::TypeId;

/// A bit for each type, up to the last that it holds.
#[derive(Clone, Debug, Default)]
pub(super) struct TypeSet(Vec<u64>);

impl TypeSet {
    pub fn contains(&self, ty: TypeId) -> bool {
        self.0.get(ty.index() / 64).is_some_and(|bits| bits & 1 << (ty.index() % 64) != 0)
    }

    /// In the order of their ids.
    pub fn to_vec(&self) -> Vec<TypeId> {
        let mut types = Vec::new();
        for (index, mut bits) in self.0.iter().copied().enumerate() {
            while bits != 0 {
                types.push(TypeId::from_index(64 * index + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
        types
    }
}

impl Extend<TypeId> for TypeSet {
    fn extend<I: IntoIterator<Item = TypeId>>(&mut self, types: I) {
        for ty in types {
            if ty.index() / 64 >= self.0.len() {
                self.0.resize(ty.index() / 64 + 1, 0);
            }
            self.0[ty.index() / 64] |= 1 << (ty.index() % 64);
        }
    }
}

impl FromIterator<TypeId> for TypeSet {
    fn from_iter<I: IntoIterator<Item = TypeId>>(types: I) -> Self {
        let mut set = Self::default();
        set.extend(types);
        set
    }
}
