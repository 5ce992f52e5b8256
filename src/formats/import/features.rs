//! NLTK's features as features that unify.
//!
//! There an argument `NP[sg]` takes only a phrase that has `sg`, while here a feature that is left out fits any value.
//! So features that never stand together become the values of one, and a phrase with none of them has the value `none`.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::category::{Category, split_features};
use crate::grammar::{Type, TypeId, Types};

pub struct Declarations {
    groups: Vec<Group>,
    none: String,
}

#[derive(Default)]
struct Group {
    values: Vec<String>,
    /// The primitives that have one of the values somewhere, and those that have one in an argument.
    stems: FxHashSet<String>,
    demanding: FxHashSet<String>,
}

/// Where a feature of NLTK is written.
#[derive(Default)]
struct Uses<'a> {
    beside: FxHashSet<&'a str>,
    stems: FxHashSet<&'a str>,
    demanding: FxHashSet<&'a str>,
}

impl Declarations {
    pub fn new(types: &Types, categories: &[TypeId]) -> Self {
        let parts = types.subtypes(categories.iter().copied());
        let arguments = parts.iter().filter_map(|&ty| match types[ty] {
            Type::Functor { argument, .. } => Some(argument),
            _ => None,
        });
        let demanded: IndexSet<TypeId> = types.subtypes(arguments).into_iter().collect();
        let mut uses: IndexMap<&str, Uses> = IndexMap::new();
        for ty in parts {
            let Type::Constant(name) = types[ty] else { continue };
            let (stem, values) = split_features(types.name(name));
            for value in values.clone() {
                let uses = uses.entry(value).or_default();
                uses.beside.extend(values.clone());
                uses.stems.insert(stem);
                if demanded.contains(&ty) {
                    uses.demanding.insert(stem);
                }
            }
        }
        let mut groups: Vec<Group> = Vec::new();
        for (&value, uses) in &uses {
            let suits = |group: &Group| {
                uses.stems.iter().any(|&stem| group.stems.contains(stem))
                    && !group.values.iter().any(|other| uses.beside.contains(other.as_str()))
            };
            let index = groups.iter().position(suits).unwrap_or(groups.len());
            if index == groups.len() {
                groups.push(Group::default());
            }
            groups[index].values.push(value.into());
            groups[index].stems.extend(uses.stems.iter().map(|&stem| stem.into()));
            groups[index].demanding.extend(uses.demanding.iter().map(|&stem| stem.into()));
        }
        Self { groups, none: if uses.contains_key("none") { "_none" } else { "none" }.into() }
    }

    /// The `%feature` lines.
    pub fn directives(&self) -> String {
        let line = |group: &Group| {
            let none = (!group.demanding.is_empty()).then_some(&self.none);
            format!("%feature {} = {}\n", group.name(), group.values.iter().chain(none).format(", "))
        };
        self.groups.iter().map(line).collect()
    }

    /// The category, with `none` on its final result for each feature that it lacks and that an argument may ask for.
    pub fn complete(&self, category: TypeId, types: &mut Types) -> TypeId {
        match types[category] {
            Type::Functor { slash, result, argument } => {
                let result = self.complete(result, types);
                types.functor(slash, result, argument)
            }
            Type::Constant(name) => {
                let name = types.name(name).to_owned();
                let (stem, values) = split_features(&name);
                let is_lacking = |group: &&Group| {
                    group.demanding.contains(stem) && !values.clone().any(|it| group.values.iter().any(|own| own == it))
                };
                let lacking =
                    self.groups.iter().filter(is_lacking).map(|group| format!("{}={}", group.name(), self.none));
                let lacking = lacking.collect_vec();
                Category::atom(types, stem, &values.chain(lacking.iter().map(String::as_str)).collect_vec()).ty
            }
            _ => category,
        }
    }
}

impl Group {
    /// Such as `sg_pl`.
    fn name(&self) -> String {
        self.values.iter().take(3).join("_")
    }
}
