//! The order in which a learner reads its lessons.

use super::hash::{Key, draw, key};

/// More passes over a small corpus only learn it by heart.
const MOST_PASSES: Key = 4;

/// Indices of lessons, shuffled anew for each pass, until their sizes add up to the budget.
///
/// So a small corpus is read several times, and a huge one takes no longer than a large one.
pub fn schedule(sizes: &[usize], budget: usize) -> Vec<usize> {
    let mut spent = 0;
    let affordable = |&index: &usize| {
        spent += sizes[index];
        spent <= budget
    };
    (0..MOST_PASSES).flat_map(|pass| shuffled(sizes.len(), pass)).take_while(affordable).collect()
}

fn shuffled(count: usize, seed: Key) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    for last in 1..count {
        order.swap(last, draw(key([seed, last as Key]), last + 1));
    }
    order
}
