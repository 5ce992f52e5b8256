//! A small grammar under construction, with how often each of its parts is used.

use indexmap::IndexSet;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::grammar::{Slash, Type, TypeId, Types, WordId};

/// An index into [`Draft::shapes`].
pub type Ty = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Variable,
    Constant(TypeId),
    Functor { slash: Slash, result: Ty, argument: Ty },
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub word: WordId,
    pub ty: Ty,
    pub uses: u32,
}

/// Types are numbered in the order of their first mention, so drafts that differ only in names are equal.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// Each type once, parts before wholes.
    pub shapes: Vec<Shape>,
    /// How often each type is applied to an argument.
    pub applications: Vec<u32>,
    /// In the order of the words. A word's assigned entries come first.
    pub entries: Vec<Entry>,
    /// The goal, and then the types of annotations and the named variables of assignments.
    pub written: Vec<Ty>,
    /// What it costs to spell out the lessons that it does not generate.
    pub spelled: f64,
    /// How many starred phrases it generates.
    pub stars: usize,
    /// Its description length, in nats.
    pub cost: f64,
}

/// A draft with more types than this is not worked on.
pub const MOST_TYPES: usize = 2_000;

impl Draft {
    /// The draft of what a text writes, unless that is too much.
    pub fn of_written(types: &Types, written: &IndexSet<TypeId>, assigned: &[(WordId, TypeId)]) -> Option<Self> {
        let parts = parts_in_order(types, written.iter().copied().chain(assigned.iter().map(|&(_, ty)| ty)))?;
        let place = |ty: TypeId| parts.get_index_of(&ty).expect("all parts are listed") as Ty;
        let shape = |&ty: &TypeId| match types[ty] {
            Type::Constant(_) => Shape::Constant(ty),
            Type::Variable(_) | Type::Generic(_) | Type::Wildcard => Shape::Variable,
            Type::Functor { slash, result, argument } => {
                Shape::Functor { slash, result: place(result), argument: place(argument) }
            }
        };
        let mut entries: Vec<Entry> =
            assigned.iter().map(|&(word, ty)| Entry { word, ty: place(ty), uses: 0 }).collect();
        entries.sort_by_key(|entry| entry.word);
        Some(Self {
            shapes: parts.iter().map(shape).collect(),
            applications: vec![0; parts.len()],
            entries,
            written: written.iter().map(|&ty| place(ty)).collect(),
            ..Self::default()
        })
    }

    /// The places of a word's entries.
    pub fn entries_of(&self, word: WordId) -> std::ops::Range<usize> {
        self.entries.partition_point(|entry| entry.word < word)
            ..self.entries.partition_point(|entry| entry.word <= word)
    }

    /// The words in whose types the type at this place occurs.
    pub fn words_mentioning(&self, part: usize) -> Vec<WordId> {
        let mut mentions = Vec::new();
        for (ty, &shape) in self.shapes.iter().enumerate() {
            mentions.push(match shape {
                Shape::Functor { result, argument, .. } if ty != part => {
                    mentions[result as usize] || mentions[argument as usize]
                }
                _ => ty == part,
            });
        }
        self.entries.iter().filter(|entry| mentions[entry.ty as usize]).map(|entry| entry.word).collect()
    }

    /// The same for drafts of the same grammar, whatever their counts.
    pub fn fingerprint(&self) -> u64 {
        // The standard hashers are slow or as narrow as the platform, and a collision would change the result.
        let shapes = self.shapes.iter().map(|&shape| match shape {
            Shape::Variable => 0,
            Shape::Constant(ty) => 1 | (ty.index() as u64) << 2,
            Shape::Functor { slash, result, argument } => {
                (2 + slash as u64) | u64::from(result) << 2 | u64::from(argument) << 18
            }
        });
        let entries = self.entries.iter().map(|entry| (entry.word.index() as u64) << 16 | u64::from(entry.ty));
        shapes.chain(entries).fold(self.shapes.len() as u64, |hash, part| xxh3_64_with_seed(&part.to_le_bytes(), hash))
    }
}

/// The subtypes of `roots` in the order of their mention, parts before wholes, unless there are too many.
/// Their ids will not do, as those depend on earlier edits.
pub fn parts_in_order(types: &Types, roots: impl IntoIterator<Item = TypeId>) -> Option<IndexSet<TypeId>> {
    let mut parts = IndexSet::new();
    for root in roots {
        let mut pending = vec![root];
        while let Some(ty) = pending.pop() {
            match types[ty] {
                Type::Functor { result, argument, .. } if !(parts.contains(&result) && parts.contains(&argument)) => {
                    pending.extend([ty, argument, result]);
                }
                _ => _ = parts.insert(ty),
            }
            if parts.len() > MOST_TYPES {
                return None;
            }
        }
    }
    Some(parts)
}
