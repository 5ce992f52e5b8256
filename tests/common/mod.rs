//! What tests and benchmarks share. None of it calls the library, so it can judge the library.

// Each test file uses only a part.
#![allow(dead_code)]

pub mod checker;
pub mod command;
pub mod corpora;
pub mod model;
pub mod naive;
pub mod slips;
pub mod treebank;

/// Runs a property for each of `count` seeds, times `ABGRAM_EFFORT` if that is set, and names the seed that fails.
pub fn for_seeds(count: u64, mut property: impl FnMut(&mut fastrand::Rng)) {
    let effort = std::env::var("ABGRAM_EFFORT").map_or(1, |effort| effort.parse().expect("the effort is a number"));
    for seed in 0..count * effort {
        let attempt = std::panic::AssertUnwindSafe(|| property(&mut fastrand::Rng::with_seed(seed)));
        assert!(std::panic::catch_unwind(attempt).is_ok(), "the property fails for seed {seed}");
    }
}
