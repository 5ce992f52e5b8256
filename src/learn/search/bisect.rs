//! Finds whether one category is really two, from who supplies it to whom, or from which words stand where.
//!
//! The category's uses are links between ports. If the links fall into two groups that share few
//! ports, the groups are categories of their own, and the shared ports are ambiguous words.

use crate::budget::{Budget, Exhausted};
use crate::learn::tuning::{BELIEF_ROUNDS, LEAST_GAIN, LEAST_SHARE, MIXING};
use crate::random::Random;

/// All the links between two ports.
#[derive(Clone, Copy, Debug)]
pub struct Bundle {
    pub ports: [u32; 2],
    pub count: u32,
    /// Whether the text says that these links have the category that they have.
    pub is_pinned: bool,
}

/// Scratch tables by port: the links of each group.
pub struct Bisector {
    counts: Vec<[f32; 2]>,
}

impl Bisector {
    pub fn new(ports: usize) -> Self {
        Self { counts: vec![[0.0; 2]; ports] }
    }

    /// For each bundle, whether it leaves the category; or `None` if the category is one.
    pub fn bisect(
        &mut self,
        bundles: &[Bundle],
        rng: &mut Random,
        budget: &mut Budget,
    ) -> Result<Option<Vec<bool>>, Exhausted> {
        if bundles.iter().map(|bundle| f64::from(bundle.count)).sum::<f64>() < LEAST_GAIN {
            return Ok(None);
        }
        let leaves = self.propagate_beliefs(bundles, rng, budget)?;
        budget.charge(3 * bundles.len() as u64)?;
        let (gain, entropy) = self.evidence(bundles, &leaves);
        Ok((gain > LEAST_GAIN && gain > LEAST_SHARE * entropy).then_some(leaves))
    }

    /// Each link leans to the group that the other links of its two ports are in. From an almost even
    /// start, the strongest division of the graph grows fastest.
    fn propagate_beliefs(
        &mut self,
        bundles: &[Bundle],
        rng: &mut Random,
        budget: &mut Budget,
    ) -> Result<Vec<bool>, Exhausted> {
        let mut beliefs: Vec<f32> = bundles.iter().map(|_| 0.5 + 0.02 * (rng.fraction() as f32 - 0.5)).collect();
        let mut totals = [1.0f64; 2];
        self.clear(bundles);
        let shift = |counts: &mut [[f32; 2]], totals: &mut [f64; 2], bundle: &Bundle, by: [f32; 2]| {
            for side in 0..2 {
                let links = by[side] * bundle.count as f32;
                for &port in &bundle.ports {
                    counts[port as usize][side] += links;
                }
                totals[side] += f64::from(links);
            }
        };
        for (bundle, &belief) in bundles.iter().zip(&beliefs) {
            shift(&mut self.counts, &mut totals, bundle, [1.0 - belief, belief]);
        }
        for round in 0..BELIEF_ROUNDS {
            let mut movement = 0.0;
            for (bundle, belief) in bundles.iter().zip(&mut beliefs) {
                let share = (totals[1] / (totals[0] + totals[1])) as f32;
                let (shares, own) = ([1.0 - share, share], [1.0 - *belief, *belief]);
                let pull = |port: u32, side: usize| {
                    (self.counts[port as usize][side] - own[side]).max(0.0) + MIXING * shares[side]
                };
                let [stay, leave] =
                    [0, 1].map(|side| pull(bundle.ports[0], side) * pull(bundle.ports[1], side) * shares[1 - side]);
                let change = (leave / (stay + leave)).clamp(1e-6, 1.0 - 1e-6) - *belief;
                shift(&mut self.counts, &mut totals, bundle, [-change, change]);
                *belief += change;
                movement += change.abs();
            }
            budget.charge(bundles.len() as u64)?;
            if round > BELIEF_ROUNDS / 2 && movement < 0.002 * bundles.len() as f32 {
                break;
            }
        }
        // The side that keeps the category's name is the one that the text pins.
        let pinned = bundles.iter().zip(&beliefs).filter(|(bundle, _)| bundle.is_pinned);
        let is_flipped = pinned.map(|(bundle, belief)| (belief - 0.5) * bundle.count as f32).sum::<f32>() > 0.0;
        let leaves = |(bundle, belief): (&Bundle, f32)| !bundle.is_pinned && (belief > 0.5) != is_flipped;
        Ok(bundles.iter().zip(beliefs).map(leaves).collect())
    }

    /// The log of the Bayes factor for two groups against one, and the entropy of the division.
    fn evidence(&mut self, bundles: &[Bundle], leaves: &[bool]) -> (f64, f64) {
        let mut totals = [0.0; 2];
        for (bundle, &leaves) in bundles.iter().zip(leaves) {
            totals[usize::from(leaves)] += f64::from(bundle.count);
        }
        if totals.contains(&0.0) {
            return (0.0, 0.0);
        }
        let shares = totals.map(|total| total / (totals[0] + totals[1]));
        let entropy = -(totals[0] * libm::log(shares[0]) + totals[1] * libm::log(shares[1]));
        let (mixing, mut gain) = (f64::from(MIXING), entropy);
        self.clear(bundles);
        for (bundle, &leaves) in bundles.iter().zip(leaves) {
            for port in bundle.ports {
                let (counts, side) = (&mut self.counts[port as usize], usize::from(leaves));
                let (same, all, count) = (
                    f64::from(counts[side]) + mixing * shares[side],
                    f64::from(counts[0] + counts[1]) + mixing,
                    f64::from(bundle.count),
                );
                gain += match bundle.count {
                    1 => libm::log(same / all),
                    _ => {
                        libm::lgamma(same + count) - libm::lgamma(same) - libm::lgamma(all + count) + libm::lgamma(all)
                    }
                };
                counts[side] += bundle.count as f32;
            }
        }
        (gain, entropy)
    }

    fn clear(&mut self, bundles: &[Bundle]) {
        for port in bundles.iter().flat_map(|bundle| bundle.ports) {
            self.counts[port as usize] = [0.0; 2];
        }
    }
}
