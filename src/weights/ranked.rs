//! Counting.

use std::cmp::Reverse;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// The different items with their counts, commonest first. Ties go to the first seen, so ids do not matter.
pub fn ranked<T: Copy + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<(T, u32)> {
    let mut places = FxHashMap::default();
    let mut counts: Vec<(T, u32)> = Vec::new();
    for item in items {
        let place = *places.entry(item).or_insert(counts.len());
        if place == counts.len() {
            counts.push((item, 0));
        }
        counts[place].1 += 1;
    }
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}
