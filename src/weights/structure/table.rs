//! Hashed features with a weight for each label.

use super::row::{Row, add, product, scaled, total};
use crate::weights::hash::Key;

/// Keeps the first step of a feature in proportion to its gradient.
const DAMPING: f32 = 1.0;
/// A gradient whose square is below this is not worth the trip to memory.
const NEGLIGIBLE_GRADIENT: f32 = 1e-4;
/// 26 MB. With a quarter of these rows, collisions cost half a phrase in 100.
const MOST_FEATURES: usize = 1 << 18;
const FEWEST_FEATURES: usize = 1 << 10;

#[derive(Clone, Copy)]
pub struct Feature<const N: usize> {
    pub weights: Row<N>,
    /// The sum of its squared gradients so far.
    moved: f32,
}

impl<const N: usize> Feature<N> {
    pub const NEW: Self = Self { weights: [0.0; N], moved: 0.0 };

    /// A step of AdaGrad (Duchi and others 2011), with one rate for the whole row.
    #[inline(always)]
    pub fn learn(&mut self, gradient: &Gradient<N>) {
        self.moved += gradient.squared;
        let step = gradient.rate / (self.moved + DAMPING).sqrt();
        add(&mut self.weights, &scaled(&gradient.row, step));
    }
}

pub struct Gradient<const N: usize> {
    row: Row<N>,
    squared: f32,
    rate: f32,
}

impl<const N: usize> Gradient<N> {
    /// The weights are to move along `row` times `rate`. `None` if that is next to nothing.
    #[inline(always)]
    pub fn new(row: Row<N>, rate: f32) -> Option<Self> {
        let squared = total(&product(&row, &row));
        (squared > NEGLIGIBLE_GRADIENT).then_some(Self { row, squared, rate })
    }
}

pub struct Table<const N: usize> {
    features: Vec<Feature<N>>,
    shift: u32,
}

impl<const N: usize> Table<N> {
    pub fn new(features: usize) -> Self {
        let size = features.clamp(FEWEST_FEATURES, MOST_FEATURES).next_power_of_two();
        Self { features: vec![Feature::NEW; size], shift: Key::BITS - size.ilog2() }
    }

    /// Brings rows into the cache. Reads that wait for nothing overlap, which saves about a fifth of the time.
    pub fn fetch<'a>(&self, keys: impl IntoIterator<Item = &'a Key>) {
        let mut bits = 0;
        for key in keys {
            let feature = &self.features[(key >> self.shift) as usize];
            bits ^= feature.weights[0].to_bits() ^ feature.weights[N / 2].to_bits() ^ feature.moved.to_bits();
        }
        std::hint::black_box(bits);
    }

    #[inline(always)]
    pub fn scores(&self, keys: &[Key]) -> Row<N> {
        let mut scores = [0.0; N];
        for key in keys {
            add(&mut scores, &self.features[(key >> self.shift) as usize].weights);
        }
        scores
    }

    #[inline(always)]
    pub fn learn(&mut self, keys: &[Key], gradient: &Gradient<N>) {
        for key in keys {
            self.features[(key >> self.shift) as usize].learn(gradient);
        }
    }
}
