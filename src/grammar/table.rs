//! Hash-consed types. Written out a type can be exponentially long, so nothing walks one as a tree.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use string_interner::{Symbol, symbol::SymbolU32};
use xxhash_rust::xxh3::xxh3_64;

use super::features::{Features, Parts, is_generic_name};
use super::vocabulary::{Interner, normalize};
use super::{Atom, Name, Slash, Type, TypeId, Value, Variable};

// What a type holds, anywhere in it.
const VARIABLE: u8 = 1;
const GENERIC: u8 = 2;
const FEATURE: u8 = 4;
const WILDCARD: u8 = 8;

/// A table of types. Once it is [shared](Types::share), a clone costs only what has been added since.
#[derive(Clone, Debug, Default)]
pub struct Types {
    shared: Option<Arc<Layer>>,
    own: Layer,
    features: Option<Arc<Features>>,
    /// What any of its types holds.
    holds: u8,
}

#[derive(Clone, Debug, Default)]
struct Layer {
    table: IndexSet<Type, FxBuildHasher>,
    holds: Vec<u8>,
    outlines: Vec<u64>,
    names: Interner,
    atoms: FxHashMap<Name, Atom>,
    atom_names: FxHashMap<Atom, Name>,
    /// For each stem, the set of features that are written on it.
    carried: FxHashMap<Name, u64>,
}

impl Layer {
    fn append(&mut self, next: Layer) {
        self.table.extend(next.table);
        self.holds.extend(next.holds);
        self.outlines.extend(next.outlines);
        self.names.extend(next.names.iter().map(|(_, name)| name));
        self.atoms.extend(next.atoms);
        self.atom_names.extend(next.atom_names);
        for (stem, features) in next.carried {
            *self.carried.entry(stem).or_default() |= features;
        }
    }
}

impl Types {
    /// Call this before the table meets a name with a feature list.
    pub fn declare(&mut self, features: Features) {
        self.features = (!features.is_empty()).then(|| features.into());
    }

    pub fn features(&self) -> &Features {
        self.features.as_deref().unwrap_or(Features::NONE)
    }

    /// Makes clones cheap. No id changes.
    pub fn share(&mut self) {
        let own = std::mem::take(&mut self.own);
        match &mut self.shared {
            None => self.shared = Some(own.into()),
            Some(_) if own.table.is_empty() && own.names.is_empty() => {}
            Some(shared) => Arc::make_mut(shared).append(own),
        }
    }

    fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.shared.as_deref().into_iter().chain([&self.own])
    }

    /// The layer of a type, and its index there.
    #[inline]
    fn locate(&self, ty: TypeId) -> (&Layer, usize) {
        match &self.shared {
            Some(shared) if ty.index() < shared.holds.len() => (shared, ty.index()),
            Some(shared) => (&self.own, ty.index() - shared.holds.len()),
            None => (&self.own, ty.index()),
        }
    }

    fn shared_types(&self) -> usize {
        self.shared.as_ref().map_or(0, |shared| shared.holds.len())
    }

    fn shared_names(&self) -> usize {
        self.shared.as_ref().map_or(0, |shared| shared.names.len())
    }

    /// Any name in `ty` must be of this table. [`Types::copy_leaf`] takes one from another.
    pub fn intern(&mut self, ty: Type) -> TypeId {
        if let Some(index) = self.shared.as_ref().and_then(|shared| shared.table.get_index_of(&ty)) {
            return TypeId::from_index(index);
        }
        let (index, is_new) = self.own.table.insert_full(ty);
        if is_new {
            let (holds, outline) = self.survey(ty);
            self.own.holds.push(holds);
            self.own.outlines.push(outline);
            self.holds |= holds;
        }
        TypeId::from_index(self.shared_types() + index)
    }

    /// What a new type holds, and its outline.
    fn survey(&self, ty: Type) -> (u8, u64) {
        let (holds, numbers) = match ty {
            Type::Functor { slash, result, argument } => (
                self.holds(result) | self.holds(argument),
                [slash as u64, self.outline(result), self.outline(argument)],
            ),
            Type::Constant(name) => {
                let (holds, Name(stem)) = self.atom(name).map_or((0, name), |atom| (FEATURE, atom.stem));
                (holds, [2, stem.into(), 0])
            }
            Type::Variable(_) => (VARIABLE, [3, self.len() as u64, 0]),
            Type::Generic(_) => (GENERIC, [4, 0, 0]),
            Type::Wildcard => (WILDCARD, [5, 0, 0]),
        };
        (holds, xxh3_64(numbers.map(u64::to_le_bytes).as_flattened()))
    }

    /// The constant with this name, however its features are ordered and spelt.
    pub fn constant(&mut self, name: &str) -> TypeId {
        let text = normalize(name);
        let name = self.find_name(&text).unwrap_or_else(|| match self.features().take_apart(&text) {
            Some(Parts { stem, values }) => {
                let stem = self.intern_name(&stem);
                let values = values.into_iter().map(|(feature, text)| (feature as u8, self.value(text))).collect();
                self.name_atom(Atom { stem, values })
            }
            None => self.intern_name(&text),
        });
        self.intern(Type::Constant(name))
    }

    /// The constant with this stem and these features, which may be none.
    pub fn featured(&mut self, atom: Atom) -> TypeId {
        let name = self.name_atom(atom);
        self.intern(Type::Constant(name))
    }

    fn name_atom(&mut self, atom: Atom) -> Name {
        if atom.values.is_empty() {
            return atom.stem;
        }
        if let Some(&name) = self.layers().find_map(|layer| layer.atom_names.get(&atom)) {
            return name;
        }
        let values = (atom.values.iter())
            .map(|&(feature, Value::Known(value) | Value::Variable(value))| (feature as usize, self.name(value)));
        let parts = Parts { stem: self.name(atom.stem).to_owned(), values: values.collect() };
        let name = self.intern_name(&self.features().spell(&parts));
        for &(feature, _) in &atom.values {
            *self.own.carried.entry(atom.stem).or_default() |= 1 << feature;
        }
        self.own.atom_names.insert(atom.clone(), name);
        self.own.atoms.insert(name, atom);
        name
    }

    /// The value of a feature that is written `sg` or `?n`.
    pub fn value(&mut self, text: &str) -> Value {
        let name = self.intern_name(text);
        if is_generic_name(text) { Value::Variable(name) } else { Value::Known(name) }
    }

    /// The generic that is written so, with its question mark.
    pub fn generic(&mut self, name: &str) -> TypeId {
        let name = self.intern_name(&normalize(name));
        self.intern(Type::Generic(name))
    }

    /// The variable `x<number>`.
    pub fn variable(&mut self, number: u32) -> TypeId {
        self.intern(Type::Variable(Variable::Numbered(number)))
    }

    pub fn functor(&mut self, slash: Slash, result: TypeId, argument: TypeId) -> TypeId {
        self.intern(Type::Functor { slash, result, argument })
    }

    pub fn find(&self, ty: Type) -> Option<TypeId> {
        let shared = self.shared.as_ref().and_then(|shared| shared.table.get_index_of(&ty));
        shared.or_else(|| Some(self.shared_types() + self.own.table.get_index_of(&ty)?)).map(TypeId::from_index)
    }

    pub fn find_constant(&self, name: &str) -> Option<TypeId> {
        self.find(Type::Constant(self.find_name(&self.features().respell(&normalize(name)))?))
    }

    fn find_name(&self, text: &str) -> Option<Name> {
        let shared = self.shared.as_ref().and_then(|shared| shared.names.get(text)).map(Symbol::to_usize);
        let index = shared.or_else(|| Some(self.shared_names() + self.own.names.get(text)?.to_usize()))?;
        Some(Name(index as u32))
    }

    fn intern_name(&mut self, text: &str) -> Name {
        self.find_name(text)
            .unwrap_or_else(|| Name((self.shared_names() + self.own.names.get_or_intern(text).to_usize()) as u32))
    }

    pub fn name(&self, Name(index): Name) -> &str {
        let (layer, index) = match &self.shared {
            Some(shared) if (index as usize) < shared.names.len() => (&**shared, index as usize),
            _ => (&self.own, index as usize - self.shared_names()),
        };
        let symbol = SymbolU32::try_from_usize(index);
        symbol.and_then(|symbol| layer.names.resolve(symbol)).expect("the name is of this table")
    }

    /// The stem and the features of the constant with this name, if it has any that are declared.
    pub fn atom(&self, name: Name) -> Option<&Atom> {
        self.features.as_ref().and_then(|_| self.layers().find_map(|layer| layer.atoms.get(&name)))
    }

    /// The features that some constant of the table writes on this stem, as a bit for each.
    pub fn carried_by(&self, stem: Name) -> u64 {
        self.layers().filter_map(|layer| layer.carried.get(&stem)).fold(0, |all, features| all | features)
    }

    fn holds(&self, ty: TypeId) -> u8 {
        let (layer, index) = self.locate(ty);
        layer.holds[index]
    }

    /// Whether the type holds no variable such as `x1`.
    pub fn is_ground(&self, ty: TypeId) -> bool {
        self.holds(ty) & VARIABLE == 0
    }

    /// Whether the type holds a generic such as `?X`.
    pub fn is_schema(&self, ty: TypeId) -> bool {
        self.holds(ty) & GENERIC != 0
    }

    /// Whether the type holds a generic or a declared feature. Two types that do not are matched by their ids.
    pub fn is_open(&self, ty: TypeId) -> bool {
        self.holds(ty) & (GENERIC | FEATURE) != 0
    }

    pub fn has_wildcard(&self, ty: TypeId) -> bool {
        self.holds(ty) & WILDCARD != 0
    }

    /// Whether any type of the table is a schema.
    pub fn has_schemata(&self) -> bool {
        self.holds & GENERIC != 0
    }

    /// A hash that types of this table share if they differ only in declared features and in the names of generics.
    pub fn outline(&self, ty: TypeId) -> u64 {
        let (layer, index) = self.locate(ty);
        layer.outlines[index]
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
        self.import_with(from, roots, |_| None)
    }

    /// The same, but a subtype becomes what `image` gives for it, if anything.
    pub fn import_with(
        &mut self,
        from: &Types,
        roots: impl IntoIterator<Item = TypeId>,
        image: impl Fn(Type) -> Option<TypeId>,
    ) -> FxHashMap<TypeId, TypeId> {
        let mut copies = FxHashMap::default();
        for ty in from.subtypes(roots) {
            let copy = image(from[ty]).unwrap_or_else(|| match from[ty] {
                Type::Functor { slash, result, argument } => self.functor(slash, copies[&result], copies[&argument]),
                _ => self.copy_leaf(from, ty),
            });
            copies.insert(ty, copy);
        }
        copies
    }

    /// Copies a type that is no functor from another table. A table without declared features takes that one's.
    pub fn copy_leaf(&mut self, from: &Types, ty: TypeId) -> TypeId {
        if self.features.is_none() {
            self.features.clone_from(&from.features);
        }
        match from[ty] {
            Type::Constant(name) => self.constant(from.name(name)),
            Type::Generic(name) => self.generic(from.name(name)),
            other => self.intern(other),
        }
    }

    /// The constant with a stem and values that are names of another table.
    pub fn copy_atom(&mut self, from: &Types, atom: &Atom) -> TypeId {
        self.features.clone_from(&from.features);
        let stem = self.intern_name(from.name(atom.stem));
        let copy = |&(feature, Value::Known(value) | Value::Variable(value)): &(u8, Value)| {
            (feature, self.value(from.name(value)))
        };
        let values = atom.values.iter().map(copy).collect();
        self.featured(Atom { stem, values })
    }

    /// Every id, parts before wholes.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = TypeId> + ExactSizeIterator + use<> {
        (0..self.len()).map(TypeId::from_index)
    }

    pub fn len(&self) -> usize {
        self.shared_types() + self.own.table.len()
    }
}

impl std::ops::Index<TypeId> for Types {
    type Output = Type;

    #[inline]
    fn index(&self, ty: TypeId) -> &Type {
        let (layer, index) = self.locate(ty);
        &layer.table[index]
    }
}
