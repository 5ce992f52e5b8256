//! The sampler's types, and how likely each is before any sample is seen.

use crate::grammar::{Slash, Type, TypeId, Types, Variable};
use crate::learn::tuning::{ATOM, SLASH};
use crate::random::Random;

/// A table in which variables count as atoms. Unlike constants, they can be replaced.
#[derive(Clone)]
pub struct Ground {
    types: Types,
    prior: Vec<f64>,
    /// How many atoms each type has when written out, up to `u64::MAX`.
    length: Vec<u64>,
    /// The atoms that new types are made of.
    atoms: Vec<TypeId>,
    /// The sum over all types of the squared prior.
    pub overlap: f64,
    fresh: u32,
}

impl Ground {
    pub fn new(types: Types, atoms: Vec<TypeId>) -> Self {
        let mut ground =
            Self { types, prior: Vec::new(), length: Vec::new(), atoms: Vec::new(), overlap: 0.0, fresh: 0 };
        ground.set_atoms(atoms);
        ground
    }

    pub fn set_atoms(&mut self, atoms: Vec<TypeId>) {
        // The overlap z solves z = ATOM² / atoms + 2 · SLASH² · z².
        let (constant, square) = (ATOM * ATOM / atoms.len() as f64, 2.0 * SLASH * SLASH);
        self.overlap = (1.0 - (1.0 - 4.0 * square * constant).sqrt()) / (2.0 * square);
        self.atoms = atoms;
        self.prior.clear();
        self.weigh_new_types();
    }

    fn weigh_new_types(&mut self) {
        for ty in (self.prior.len()..self.types.len()).map(TypeId::from_index) {
            self.prior.push(match self.types[ty] {
                Type::Functor { result, argument, .. } => SLASH * self.prior(result) * self.prior(argument),
                _ => ATOM / self.atoms.len() as f64,
            });
        }
        self.types.measure(&mut self.length);
    }

    pub fn types(&self) -> &Types {
        &self.types
    }

    pub fn prior(&self, ty: TypeId) -> f64 {
        self.prior[ty.index()]
    }

    pub fn length(&self, ty: TypeId) -> usize {
        self.length[ty.index()].try_into().unwrap_or(usize::MAX)
    }

    pub fn functor(&mut self, slash: Slash, result: TypeId, argument: TypeId) -> TypeId {
        let ty = self.types.functor(slash, result, argument);
        self.weigh_new_types();
        ty
    }

    pub fn new_atom(&mut self) -> TypeId {
        self.fresh += 1;
        let atom = self.types.intern(Type::Variable(Variable::Fresh(self.fresh)));
        self.weigh_new_types();
        atom
    }

    /// A type drawn in proportion to the square of its prior: an argument of which neither the
    /// functor nor the argument's own words say anything.
    pub fn draw(&mut self, rng: &mut Random) -> TypeId {
        if rng.fraction() >= 2.0 * SLASH * SLASH * self.overlap {
            return self.atoms[rng.below(self.atoms.len())];
        }
        let (slash, result, argument) = (Slash::BOTH[rng.below(2)], self.draw(rng), self.draw(rng));
        self.functor(slash, result, argument)
    }

    /// What each of `roots` and their subtypes becomes when `image` replaces their atoms.
    pub fn substitute(
        &mut self,
        roots: impl IntoIterator<Item = TypeId>,
        mut image: impl FnMut(TypeId) -> TypeId,
    ) -> Vec<TypeId> {
        let mut images: Vec<TypeId> = self.types.ids().collect();
        for ty in self.types.subtypes(roots) {
            images[ty.index()] = match self.types[ty] {
                Type::Functor { slash, result, argument } => {
                    self.functor(slash, images[result.index()], images[argument.index()])
                }
                _ => image(ty),
            };
        }
        images
    }
}
