//! A log-linear choice among options and labels, over hashed features, learned by AdaGrad.

use crate::weights::hash::{Key, draw};

const RATE: f32 = 0.1;
/// What each weight's squared gradients start from, so that a first small error makes a small step.
const DAMPING: f32 = 0.01;
/// The table has so many places for each label of each lesson, up to a limit.
const PLACES_PER_LABEL: usize = 64;
const MOST_PLACES: usize = 1 << 21;
/// A chance that is off by less than this teaches too little to be worth the time.
const NEGLIGIBLE: f32 = 1e-3;

pub struct Softmax {
    labels: usize,
    places: usize,
    /// A feature's weights for the labels follow its place. Those of different features may overlap.
    weights: Vec<f32>,
    /// The sum of each weight's squared gradients.
    squares: Vec<f32>,
}

impl Softmax {
    pub fn new(labels: usize, lessons: usize) -> Self {
        let places = lessons.saturating_mul(PLACES_PER_LABEL * labels).clamp(1, MOST_PLACES);
        Self { labels, places, weights: vec![0.0; places + labels], squares: vec![DAMPING; places + labels] }
    }

    /// The chance of each label of the first option, then of each of the second, and so on.
    pub fn chances<const N: usize>(&self, options: &[[Key; N]]) -> Vec<f32> {
        let mut chances = vec![0.0; options.len() * self.labels];
        for (features, sums) in options.iter().zip(chances.chunks_mut(self.labels)) {
            for &feature in features {
                for (sum, weight) in sums.iter_mut().zip(&self.weights[draw(feature, self.places)..]) {
                    *sum += weight;
                }
            }
        }
        let greatest = chances.iter().copied().fold(f32::MIN, f32::max);
        for chance in &mut chances {
            *chance = libm::expf(*chance - greatest);
        }
        let total: f32 = chances.iter().sum();
        for chance in &mut chances {
            *chance /= total;
        }
        chances
    }

    /// `right` is an index of [`Softmax::chances`].
    pub fn learn<const N: usize>(&mut self, options: &[[Key; N]], right: usize) {
        for (index, chance) in self.chances(options).into_iter().enumerate() {
            let error = f32::from(index == right) - chance;
            if error.abs() < NEGLIGIBLE {
                continue;
            }
            let (option, label) = (index / self.labels, index % self.labels);
            for &feature in &options[option] {
                let place = draw(feature, self.places) + label;
                self.squares[place] += error * error;
                self.weights[place] += RATE * error / self.squares[place].sqrt();
            }
        }
    }
}
