//! Sets of the positions between the words of a string.

use std::ops::{BitAnd, BitOrAssign, Sub};

/// A bit for each position, in `N` machine words.
#[derive(Clone, Copy, Debug)]
pub(super) struct Positions<const N: usize>([u64; N]);

impl<const N: usize> Positions<N> {
    pub const NONE: Self = Self([0; N]);
    /// The most words of a string whose positions all have a bit.
    pub const MOST_WORDS: usize = 64 * N - 1;

    pub fn only(position: usize) -> Self {
        let mut positions = Self::NONE;
        positions.0[position / 64] = 1 << (position % 64);
        positions
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().all(|&bits| bits == 0)
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The union of the sets that stand at these positions, and how many those are.
    pub fn gather(self, sets: &[Self]) -> (Self, usize) {
        let (mut union, mut count) = (Self::NONE, 0);
        for (index, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                union |= sets[64 * index + bits.trailing_zeros() as usize];
                bits &= bits - 1;
                count += 1;
            }
        }
        (union, count)
    }
}

impl<const N: usize> BitAnd for Positions<N> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const N: usize> Sub for Positions<N> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & !other.0[index]))
    }
}

impl<const N: usize> BitOrAssign for Positions<N> {
    fn bitor_assign(&mut self, other: Self) {
        self.0 = std::array::from_fn(|index| self.0[index] | other.0[index]);
    }
}
