//! Terms with de Bruijn indices. They share their parts, and carry their hash, so they need no table.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::{DEPTH_LIMIT, SIZE_LIMIT, STEP_LIMIT, names};

/// A fully reduced term. It is cheap to clone and to hash, and `==` ignores the names of bound variables.
#[derive(Clone)]
pub struct Meaning(Arc<Node>);

/// A meaning never reduces, or grows too large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit;

struct Node {
    shape: Shape,
    hash: u64,
    size: u32,
    depth: u32,
    /// How many of the binders around the term it reaches out to.
    reach: u32,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// A constant, or a variable that nothing binds.
    Name(Box<str>),
    /// The variable of the binder that lies this many binders further out than the nearest.
    Bound(u32),
    Apply(Meaning, Meaning),
    Bind(Binder, Hint, Meaning),
    Not(Meaning),
    Join(Connective, Meaning, Meaning),
    Equal(Meaning, Meaning),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Binder {
    Lambda,
    All,
    Exists,
    Iota,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Connective {
    And,
    Or,
    Implies,
    Iff,
}

impl Connective {
    pub(super) fn is_associative(self) -> bool {
        matches!(self, Self::And | Self::Or)
    }
}

/// The name that a bound variable was written with. It is only for printing, so all hints are equal.
#[derive(Clone, Copy, Debug, Eq)]
pub(super) struct Hint {
    pub letter: char,
    pub number: Option<u16>,
}

impl Hint {
    pub(super) const fn letter(letter: char) -> Self {
        Self { letter, number: None }
    }
}

impl PartialEq for Hint {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for Hint {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Shape {
    pub(super) fn parts(&self) -> impl Iterator<Item = &Meaning> {
        let parts = match self {
            Self::Name(_) | Self::Bound(_) => [None, None],
            Self::Bind(_, _, body) | Self::Not(body) => [Some(body), None],
            Self::Apply(left, right) | Self::Join(_, left, right) | Self::Equal(left, right) => {
                [Some(left), Some(right)]
            }
        };
        parts.into_iter().flatten()
    }

    /// How many binders lie between the term and its parts.
    pub(super) fn binders(&self) -> u32 {
        u32::from(matches!(self, Self::Bind(..)))
    }
}

impl Meaning {
    /// The constant that a word means if it is given no meaning.
    pub fn of_word(word: &str) -> Self {
        Self::name(&names::constant_of(word))
    }

    /// The number of its symbols, written out. Work on a meaning takes time in proportion to this.
    pub fn size(&self) -> usize {
        self.0.size as usize
    }

    pub(super) fn name(name: &str) -> Self {
        Self::measure(Shape::Name(name.into()))
    }

    pub(super) fn bound(index: u32) -> Self {
        Self::measure(Shape::Bound(index))
    }

    /// The term as it stands: nothing is reduced.
    pub(super) fn new(shape: Shape) -> Result<Self, Limit> {
        let term = Self::measure(shape);
        if term.0.size > SIZE_LIMIT || term.0.depth > DEPTH_LIMIT { Err(Limit) } else { Ok(term) }
    }

    fn measure(shape: Shape) -> Self {
        let (mut size, mut depth) = (1, 0);
        let mut reach = if let Shape::Bound(index) = shape { index + 1 } else { 0 };
        for Self(part) in shape.parts() {
            size += part.size;
            depth = depth.max(part.depth + 1);
            reach = reach.max(part.reach.saturating_sub(shape.binders()));
        }
        Self(Arc::new(Node { hash: FxBuildHasher.hash_one(&shape), shape, size, depth, reach }))
    }

    pub(super) fn shape(&self) -> &Shape {
        &self.0.shape
    }

    /// Whether it may hold the variable of this index, or of one further out.
    pub(super) fn reaches(&self, index: u32) -> bool {
        self.0.reach > index
    }

    /// What the connective joins here, however it is grouped. Any other term is its own one operand.
    pub(super) fn operands(&self, connective: Connective) -> Vec<&Self> {
        let (mut operands, mut pending) = (Vec::new(), vec![self]);
        while let Some(term) = pending.pop() {
            match term.shape() {
                Shape::Join(own, left, right) if *own == connective && own.is_associative() => {
                    pending.extend([right, left])
                }
                _ => operands.push(term),
            }
        }
        operands
    }

    pub(super) fn mentions(&self, index: u32) -> bool {
        match self.shape() {
            _ if !self.reaches(index) => false,
            Shape::Bound(own) => *own == index,
            shape => shape.parts().any(|part| part.mentions(index + shape.binders())),
        }
    }
}

impl PartialEq for Meaning {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.0.hash == other.0.hash && self.0.shape == other.0.shape)
    }
}

impl Eq for Meaning {}

impl Hash for Meaning {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "this meaning does not reduce within the limits of {STEP_LIMIT} steps, {SIZE_LIMIT} symbols and a depth of \
             {DEPTH_LIMIT}"
        )
    }
}

impl std::error::Error for Limit {}
