//! Unification of types with generics and features, for membership. Learning has a unifier of its own.

use smallvec::SmallVec;

use super::{Atom, Name, Slash, Type, TypeId, Types, Value};

/// The most atoms and slashes that one operation looks at. That also bounds its recursion.
pub const LARGEST_OPEN_TYPE: u32 = 1_000;

/// An instance of a type, in a [`Unifier`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instance(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mismatch {
    Differ,
    /// A type is past [`LARGEST_OPEN_TYPE`], so nothing is known.
    TooLarge,
}

/// A value of a feature, with where it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Given {
    pub value: Name,
    /// What was passed to [`Unifier::instance_from`].
    pub source: u32,
    /// Whether its type asks for the value, as an argument does, or has it.
    pub is_wanted: bool,
}

/// Two values that met in one feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FeatureClash {
    pub feature: usize,
    pub sides: [Given; 2],
}

#[derive(Clone, Copy, Debug)]
enum Node {
    Free,
    Same(Instance),
    /// A type in which nothing can be bound.
    Closed(TypeId),
    Functor {
        slash: Slash,
        result: Instance,
        argument: Instance,
    },
    /// It has a slot for each of the features that its stem carries, from `first` on.
    Atom {
        stem: Name,
        features: u64,
        first: u32,
    },
}

#[derive(Clone, Copy, Debug)]
enum Slot {
    Free,
    Same(u32),
    Given(Given),
}

/// Holds instances of the types of one table. After a mismatch it is good only for [`Unifier::clear`].
#[derive(Clone, Debug, Default)]
pub struct Unifier {
    /// If set, two values that clash are noted in `clashes`, and unification goes on.
    pub is_lenient: bool,
    pub clashes: Vec<FeatureClash>,
    nodes: Vec<Node>,
    slots: Vec<Slot>,
    fuel: u32,
    /// The generics and the feature variables of the instance that is being made.
    generics: Vec<(Name, Instance)>,
    variables: Vec<(Name, u32)>,
    /// What is still free and has been written into a type, so that it keeps one name.
    named_nodes: Vec<Instance>,
    named_slots: Vec<(u32, char, Value)>,
}

impl Unifier {
    pub fn clear(&mut self) {
        self.clashes.clear();
        self.nodes.clear();
        self.slots.clear();
        self.named_nodes.clear();
        self.named_slots.clear();
    }

    /// The type with new unknowns for its generics, wildcards and feature variables, and for the features it leaves out.
    pub fn instance(&mut self, types: &Types, ty: TypeId) -> Result<Instance, Mismatch> {
        self.instance_from(types, ty, Some(0))
    }

    /// The same, with its values marked as from `source`, or with no source, left out.
    pub fn instance_from(&mut self, types: &Types, ty: TypeId, source: Option<u32>) -> Result<Instance, Mismatch> {
        self.generics.clear();
        self.variables.clear();
        self.fuel = LARGEST_OPEN_TYPE;
        self.copy(types, ty, source, false)
    }

    fn copy(&mut self, types: &Types, ty: TypeId, source: Option<u32>, is_wanted: bool) -> Result<Instance, Mismatch> {
        self.spend()?;
        if types.features().is_empty() && !types.is_open(ty) && !types.has_wildcard(ty) {
            return Ok(self.add(Node::Closed(ty)));
        }
        let node = match types[ty] {
            Type::Variable(_) => Node::Closed(ty),
            Type::Wildcard => Node::Free,
            Type::Generic(name) => {
                if let Some(&(_, known)) = self.generics.iter().find(|&&(known, _)| known == name) {
                    return Ok(known);
                }
                self.generics.push((name, Instance(self.nodes.len() as u32)));
                Node::Free
            }
            Type::Constant(name) => self.copy_constant(types, name, source, is_wanted).unwrap_or(Node::Closed(ty)),
            Type::Functor { slash, result, argument } => Node::Functor {
                slash,
                result: self.copy(types, result, source, is_wanted)?,
                argument: self.copy(types, argument, source, !is_wanted)?,
            },
        };
        Ok(self.add(node))
    }

    /// `None` if the constant's stem carries no feature.
    fn copy_constant(&mut self, types: &Types, name: Name, source: Option<u32>, is_wanted: bool) -> Option<Node> {
        let (stem, values) = types.atom(name).map_or((name, &[][..]), |atom| (atom.stem, &atom.values));
        let (features, first) = (types.carried_by(stem), self.slots.len() as u32);
        for feature in members(features) {
            let written = values.iter().find(|&&(written, _)| written == feature).map(|&(_, value)| value);
            let slot = match written.zip(source) {
                None => Slot::Free,
                Some((Value::Known(value), source)) => Slot::Given(Given { value, source, is_wanted }),
                Some((Value::Variable(name), _)) => match self.variables.iter().find(|&&(known, _)| known == name) {
                    Some(&(_, slot)) => Slot::Same(slot),
                    None => {
                        self.variables.push((name, self.slots.len() as u32));
                        Slot::Free
                    }
                },
            };
            self.slots.push(slot);
        }
        (features != 0).then_some(Node::Atom { stem, features, first })
    }

    pub fn functor(&mut self, slash: Slash, result: Instance, argument: Instance) -> Instance {
        self.add(Node::Functor { slash, result, argument })
    }

    /// The result and the argument of what must be a functor with this slash.
    pub fn parts(&mut self, types: &Types, whole: Instance, wanted: Slash) -> Result<(Instance, Instance), Mismatch> {
        let whole = self.find(whole);
        match self.node(whole) {
            Node::Functor { slash, result, argument } if slash == wanted => Ok((result, argument)),
            Node::Closed(ty) => {
                let (result, argument) = types.parts(ty, wanted).ok_or(Mismatch::Differ)?;
                Ok((self.add(Node::Closed(result)), self.add(Node::Closed(argument))))
            }
            Node::Free => {
                let (result, argument) = (self.add(Node::Free), self.add(Node::Free));
                self.nodes[whole.0 as usize] = Node::Functor { slash: wanted, result, argument };
                Ok((result, argument))
            }
            _ => Err(Mismatch::Differ),
        }
    }

    pub fn unify(&mut self, types: &Types, one: Instance, other: Instance) -> Result<(), Mismatch> {
        self.fuel = LARGEST_OPEN_TYPE;
        self.merge(types, one, other)
    }

    fn merge(&mut self, types: &Types, one: Instance, other: Instance) -> Result<(), Mismatch> {
        self.spend()?;
        let (one, other) = (self.find(one), self.find(other));
        match (self.node(one), self.node(other)) {
            _ if one == other => Ok(()),
            (Node::Free, _) => self.bind(one, other),
            (_, Node::Free) => self.bind(other, one),
            (Node::Closed(one), Node::Closed(other)) if one == other => Ok(()),
            (Node::Functor { slash, .. }, _) | (_, Node::Functor { slash, .. }) => {
                let (one, other) = (self.parts(types, one, slash)?, self.parts(types, other, slash)?);
                self.merge(types, one.0, other.0)?;
                self.merge(types, one.1, other.1)
            }
            (Node::Atom { stem, features, first }, Node::Atom { stem: other_stem, first: other_first, .. })
                if stem == other_stem =>
            {
                for (offset, feature) in (0..).zip(members(features)) {
                    self.merge_slots(feature, first + offset, other_first + offset)?;
                }
                Ok(())
            }
            _ => Err(Mismatch::Differ),
        }
    }

    fn bind(&mut self, free: Instance, to: Instance) -> Result<(), Mismatch> {
        if self.occurs(free, to)? {
            return Err(Mismatch::Differ);
        }
        self.nodes[free.0 as usize] = Node::Same(to);
        Ok(())
    }

    fn occurs(&mut self, free: Instance, within: Instance) -> Result<bool, Mismatch> {
        self.spend()?;
        let within = self.find(within);
        match self.node(within) {
            Node::Functor { result, argument, .. } => Ok(self.occurs(free, result)? || self.occurs(free, argument)?),
            _ => Ok(within == free),
        }
    }

    fn merge_slots(&mut self, feature: u8, one: u32, other: u32) -> Result<(), Mismatch> {
        let (one, other) = (self.find_slot(one), self.find_slot(other));
        match (self.slots[one as usize], self.slots[other as usize]) {
            _ if one == other => {}
            (Slot::Given(first), Slot::Given(second)) if first.value == second.value => {}
            (Slot::Given(first), Slot::Given(second)) if self.is_lenient => {
                self.clashes.push(FeatureClash { feature: feature.into(), sides: [first, second] });
            }
            (Slot::Given(_), Slot::Given(_)) => return Err(Mismatch::Differ),
            (Slot::Free, _) => self.slots[one as usize] = Slot::Same(other),
            _ => self.slots[other as usize] = Slot::Same(one),
        }
        Ok(())
    }

    /// Writes what the instance has become into the table. What is still free is named in the order of its
    /// appearance, so variants become one type. A feature that is free and shared with no other is left out.
    pub fn resolve(&mut self, types: &mut Types, instance: Instance) -> Result<TypeId, Mismatch> {
        let mut free_slots = SmallVec::new();
        self.fuel = LARGEST_OPEN_TYPE;
        self.gather_free_slots(instance, &mut free_slots)?;
        Ok(self.write(types, instance, &free_slots))
    }

    fn gather_free_slots(&mut self, instance: Instance, found: &mut SmallVec<[u32; 32]>) -> Result<(), Mismatch> {
        self.spend()?;
        match self.node(self.find(instance)) {
            Node::Functor { result, argument, .. } => {
                self.gather_free_slots(result, found)?;
                self.gather_free_slots(argument, found)?;
            }
            Node::Atom { features, first, .. } => {
                let slots = (first..first + features.count_ones()).map(|slot| self.find_slot(slot));
                found.extend(slots.filter(|&slot| matches!(self.slots[slot as usize], Slot::Free)));
            }
            _ => {}
        }
        Ok(())
    }

    fn write(&mut self, types: &mut Types, instance: Instance, free_slots: &[u32]) -> TypeId {
        let instance = self.find(instance);
        match self.node(instance) {
            Node::Closed(ty) => ty,
            Node::Functor { slash, result, argument } => {
                let (result, argument) =
                    (self.write(types, result, free_slots), self.write(types, argument, free_slots));
                types.functor(slash, result, argument)
            }
            Node::Atom { stem, features, first } => {
                let mut values = SmallVec::new();
                for (slot, feature) in (first..).zip(members(features)) {
                    let slot = self.find_slot(slot);
                    if let Slot::Given(given) = self.slots[slot as usize] {
                        values.push((feature, Value::Known(given.value)));
                    } else if free_slots.iter().filter(|&&other| other == slot).count() > 1 {
                        values.push((feature, self.name_slot(types, slot, feature)));
                    }
                }
                types.featured(Atom { stem, values })
            }
            Node::Free | Node::Same(_) => {
                let number = self.named_nodes.iter().position(|&named| named == instance).unwrap_or_else(|| {
                    self.named_nodes.push(instance);
                    self.named_nodes.len() - 1
                });
                match ["?X", "?Y", "?Z"].get(number) {
                    Some(name) => types.generic(name),
                    None => types.generic(&format!("?X{}", number + 1)),
                }
            }
        }
    }

    /// `?n` for the first free slot of `num`, and `?n2` for the next.
    fn name_slot(&mut self, types: &mut Types, slot: u32, feature: u8) -> Value {
        if let Some(&(.., name)) = self.named_slots.iter().find(|&&(named, ..)| named == slot) {
            return name;
        }
        let initial = types.features()[usize::from(feature)].name.chars().find(|c| c.is_alphabetic()).unwrap_or('v');
        let name = types.value(&match self.named_slots.iter().filter(|&&(_, other, _)| other == initial).count() {
            0 => format!("?{initial}"),
            earlier => format!("?{initial}{}", earlier + 1),
        });
        self.named_slots.push((slot, initial, name));
        name
    }

    fn add(&mut self, node: Node) -> Instance {
        self.nodes.push(node);
        Instance(self.nodes.len() as u32 - 1)
    }

    fn node(&self, instance: Instance) -> Node {
        self.nodes[instance.0 as usize]
    }

    fn find(&self, mut instance: Instance) -> Instance {
        while let Node::Same(other) = self.node(instance) {
            instance = other;
        }
        instance
    }

    fn find_slot(&self, mut slot: u32) -> u32 {
        while let Slot::Same(other) = self.slots[slot as usize] {
            slot = other;
        }
        slot
    }

    fn spend(&mut self) -> Result<(), Mismatch> {
        self.fuel = self.fuel.checked_sub(1).ok_or(Mismatch::TooLarge)?;
        Ok(())
    }

    /// How much it holds, as a measure of the work since it was cleared.
    pub fn size(&self) -> usize {
        self.nodes.len() + self.slots.len()
    }
}

/// The features of a set, in order.
fn members(mut features: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let feature = (features != 0).then(|| features.trailing_zeros() as u8)?;
        features &= features - 1;
        Some(feature)
    })
}
