//! Arithmetic on a number for each label.
//!
//! Sums are written in a fixed order, so they give the same bits with any vector instructions.

use std::array::from_fn;

pub type Row<const N: usize> = [f32; N];

#[inline(always)]
pub fn add<const N: usize>(sum: &mut Row<N>, row: &Row<N>) {
    for label in 0..N {
        sum[label] += row[label];
    }
}

#[inline(always)]
pub fn product<const N: usize>(first: &Row<N>, second: &Row<N>) -> Row<N> {
    from_fn(|label| first[label] * second[label])
}

#[inline(always)]
pub fn scaled<const N: usize>(row: &Row<N>, factor: f32) -> Row<N> {
    from_fn(|label| row[label] * factor)
}

/// Adds in four lanes, which the compiler may not choose to do by itself.
#[inline(always)]
pub fn total<const N: usize>(row: &Row<N>) -> f32 {
    let mut lanes = [0.0; 4];
    for chunk in row.as_chunks::<4>().0 {
        add(&mut lanes, chunk);
    }
    (lanes[0] + lanes[2]) + (lanes[1] + lanes[3])
}

/// Scores are cut off here, so that a product of three exponentials fits an `f32`.
const LARGEST_SCORE: f32 = 25.0;

/// Nearly eˣ, as (1 + x/256)²⁵⁶. It is many times faster than a library call, and the weights adapt to its error.
#[inline(always)]
pub fn exponentials<const N: usize>(scores: &Row<N>) -> Row<N> {
    let mut powers = from_fn(|label| 1.0 + scores[label].clamp(-LARGEST_SCORE, LARGEST_SCORE) / 256.0);
    for _ in 0..8 {
        powers = product(&powers, &powers);
    }
    powers
}
