//! What a chart can work out about the derivations of a phrase, without listing them.

use std::ops::Range;

use super::Rule;
use crate::grammar::{Entry, TypeId};

/// One use of a rule. A type that unification or a rule has made has an id past those of the grammar's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Combination {
    pub rule: Rule,
    /// The word positions at which the left daughter starts, the two meet, and the right one ends.
    pub cuts: [usize; 3],
    pub left: TypeId,
    pub right: TypeId,
    pub result: TypeId,
}

/// A value for a set of derivations. One derivation's is the product of those of its steps, and a set's is the sum.
pub trait Semiring {
    type Value: Copy + PartialOrd;

    /// The value of using this entry for the word at this position.
    fn entry(&self, position: usize, entry: Entry) -> Self::Value;
    fn product(&self, combination: &Combination, left: Self::Value, right: Self::Value) -> Self::Value;
    fn sum(one: Self::Value, other: Self::Value) -> Self::Value;

    /// Whether these words may be a constituent. A chart that rules some out lacks derivations.
    fn allows(&self, _words: Range<usize>) -> bool {
        true
    }

    /// A beam: drops some of the types that were found for a span. A type may be listed more than once.
    fn prune(&self, _found: &mut Vec<(TypeId, Self::Value)>) {}
}

/// Only whether there is a derivation, which the chart shows by holding a type at all.
#[derive(Clone, Copy, Debug)]
pub struct Recognition;

impl Semiring for Recognition {
    type Value = ();

    fn entry(&self, _: usize, _: Entry) {}
    fn product(&self, _: &Combination, (): (), (): ()) {}
    fn sum((): (), (): ()) {}
}

/// The number of derivations. It stops at `u128::MAX`.
#[derive(Clone, Copy, Debug)]
pub struct Counting;

impl Semiring for Counting {
    type Value = u128;

    fn entry(&self, _: usize, _: Entry) -> u128 {
        1
    }

    fn product(&self, _: &Combination, left: u128, right: u128) -> u128 {
        left.saturating_mul(right)
    }

    fn sum(one: u128, other: u128) -> u128 {
        one.saturating_add(other)
    }
}

/// The logarithm of a weight for each step. A derivation's weight is the product of those of its steps.
pub trait Weights {
    fn entry(&self, position: usize, entry: Entry) -> f32;
    fn combination(&self, combination: &Combination) -> f32;

    /// See [`Semiring::allows`].
    fn allows(&self, _words: Range<usize>) -> bool {
        true
    }
}

/// The logarithm of the greatest weight of a derivation.
#[derive(Clone, Copy, Debug)]
pub struct Best<W>(pub W);

impl<W: Weights> Semiring for Best<W> {
    type Value = f32;

    fn entry(&self, position: usize, entry: Entry) -> f32 {
        self.0.entry(position, entry)
    }

    fn product(&self, combination: &Combination, left: f32, right: f32) -> f32 {
        left + right + self.0.combination(combination)
    }

    fn sum(one: f32, other: f32) -> f32 {
        one.max(other)
    }

    fn allows(&self, words: Range<usize>) -> bool {
        self.0.allows(words)
    }
}
