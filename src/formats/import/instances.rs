//! NLTK's categories as sets of plain types.
//!
//! There `NP` also takes an `NP[sg]`, and `var` takes anything. Here a functor needs an entry for each thing that
//! it takes, and under application alone those are the lexicon's types and their results.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::category::split_features;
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

/// Categories are types in which [`Type::Wildcard`] is `var`. Their limited size bounds the recursion here.
#[derive(Debug)]
pub struct Instances {
    /// What a phrase can be.
    offered: IndexSet<TypeId, FxBuildHasher>,
    found: FxHashMap<TypeId, Found>,
}

impl Instances {
    pub fn new(types: &Types, categories: impl Iterator<Item = TypeId>) -> Self {
        let results = categories.unique().flat_map(|category| types.results(category));
        Self { offered: results.filter(|&ty| !has_variable(types, ty)).collect(), found: FxHashMap::default() }
    }

    pub fn of(&mut self, category: TypeId, types: &mut Types) -> &Found {
        self.found.entry(category).or_insert_with(|| {
            let mut found = Found { has_variable: has_variable(types, category), ..Found::default() };
            found.types = fill(category, None, &self.offered, types, &mut found.is_cut);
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
    variable: Option<TypeId>,
    offered: &IndexSet<TypeId, FxBuildHasher>,
    types: &mut Types,
    is_cut: &mut bool,
) -> Vec<TypeId> {
    let Type::Functor { slash, result, argument } = types[category] else {
        return substitute(category, variable, types).into_iter().collect();
    };
    let as_written = substitute(argument, variable, types).map(|ty| (ty, variable));
    let taken = offered.iter().filter_map(|&ty| {
        let mut variable = variable;
        takes(types, argument, ty, &mut variable).then_some((ty, variable))
    });
    let arguments = as_written.into_iter().chain(taken).unique().collect_vec();
    let (mut filled, mut results) = (Vec::new(), FxHashMap::default());
    for (argument, variable) in arguments {
        let results = results.entry(variable).or_insert_with(|| fill(result, variable, offered, types, is_cut));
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
fn takes(types: &Types, wanted: TypeId, offered: TypeId, variable: &mut Option<TypeId>) -> bool {
    match (types[wanted], types[offered]) {
        (Type::Wildcard, _) => takes(types, *variable.get_or_insert(offered), offered, &mut None),
        (Type::Constant(wanted), Type::Constant(offered)) => {
            let ((stem, mut needs), (other, has)) =
                (split_features(types.name(wanted)), split_features(types.name(offered)));
            stem == other && needs.all(|feature| has.clone().contains(&feature))
        }
        (Type::Functor { slash, result, argument }, _) => (types.parts(offered, slash))
            .is_some_and(|parts| takes(types, result, parts.0, variable) && takes(types, argument, parts.1, variable)),
        _ => false,
    }
}
