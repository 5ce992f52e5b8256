//! A substitution from the types of one table to those of another, grown pair by pair.

use super::{Match, Type, TypeId, Types, matches};

/// The primitive types that a substitution may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replaceable {
    Variables,
    /// As in the papers. One grammar's goal stands for the other's.
    AllButGoal,
}

#[derive(Debug)]
pub struct Substitution<'a> {
    from: &'a Types,
    to: &'a Types,
    free: Replaceable,
    /// Whether it may only give distinct new names to primitive types.
    is_renaming: bool,
    images: Vec<Option<TypeId>>,
    /// Which types of `to` are images. Only a renaming minds.
    taken: Vec<bool>,
    /// The types that have an image, in the order in which they got it.
    trail: Vec<TypeId>,
    /// The work done, for a caller to charge to its budget.
    pub steps: u64,
}

impl<'a> Substitution<'a> {
    pub fn new(from: &'a Types, to: &'a Types, free: Replaceable) -> Self {
        let (images, taken) = (vec![None; from.len()], vec![false; to.len()]);
        Self { from, to, free, is_renaming: false, images, taken, trail: Vec::new(), steps: 0 }
    }

    pub fn renaming(from: &'a Types, to: &'a Types, free: Replaceable) -> Self {
        Self { is_renaming: true, ..Self::new(from, to, free) }
    }

    pub fn image(&self, ty: TypeId) -> Option<TypeId> {
        self.images[ty.index()]
    }

    /// Extends the substitution so that it takes `ty` to `image`. If it cannot, nothing changes.
    pub fn extend(&mut self, ty: TypeId, image: TypeId) -> bool {
        let mark = self.mark();
        let fits = matches((self.from, ty), (self.to, image), |ty, image| self.record(ty, image));
        if !fits {
            self.undo(mark);
        }
        fits
    }

    fn record(&mut self, ty: TypeId, image: TypeId) -> Match {
        self.steps += 1;
        if let Some(known) = self.image(ty) {
            return (known == image).into();
        }
        if self.is_renaming && self.taken[image.index()] {
            return Match::No;
        }
        self.images[ty.index()] = Some(image);
        self.taken[image.index()] = true;
        self.trail.push(ty);
        match (self.from[ty], self.to[image], self.free) {
            (Type::Functor { .. }, ..) => Match::ByParts,
            (Type::Constant(a), Type::Constant(b), Replaceable::Variables)
            | (Type::Generic(a), Type::Generic(b), _) => (self.from.name(a) == self.to.name(b)).into(),
            (Type::Constant(_), _, Replaceable::Variables) | (Type::Generic(_), ..) | (_, Type::Generic(_), _) => {
                Match::No
            }
            (_, Type::Functor { .. }, _) | (_, Type::Constant(_), Replaceable::Variables) => (!self.is_renaming).into(),
            _ => Match::Yes,
        }
    }

    /// A point to come back to with [`Substitution::undo`].
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for ty in self.trail.drain(mark..) {
            if let Some(image) = self.images[ty.index()].take() {
                self.taken[image.index()] = false;
            }
        }
    }
}
