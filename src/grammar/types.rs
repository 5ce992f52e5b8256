//! What a type is made of.

use smallvec::SmallVec;

/// Where a functor finds its argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Slash {
    /// On its right: the type `B/A`, the structure `functor > argument`.
    Forward,
    /// On its left: the type `A\B`, the structure `argument < functor`.
    Backward,
}

impl Slash {
    pub const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    /// Turns (left, right) into (functor, argument), and back again.
    pub fn orient<T>(self, first: T, second: T) -> (T, T) {
        match self {
            Self::Forward => (first, second),
            Self::Backward => (second, first),
        }
    }

    pub fn flipped(self) -> Self {
        self.orient(Self::Backward, Self::Forward).0
    }

    /// The mark that stands between the two daughters of a structure.
    pub fn mark(self) -> char {
        self.orient('>', '<').0
    }

    /// The side of the functor on which its argument stands.
    pub fn side(self) -> &'static str {
        self.orient("right", "left").0
    }
}

/// How a backslash is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// `A\B` takes an `A` and gives a `B`.
    #[default]
    Lambek,
    /// `B\A` takes an `A` and gives a `B`.
    Ccg,
}

/// A type in a [`Types`](super::Types) table. Equal types have equal ids, and parts come before wholes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TypeId(u32);

impl TypeId {
    pub fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The name of a constant, a generic or a value in a [`Types`](super::Types) table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Variable {
    /// `x1`, `x2`, … The only kind in a finished grammar.
    Numbered(u32),
    /// A named variable of another file, whose number means nothing here.
    Foreign(u32),
    /// One `_` in an assignment or a sample.
    Fresh(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Constant(Name),
    Variable(Variable),
    /// `?X`, named with its question mark: any type, afresh at each use of an entry.
    Generic(Name),
    /// `_` in a membership check: any type.
    Wildcard,
    Functor {
        slash: Slash,
        result: TypeId,
        argument: TypeId,
    },
}

/// A constant that has declared features.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Atom {
    /// Its name without them. Two constants can unify only if they have one stem.
    pub stem: Name,
    /// The features that it writes, by their index and in order.
    pub values: SmallVec<[(u8, Value); 4]>,
}

impl Atom {
    pub fn bare(stem: Name) -> Self {
        Self { stem, values: SmallVec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Known(Name),
    /// `?n`, named with its question mark: any value, the same throughout one use of an entry.
    Variable(Name),
}
