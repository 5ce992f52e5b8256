//! Hash-consed types. Written out a type can be exponentially long, so nothing walks one as a tree.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use string_interner::symbol::SymbolU32;

use super::vocabulary::{Interner, normalize};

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

/// A type in a [`Types`] table. Equal types have equal ids, and parts come before wholes.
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

/// The name of a constant in a [`Types`] table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(SymbolU32);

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
    /// `_` in a membership check: any type.
    Wildcard,
    Functor {
        slash: Slash,
        result: TypeId,
        argument: TypeId,
    },
}

/// A table of types.
#[derive(Clone, Debug, Default)]
pub struct Types {
    table: IndexSet<Type, FxBuildHasher>,
    ground: Vec<bool>,
    names: Interner,
}

impl Types {
    pub fn intern(&mut self, ty: Type) -> TypeId {
        let (index, is_new) = self.table.insert_full(ty);
        if is_new {
            self.ground.push(match ty {
                Type::Constant(_) | Type::Wildcard => true,
                Type::Variable(_) => false,
                Type::Functor { result, argument, .. } => self.is_ground(result) && self.is_ground(argument),
            });
        }
        TypeId::from_index(index)
    }

    pub fn constant(&mut self, name: &str) -> TypeId {
        let name = Name(self.names.get_or_intern(normalize(name)));
        self.intern(Type::Constant(name))
    }

    /// The variable `x<number>`.
    pub fn variable(&mut self, number: u32) -> TypeId {
        self.intern(Type::Variable(Variable::Numbered(number)))
    }

    pub fn functor(&mut self, slash: Slash, result: TypeId, argument: TypeId) -> TypeId {
        self.intern(Type::Functor { slash, result, argument })
    }

    pub fn find(&self, ty: Type) -> Option<TypeId> {
        self.table.get_index_of(&ty).map(TypeId::from_index)
    }

    pub fn find_constant(&self, name: &str) -> Option<TypeId> {
        self.find(Type::Constant(Name(self.names.get(normalize(name))?)))
    }

    pub fn name(&self, name: Name) -> &str {
        self.names.resolve(name.0).expect("the name is of this table")
    }

    /// Whether the type holds no variable.
    pub fn is_ground(&self, ty: TypeId) -> bool {
        self.ground[ty.index()]
    }

    /// The result and argument of a functor with this slash.
    pub fn parts(&self, ty: TypeId, wanted: Slash) -> Option<(TypeId, TypeId)> {
        match self[ty] {
            Type::Functor { slash, result, argument } if slash == wanted => Some((result, argument)),
            _ => None,
        }
    }

    /// What is left once the type has taken all of its arguments.
    pub fn head(&self, mut ty: TypeId) -> TypeId {
        while let Type::Functor { result, .. } = self[ty] {
            ty = result;
        }
        ty
    }

    /// The type, and what is left of it after each argument that it takes.
    pub fn results(&self, ty: TypeId) -> impl Iterator<Item = TypeId> + '_ {
        std::iter::successors(
            Some(ty),
            |&ty| if let Type::Functor { result, .. } = self[ty] { Some(result) } else { None },
        )
    }

    /// The distinct subtypes of `roots`, themselves included, parts before wholes.
    pub fn subtypes(&self, roots: impl IntoIterator<Item = TypeId>) -> Vec<TypeId> {
        let mut found: IndexSet<TypeId, FxBuildHasher> = roots.into_iter().collect();
        let mut next = 0;
        while let Some(&ty) = found.get_index(next) {
            if let Type::Functor { result, argument, .. } = self[ty] {
                found.extend([result, argument]);
            }
            next += 1;
        }
        let mut found = Vec::from_iter(found);
        found.sort_unstable();
        found
    }

    /// Copies types from another table, and says what each of their subtypes became.
    pub fn import(&mut self, from: &Types, roots: impl IntoIterator<Item = TypeId>) -> FxHashMap<TypeId, TypeId> {
        let mut copies = FxHashMap::default();
        for ty in from.subtypes(roots) {
            let copy = match from[ty] {
                Type::Constant(name) => self.constant(from.name(name)),
                Type::Functor { slash, result, argument } => self.functor(slash, copies[&result], copies[&argument]),
                other => self.intern(other),
            };
            copies.insert(ty, copy);
        }
        copies
    }

    /// Every id, parts before wholes.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = TypeId> + ExactSizeIterator + use<> {
        (0..self.len()).map(TypeId::from_index)
    }

    pub fn len(&self) -> usize {
        self.table.len()
    }
}

impl std::ops::Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, ty: TypeId) -> &Type {
        &self.table[ty.index()]
    }
}
