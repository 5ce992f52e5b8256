//! Seeded random numbers that are the same on every platform.
//!
//! fastrand's `usize`, `choice` and `shuffle` draw other numbers where pointers have 32 bits, so they are not offered.

#[derive(Clone, Debug)]
pub struct Random(fastrand::Rng);

impl Random {
    pub fn with_seed(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// At least 0 and less than 1.
    pub fn fraction(&mut self) -> f64 {
        self.0.f64()
    }

    /// Less than `bound`, which must not be 0.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.u64(..bound as u64) as usize
    }

    pub fn choice<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        if items.is_empty() { None } else { Some(&items[self.below(items.len())]) }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}
