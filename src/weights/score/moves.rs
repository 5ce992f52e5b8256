//! Whether each word is better where it stands than a few places away.
//!
//! Rare words make a good sentence score low, and common ones a jumble high. Moving them about cancels that out.

use super::contrast::{FURTHEST_MOVE, REACH};

/// The log of the chance that every word stays in its place (Besag's pseudo-likelihood).
///
/// `gain_at` weighs the word at a position, or the end, after no more than [`REACH`] words.
pub fn gain<T: Copy>(words: &[T], gain_at: impl Fn(&[T], usize) -> f64) -> f64 {
    let gains: Vec<f64> = (0..=words.len()).map(|position| gain_at(words, position)).collect();
    let (mut moved, mut odds) = (words.to_vec(), vec![1.0; words.len()]);
    for first in 0..words.len() {
        for last in first + 1..words.len().min(first + FURTHEST_MOVE + 1) {
            let mut odds_of = |rotate: fn(&mut [T], usize)| {
                rotate(&mut moved[first..=last], 1);
                let changed = first..=words.len().min(last + REACH);
                let change: f64 = changed.map(|position| gain_at(&moved, position) - gains[position]).sum();
                moved[first..=last].copy_from_slice(&words[first..=last]);
                libm::exp(change)
            };
            let onward = odds_of(<[T]>::rotate_left);
            odds[first] += onward;
            odds[last] += if last == first + 1 { onward } else { odds_of(<[T]>::rotate_right) };
        }
    }
    -odds.into_iter().map(libm::log).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::weights::hash::{draw, key};
    use crate::weights::tokens::at;

    #[test]
    fn it_is_that_of_weighing_each_moved_string_whole() {
        let gain_at = |words: &[u64], position| draw(key([-3, -2, -1, 0].map(|by| at(words, position, by))), 5) as f64;
        let weight = |words: &[u64]| (0..=words.len()).map(|position| gain_at(words, position)).sum::<f64>().exp();
        let words: Vec<u64> = (1..=9).collect();
        let chance = |from: usize| {
            let places = (0..words.len()).filter(|to| to.abs_diff(from) <= FURTHEST_MOVE);
            let others = places.map(|to| {
                let mut moved = words.clone();
                let word = moved.remove(from);
                moved.insert(to, word);
                weight(&moved)
            });
            weight(&words) / others.sum::<f64>()
        };
        let expected: f64 = (0..words.len()).map(|from| chance(from).ln()).sum();
        assert!((gain(&words, gain_at) - expected).abs() < 1e-9);
    }
}
