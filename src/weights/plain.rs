//! The weights keep their own table of types, so that they outlive the grammar that they were learned from.
//!
//! There a generic or a list of features is only part of a name.

use std::cell::RefCell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::grammar::{Slash, Type, TypeId, Types};

/// A type whose parts have been carried over to another table.
enum Part<'a, T> {
    Named(&'a str),
    Nameless(Type),
    Functor { slash: Slash, result: T, argument: T },
}

/// Carries a type over, parts before wholes, in an order that owes nothing to their ids.
fn carry<T: Copy>(
    from: &Types,
    root: TypeId,
    done: &mut FxHashMap<TypeId, T>,
    mut make: impl FnMut(Part<T>) -> T,
) -> T {
    if let Some(&known) = done.get(&root) {
        return known;
    }
    let mut pending = vec![root];
    while let Some(&ty) = pending.last() {
        let part = match from[ty] {
            Type::Constant(name) | Type::Generic(name) => Part::Named(from.name(name)),
            leaf @ (Type::Variable(_) | Type::Wildcard) => Part::Nameless(leaf),
            Type::Functor { slash, result, argument } => {
                if let Some(missing) = [result, argument].into_iter().find(|part| !done.contains_key(part)) {
                    pending.push(missing);
                    continue;
                }
                Part::Functor { slash, result: done[&result], argument: done[&argument] }
            }
        };
        done.insert(ty, make(part));
        pending.pop();
    }
    done[&root]
}

/// Fills the weights' table from a grammar's.
#[derive(Default)]
pub struct Copies {
    table: Types,
    done: FxHashMap<TypeId, TypeId>,
}

impl Copies {
    pub fn copy(&mut self, from: &Types, ty: TypeId) -> TypeId {
        carry(from, ty, &mut self.done, |part| match part {
            Part::Named(name) => self.table.constant(name),
            Part::Nameless(leaf) => self.table.intern(leaf),
            Part::Functor { slash, result, argument } => self.table.functor(slash, result, argument),
        })
    }

    /// For when the next table that is copied from may have other types under these ids.
    pub fn forget(&mut self, ids: Range<usize>) {
        for index in ids {
            self.done.remove(&TypeId::from_index(index));
        }
    }

    pub fn into_table(mut self) -> Types {
        self.table.share();
        self.table
    }
}

/// Finds the types of any table in that of the weights.
pub struct Translation<'a> {
    from: &'a Types,
    to: &'a Types,
    done: RefCell<FxHashMap<TypeId, Option<TypeId>>>,
}

impl<'a> Translation<'a> {
    pub fn new(from: &'a Types, to: &'a Types) -> Self {
        Self { from, to, done: RefCell::default() }
    }

    pub fn find(&self, ty: TypeId) -> Option<TypeId> {
        carry(self.from, ty, &mut self.done.borrow_mut(), |part| match part {
            Part::Named(name) => self.to.find_constant(name),
            Part::Nameless(leaf) => self.to.find(leaf),
            Part::Functor { slash, result, argument } => {
                self.to.find(Type::Functor { slash, result: result?, argument: argument? })
            }
        })
    }
}
