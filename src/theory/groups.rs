//! A list for each type of a table, all in one allocation.

use crate::grammar::TypeId;

#[derive(Clone, Debug)]
pub(super) struct Groups<T> {
    starts: Vec<u32>,
    members: Vec<T>,
}

impl<T: Copy> Groups<T> {
    /// Each list keeps the order of `pairs`.
    pub fn new(types: usize, pairs: impl IntoIterator<Item = (TypeId, T)>) -> Self {
        let pairs = Vec::from_iter(pairs);
        let mut starts = vec![0; types + 1];
        for (ty, _) in &pairs {
            starts[ty.index()] += 1;
        }
        for index in 0..types {
            starts[index + 1] += starts[index];
        }
        let mut members: Vec<T> = pairs.iter().map(|&(_, member)| member).collect();
        for &(ty, member) in pairs.iter().rev() {
            starts[ty.index()] -= 1;
            members[starts[ty.index()] as usize] = member;
        }
        Self { starts, members }
    }
}

impl<T> std::ops::Index<TypeId> for Groups<T> {
    type Output = [T];

    fn index(&self, ty: TypeId) -> &[T] {
        &self.members[self.starts[ty.index()] as usize..self.starts[ty.index() + 1] as usize]
    }
}
