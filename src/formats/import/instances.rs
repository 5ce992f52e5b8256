//! NLTK's categories as sets of plain types.
//!
//! There `NP` also takes an `NP[sg]`, and `var` takes anything. Here a functor needs an entry for each thing that
//! it takes, and under application alone those are the lexicon's types and their results.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::category::{Category, split_features};
use crate::grammar::{Type, TypeId, Types};

/// How many types one category may become.
pub const MOST_INSTANCES: usize = 1_000;

#[derive(Debug, Default)]
pub struct Found {
    pub types: Vec<TypeId>,
    pub has_variable: bool,
    /// Whether there would be more than [`MOST_INSTANCES`].
    pub is_cut: bool,
}

/// What a phrase can be, and whether its slashes match either direction.
type Offered = IndexMap<TypeId, bool, FxBuildHasher>;

/// Categories are types in which [`Type::Wildcard`] is `var`. Their limited size bounds the recursion here.
#[derive(Debug)]
pub struct Instances {
    offered: Offered,
    found: FxHashMap<(TypeId, bool), Found>,
}

impl Instances {
    pub fn new(types: &Types, categories: impl Iterator<Item = Category>) -> Self {
        let mut offered = Offered::default();
        for category in categories.unique_by(|category| (category.ty, category.is_undirected)) {
            for result in types.results(category.ty).filter(|&ty| !has_variable(types, ty)) {
                *offered.entry(result).or_default() |= category.is_undirected;
            }
        }
        Self { offered, found: FxHashMap::default() }
    }

    pub fn of(&mut self, category: Category, types: &mut Types) -> &Found {
        let Category { ty, is_undirected, .. } = category;
        self.found.entry((ty, is_undirected)).or_insert_with(|| {
            let mut found = Found { has_variable: has_variable(types, ty), ..Found::default() };
            found.types = fill(ty, is_undirected, None, &self.offered, types, &mut found.is_cut);
            found
        })
    }
}

fn has_variable(types: &Types, ty: TypeId) -> bool {
    types.subtypes([ty]).iter().any(|&part| types[part] == Type::Wildcard)
}

/// The category with its arguments filled in, in every way, from the outermost inwards.
fn fill(
    category: TypeId,
    is_undirected: bool,
    variable: Option<TypeId>,
    offered: &Offered,
    types: &mut Types,
    is_cut: &mut bool,
) -> Vec<TypeId> {
    let Type::Functor { slash, result, argument } = types[category] else {
        return substitute(category, variable, types).into_iter().collect();
    };
    let as_written = substitute(argument, variable, types).map(|ty| (ty, variable));
    let taken = offered.iter().filter_map(|(&ty, &offers_either)| {
        let mut variable = variable;
        takes(types, argument, ty, is_undirected || offers_either, &mut variable).then_some((ty, variable))
    });
    let arguments = as_written.into_iter().chain(taken).unique().collect_vec();
    let (mut filled, mut results) = (Vec::new(), FxHashMap::default());
    for (argument, variable) in arguments {
        let results =
            results.entry(variable).or_insert_with(|| fill(result, is_undirected, variable, offered, types, is_cut));
        filled.extend(results.iter().map(|&result| types.functor(slash, result, argument)));
        if filled.len() > MOST_INSTANCES {
            filled.truncate(MOST_INSTANCES);
            *is_cut = true;
            break;
        }
    }
    filled
}

/// `None` if the category has `var` and that has no value.
fn substitute(category: TypeId, variable: Option<TypeId>, types: &mut Types) -> Option<TypeId> {
    match types[category] {
        Type::Wildcard => variable,
        Type::Functor { slash, result, argument } => {
            let (result, argument) = (substitute(result, variable, types)?, substitute(argument, variable, types)?);
            Some(types.functor(slash, result, argument))
        }
        _ => Some(category),
    }
}

/// Whether `offered` has the shape of `wanted` and at least its features.
fn takes(types: &Types, wanted: TypeId, offered: TypeId, is_undirected: bool, variable: &mut Option<TypeId>) -> bool {
    match (types[wanted], types[offered]) {
        (Type::Wildcard, _) => takes(types, *variable.get_or_insert(offered), offered, false, &mut None),
        (Type::Constant(wanted), Type::Constant(offered)) => {
            let ((stem, mut needs), (other, has)) =
                (split_features(types.name(wanted)), split_features(types.name(offered)));
            stem == other && needs.all(|feature| has.clone().contains(&feature))
        }
        (Type::Functor { slash, result, argument }, Type::Functor { slash: other, result: gives, argument: needs }) => {
            (slash == other || is_undirected)
                && takes(types, result, gives, is_undirected, variable)
                && takes(types, argument, needs, is_undirected, variable)
        }
        _ => false,
    }
}
