//! A grammar with features, schemata or several goals as a classical one, for all that reasons about those.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Usage;
use crate::grammar::{Atom, Grammar, Name, Type, TypeId, Types, Value, WordId};

/// The most plain types that an expansion makes.
pub const MOST_INSTANCES: usize = 1_000_000;
/// The most atoms of a type that is expanded, which bounds the recursion.
const LONGEST: u64 = 500;

/// There would be more than [`MOST_INSTANCES`] instances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooManyInstances;

impl Grammar {
    /// The classical grammar of this one's instances, with the structures that application gives this one.
    ///
    /// That is exact for features and goals. A schema has instances without end, so a generic stands only for each part
    /// of a type that the grammar writes, and a sentence that needs a further instance is lost.
    pub fn expanded(&self) -> Result<Grammar, TooManyInstances> {
        let written = self.types();
        let mut types = written.clone();
        let mut expander = Expander { types: &mut types, parts: Vec::new(), room: MOST_INSTANCES };
        let subtypes = written.subtypes(self.assignments().map(|(_, ty)| ty).chain(self.goals().iter().copied()));
        let lengths = written.lengths();
        if subtypes
            .iter()
            .any(|&ty| lengths[ty.index()] > LONGEST && (written.is_schema(ty) || !written.features().is_empty()))
        {
            return Err(TooManyInstances);
        }
        if written.has_schemata() {
            let parts = subtypes.iter().filter(|&&ty| !written.is_schema(ty)).map(|&ty| expander.instances(ty));
            let parts: Vec<TypeId> = parts.flatten_ok().try_collect()?;
            expander.parts = parts.into_iter().unique().collect();
        }
        let goals: Vec<TypeId> =
            self.goals().iter().map(|&goal| expander.instances(goal)).flatten_ok().try_collect()?;
        let goals = goals.into_iter().unique().collect_vec();
        let start = if let [only] = goals[..] { only } else { expander.new_constant("Sentence") };

        let mut instances: FxHashMap<TypeId, Vec<TypeId>> = FxHashMap::default();
        for ty in self.assignments().map(|(_, ty)| ty).unique() {
            let mut own = expander.instances(ty)?;
            // A sentence has the head of one of its words' types, so that word needs a copy which gives the new goal.
            let heading = own.iter().filter(|&&ty| goals.len() > 1 && goals.contains(&expander.types.head(ty)));
            own.extend(heading.copied().collect_vec().into_iter().map(|ty| with_head(expander.types, ty, start)));
            instances.insert(ty, own.into_iter().unique().collect());
        }
        if self.assignments().map(|(_, ty)| instances[&ty].len()).sum::<usize>() > MOST_INSTANCES {
            return Err(TooManyInstances);
        }
        let all = self.plain(expander.types, start, |ty| instances[&ty].clone());
        let usage = Usage::new(&all);
        // An entry of which no instance is used keeps one, to be seen as useless.
        Ok(self.plain(expander.types, start, |ty| {
            let used = instances[&ty].iter().copied().filter(|&instance| usage.is_used(instance)).collect_vec();
            if used.is_empty() { instances[&ty][..1].to_vec() } else { used }
        }))
    }

    /// The grammar that has the `instances` of each of this one's entries.
    fn plain(&self, types: &Types, goal: TypeId, instances: impl Fn(TypeId) -> Vec<TypeId>) -> Grammar {
        let mut grammar = Grammar::new(self.vocabulary().clone(), types.clone(), goal);
        let types_of = |word: WordId| self.entries(word).iter().flat_map(|&ty| instances(ty)).collect_vec();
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

    fn new_constant(&mut self, name: &str) -> TypeId {
        let mut name = name.to_owned();
        while self.types.find_constant(&name).is_some() {
            name.push('_');
        }
        self.types.constant(&name)
    }
}
