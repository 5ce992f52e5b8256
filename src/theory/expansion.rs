//! A grammar with features, schemata or several goals as a classical one, for all that reasons about those.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Usage;
use crate::grammar::{Atom, Grammar, Name, Type, TypeId, Types, Value, WordId};

/// The most plain types that an expansion makes.
pub const MOST_INSTANCES: usize = 1_000_000;
/// The most atoms of a type that is expanded, which bounds the recursion.
const LONGEST: u64 = 500;

/// There would be more than [`MOST_INSTANCES`] instances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooManyInstances;

/// A grammar's entries and goals, written out as plain types.
///
/// That is exact for features. A schema has instances without end, so a generic stands only for each part of a type
/// that the grammar writes, and a sentence that needs a further instance is lost.
#[derive(Debug)]
pub struct Instances<'a> {
    /// Its table extends that of the grammar as it is written.
    pub grammar: Cow<'a, Grammar>,
    /// The subtypes of the written grammar, parts before wholes, but of its schemata only the whole entries.
    pub subtypes: Vec<TypeId>,
    /// The instances of each of those, and of each goal. Empty if all are plain.
    by_type: FxHashMap<TypeId, Vec<TypeId>>,
}

impl Instances<'_> {
    /// The instance of one of the subtypes that has the shortest sentence, if any has one. `usage` is of the instances.
    pub fn typical(&self, ty: TypeId, usage: &Usage) -> TypeId {
        let instances = self.by_type.get(&ty).into_iter().flatten().copied();
        let held = instances.filter(|instance| usage.subtypes().binary_search(instance).is_ok());
        let words = |&ty: &TypeId| {
            let (phrase, context) = (usage.phrase_words(ty), usage.context_words(ty));
            (phrase.unwrap_or(u64::MAX).saturating_add(context.unwrap_or(u64::MAX)), !usage.is_used(ty))
        };
        held.min_by_key(words).unwrap_or(ty)
    }
}

impl Grammar {
    /// Whether its types hold neither generics nor declared features.
    pub fn is_plain(&self) -> bool {
        !self.types().has_schemata() && self.types().features().is_empty()
    }

    pub fn instances(&self) -> Result<Instances<'_>, TooManyInstances> {
        let (written, mut subtypes) = (self.types(), self.subtypes());
        if self.is_plain() {
            return Ok(Instances { grammar: Cow::Borrowed(self), subtypes, by_type: FxHashMap::default() });
        }
        let lengths = written.lengths();
        let is_open = |ty: TypeId| written.is_schema(ty) || !written.features().is_empty();
        if subtypes.iter().any(|&ty| lengths[ty.index()] > LONGEST && is_open(ty)) {
            return Err(TooManyInstances);
        }
        let entries: FxHashSet<TypeId> = self.assignments().map(|(_, ty)| ty).collect();
        subtypes.retain(|&ty| !written.is_schema(ty) || entries.contains(&ty));
        let (schemata, parts): (Vec<_>, Vec<_>) =
            subtypes.iter().chain(self.goals()).copied().sorted().dedup().partition(|&ty| written.is_schema(ty));

        let (mut types, mut by_type) = (written.clone(), FxHashMap::default());
        let mut expander = Expander { types: &mut types, parts: Vec::new(), room: MOST_INSTANCES };
        for &ty in &parts {
            by_type.insert(ty, expander.instances(ty)?);
        }
        expander.parts = parts.iter().flat_map(|ty| &by_type[ty]).copied().unique().collect();
        for ty in schemata {
            by_type.insert(ty, expander.instances(ty)?);
        }
        if self.assignments().map(|(_, ty)| by_type[&ty].len()).sum::<usize>() > MOST_INSTANCES {
            return Err(TooManyInstances);
        }
        let goals = self.goals().iter().flat_map(|goal| &by_type[goal]).copied().collect_vec();
        let types_of = |word| self.entries(word).iter().flat_map(|ty| &by_type[ty]).copied().collect();
        Ok(Instances { grammar: Cow::Owned(self.retyped(types, &goals, types_of)), subtypes, by_type })
    }

    /// The classical grammar of the [`Instances`] that sentences use, with the same structures.
    pub fn expanded(&self) -> Result<Grammar, TooManyInstances> {
        let all = self.instances()?.grammar.with_one_goal();
        let usage = Usage::new(&all);
        let used = |word| all.entries(word).iter().copied().filter(|&ty| usage.is_used(ty)).collect();
        Ok(all.retyped(all.types().clone(), all.goals(), used))
    }

    /// A plain grammar with the same structures. A sentence has the head of one of its words' types, so that type gets
    /// a copy which gives a new goal.
    fn with_one_goal(&self) -> Grammar {
        if self.goals().len() == 1 {
            return self.clone();
        }
        let (mut types, mut name) = (self.types().clone(), String::from("Sentence"));
        while types.find_constant(&name).is_some() {
            name.push('_');
        }
        let (start, mut copies) = (types.constant(&name), vec![None; self.types().len()]);
        for (_, ty) in self.assignments() {
            if copies[ty.index()].is_none() && self.goals().contains(&types.head(ty)) {
                copies[ty.index()] = Some(with_head(&mut types, ty, start));
            }
        }
        let with_copy = |&ty: &TypeId| std::iter::once(ty).chain(copies[ty.index()]);
        self.retyped(types, &[start], |word| self.entries(word).iter().flat_map(with_copy).collect())
    }

    /// The grammar that gives this one's words other types.
    pub(super) fn retyped(&self, types: Types, goals: &[TypeId], types_of: impl Fn(WordId) -> Vec<TypeId>) -> Grammar {
        let mut grammar = Grammar::new(self.vocabulary().clone(), types, goals[0]);
        for &goal in goals {
            grammar.add_goal(goal);
        }
        for word in self.words() {
            grammar.set_entries(word, &types_of(word));
        }
        grammar
    }
}

/// The types in which each feature of this one has a value, unless that takes more than `room` new ones. Generics stay.
/// The type must be small enough to walk as a tree.
pub fn feature_instances(types: &mut Types, ty: TypeId, room: usize) -> Result<Vec<TypeId>, TooManyInstances> {
    Expander { types, parts: Vec::new(), room }.instances(ty)
}

/// The type that takes the same arguments and then gives `head`.
pub fn with_head(types: &mut Types, ty: TypeId, head: TypeId) -> TypeId {
    let spine = types.results(ty).map(|ty| types[ty]).collect_vec();
    spine.into_iter().rev().fold(head, |result, part| match part {
        Type::Functor { slash, argument, .. } => types.functor(slash, result, argument),
        _ => result,
    })
}

struct Expander<'a> {
    types: &'a mut Types,
    /// What a generic can stand for. With none, it stays as it is.
    parts: Vec<TypeId>,
    /// How many more types may be made.
    room: usize,
}

/// What one generic or feature variable stands for.
#[derive(Clone, Copy)]
enum Binding {
    Type(TypeId),
    Value(Value),
}

impl Expander<'_> {
    fn instances(&mut self, ty: TypeId) -> Result<Vec<TypeId>, TooManyInstances> {
        if self.types.features().is_empty() && !self.types.is_schema(ty) {
            return Ok(vec![ty]);
        }
        let mut choices: Vec<Vec<(Name, Binding)>> = Vec::new();
        for part in self.types.subtypes([ty]) {
            match self.types[part] {
                Type::Generic(name) if !self.parts.is_empty() => {
                    choices.push(self.parts.iter().map(|&ty| (name, Binding::Type(ty))).collect())
                }
                Type::Constant(name) => {
                    for (feature, value) in self.types.atom(name).map(|atom| atom.values.clone()).unwrap_or_default() {
                        if let Value::Variable(name) = value
                            && choices.iter().all(|choice| choice[0].0 != name)
                        {
                            choices
                                .push(self.values(feature).into_iter().map(|it| (name, Binding::Value(it))).collect());
                        }
                    }
                }
                _ => {}
            }
        }
        let mut found = Vec::new();
        for bindings in choices.into_iter().multi_cartesian_product() {
            found.extend(self.instances_under(ty, &bindings)?);
        }
        Ok(found)
    }

    /// One for each way to give values to the features that are left out.
    fn instances_under(&mut self, ty: TypeId, bindings: &[(Name, Binding)]) -> Result<Vec<TypeId>, TooManyInstances> {
        let bound = |name| bindings.iter().find(|&&(known, _)| known == name).map(|&(_, binding)| binding);
        let mut found = Vec::new();
        match self.types[ty] {
            Type::Generic(name) if let Some(Binding::Type(image)) = bound(name) => found.push(image),
            Type::Functor { slash, result, argument } => {
                let parts = (self.instances_under(result, bindings)?, self.instances_under(argument, bindings)?);
                for (result, &argument) in itertools::iproduct!(parts.0, &parts.1) {
                    self.count()?;
                    found.push(self.types.functor(slash, result, argument));
                }
            }
            Type::Constant(name) => {
                let Atom { stem, values } = self.types.atom(name).cloned().unwrap_or(Atom::bare(name));
                let (carried, mut choices) = (self.types.carried_by(stem), Vec::new());
                for feature in (0..self.types.features().len() as u8).filter(|feature| carried >> feature & 1 == 1) {
                    let options = match values.iter().find(|&&(written, _)| written == feature) {
                        Some(&(_, Value::Variable(name))) if let Some(Binding::Value(value)) = bound(name) => {
                            vec![value]
                        }
                        Some(&(_, value)) => vec![value],
                        None => self.values(feature),
                    };
                    choices.push(options.into_iter().map(move |value| (feature, value)));
                }
                for values in choices.into_iter().multi_cartesian_product() {
                    self.count()?;
                    found.push(self.types.featured(Atom { stem, values: values.into() }));
                }
            }
            _ => found.push(ty),
        }
        Ok(found)
    }

    fn values(&mut self, feature: u8) -> Vec<Value> {
        let values = self.types.features()[usize::from(feature)].values.clone();
        values.iter().map(|value| self.types.value(value)).collect()
    }

    fn count(&mut self) -> Result<(), TooManyInstances> {
        self.room = self.room.checked_sub(1).ok_or(TooManyInstances)?;
        Ok(())
    }
}
