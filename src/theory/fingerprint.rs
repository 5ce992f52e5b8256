//! A number that variants share and other grammars do not, so that long lists need not be kept.
//!
//! Subtypes are coloured by their parts, their wholes and their words until all differ. Where that
//! leaves a tie, each of the tied is singled out in turn. The colours then order the subtypes, and
//! the least listing of the grammar in such an order is hashed to 128 bits.

use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use crate::budget::{Budget, Exhausted};
use crate::grammar::{Grammar, Type, TypeId, Types};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fingerprint(u128);

impl Grammar {
    /// Among grammars of one vocabulary, equal just for those that differ by a renaming of variables.
    pub fn fingerprint(&self, budget: &mut Budget) -> Result<Fingerprint, Exhausted> {
        let entries: Vec<_> = self.assignments().map(|(word, ty)| (word.index(), ty)).collect();
        Fingerprint::new(self.types(), &entries, budget)
    }
}

impl Fingerprint {
    /// Of a multiset of labelled types, up to a renaming of variables.
    pub fn new(types: &Types, entries: &[(usize, TypeId)], budget: &mut Budget) -> Result<Self, Exhausted> {
        let graph = Graph { types, entries, nodes: types.subtypes(entries.iter().map(|&(_, ty)| ty)) };
        let (mut pending, mut least) = (vec![graph.first_colours()], u128::MAX);
        while let Some(mut colours) = pending.pop() {
            let order = graph.refine(&mut colours, budget)?;
            let Some(tied) = order.chunk_by(|a, b| a.0 == b.0).find(|tied| tied.len() > 1) else {
                least = least.min(xxh3_128(&graph.listing(&order)));
                continue;
            };
            for &(colour, ty) in tied {
                budget.spend(16 * colours.len() as u64)?;
                let mut colours = colours.clone();
                colours[ty.index()] = mix(colour, 0);
                pending.push(colours);
            }
        }
        Ok(Self(least))
    }
}

struct Graph<'a> {
    types: &'a Types,
    entries: &'a [(usize, TypeId)],
    /// Parts before wholes.
    nodes: Vec<TypeId>,
}

fn mix(a: u64, b: u64) -> u64 {
    xxh3_64(&(u128::from(a) << 64 | u128::from(b)).to_le_bytes())
}

impl Graph<'_> {
    fn first_colours(&self) -> Vec<u64> {
        let mut colours = vec![0u64; self.types.len()];
        for &ty in &self.nodes {
            colours[ty.index()] = match self.types[ty] {
                Type::Constant(name) | Type::Generic(name) => xxh3_64(self.types.name(name).as_bytes()),
                Type::Functor { slash, .. } => 1 + slash as u64,
                _ => 0,
            };
        }
        for &(label, ty) in self.entries {
            colours[ty.index()] = colours[ty.index()].wrapping_add(mix(label as u64, 0));
        }
        colours
    }

    /// Recolours until no more nodes come apart, and gives the nodes by colour.
    fn refine(&self, colours: &mut [u64], budget: &mut Budget) -> Result<Vec<(u64, TypeId)>, Exhausted> {
        let parts = |&ty: &TypeId| match self.types[ty] {
            Type::Functor { result, argument, .. } => Some([ty, result, argument].map(TypeId::index)),
            _ => None,
        };
        let mut distinct = 0;
        loop {
            budget.spend(4 * (self.nodes.len() + self.entries.len()) as u64)?;
            for [whole, result, argument] in self.nodes.iter().filter_map(parts) {
                colours[whole] = mix(colours[whole], mix(colours[result], colours[argument]));
            }
            for [whole, result, argument] in self.nodes.iter().rev().filter_map(parts) {
                colours[result] = colours[result].wrapping_add(mix(colours[whole], 1));
                colours[argument] = colours[argument].wrapping_add(mix(colours[whole], 2));
            }
            let mut order: Vec<_> = self.nodes.iter().map(|&ty| (colours[ty.index()], ty)).collect();
            order.sort_unstable();
            let now = order.chunk_by(|a, b| a.0 == b.0).count();
            if now <= distinct || now == order.len() {
                return Ok(order);
            }
            distinct = now;
        }
    }

    /// The whole graph, with each node known by its place in `order`.
    fn listing(&self, order: &[(u64, TypeId)]) -> Vec<u8> {
        let mut places = vec![0; self.types.len()];
        for (place, &(_, ty)) in order.iter().enumerate() {
            places[ty.index()] = place;
        }
        let mut bytes = Vec::new();
        let mut write = |numbers: &[usize], text: &str| {
            bytes.extend(numbers.iter().flat_map(|&number| (number as u32).to_le_bytes()).chain(text.bytes()));
        };
        for &(_, ty) in order {
            match self.types[ty] {
                Type::Functor { slash, result, argument } => {
                    write(&[slash as usize, places[result.index()], places[argument.index()]], "");
                }
                Type::Constant(name) | Type::Generic(name) => {
                    write(&[2, self.types.name(name).len()], self.types.name(name))
                }
                _ => write(&[3], ""),
            }
        }
        let mut entries: Vec<_> = self.entries.iter().map(|&(label, ty)| [4, label, places[ty.index()]]).collect();
        entries.sort_unstable();
        write(entries.as_flattened(), "");
        bytes
    }
}
