//! A type with features as the types in which every feature has a value.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::grammar::{Atom, Name, Type, TypeId, Types, Value};

/// A feature whose value is to be chosen.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Slot {
    /// `?n`, and its feature.
    Named(Name, usize),
    /// One that is left out, by the number of such before it.
    Omitted(usize),
}

/// `None` if there are more than `most`. The type must be small enough to walk as a tree.
pub fn expand(types: &mut Types, ty: TypeId, most: usize) -> Option<Vec<TypeId>> {
    let mut slots: IndexMap<Slot, usize> = IndexMap::new();
    fill(types, ty, &mut 0, &mut |slot, feature| {
        slots.insert(slot, feature);
        0
    });
    let counts = slots.values().map(|&feature| types.features()[feature].values.len()).collect_vec();
    counts.iter().try_fold(1usize, |all, &count| all.checked_mul(count).filter(|&all| all <= most))?;
    let choices = counts.into_iter().map(|count| 0..count).multi_cartesian_product();
    let instance = |choice: Vec<usize>| {
        fill(types, ty, &mut 0, &mut |slot, _| slots.get_index_of(&slot).map_or(0, |index| choice[index]))
    };
    Some(choices.map(instance).collect())
}

/// `choose` is given a slot and its feature, and gives the index of a value.
fn fill(types: &mut Types, ty: TypeId, omitted: &mut usize, choose: &mut impl FnMut(Slot, usize) -> usize) -> TypeId {
    match types[ty] {
        Type::Functor { slash, result, argument } => {
            let (result, argument) = (fill(types, result, omitted, choose), fill(types, argument, omitted, choose));
            types.functor(slash, result, argument)
        }
        Type::Constant(name) => {
            let written = types.atom(name).cloned().unwrap_or(Atom { stem: name, values: Default::default() });
            let (carried, mut atom) = (types.carried_by(written.stem), Atom { values: Default::default(), ..written });
            for feature in (0..types.features().len()).filter(|feature| carried >> feature & 1 == 1) {
                let slot = match written.values.iter().find(|&&(own, _)| usize::from(own) == feature) {
                    Some(&known @ (_, Value::Known(_))) => {
                        atom.values.push(known);
                        continue;
                    }
                    Some(&(_, Value::Variable(name))) => Slot::Named(name, feature),
                    None => {
                        *omitted += 1;
                        Slot::Omitted(*omitted - 1)
                    }
                };
                let values = &types.features()[feature].values;
                let value = values[choose(slot, feature)].clone();
                atom.values.push((feature as u8, types.value(&value)));
            }
            types.featured(atom)
        }
        _ => ty,
    }
}
