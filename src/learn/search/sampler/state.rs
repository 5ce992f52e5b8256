//! A structure for each sample and a ground type for each use of a word, with their counts.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::ground::Ground;
use crate::grammar::{Phrase, Slash, Type, TypeId, WordId};
use crate::learn::search::problem::{Problem, Sample};
use crate::unify::Slot;

/// A node of a drawn structure, in post-order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Joint {
    /// `None` at a word.
    pub slash: Option<Slash>,
    pub is_annotated: bool,
}

/// A sample's types and joints.
pub type Saved = (SmallVec<[TypeId; 16]>, SmallVec<[Joint; 32]>);

#[derive(Clone, Debug, Default)]
pub struct Word {
    /// Each type in use with its count, the commonest first.
    pub entries: SmallVec<[(TypeId, u32); 3]>,
    /// The assigned types with their slots. They are apart from `capacity` and are not in `entries`.
    pub assigned: Vec<(TypeId, Slot)>,
    pub capacity: usize,
    /// Scales the weight of types past the capacity. It falls while the word has too many.
    pub tolerance: f64,
    /// The samples that hold it, as indexes into `State::samples`.
    pub samples: Vec<u32>,
}

impl Word {
    pub fn excess(&self) -> usize {
        self.entries.len().saturating_sub(self.capacity)
    }

    pub fn is_assigned(&self, ty: TypeId) -> bool {
        self.assigned.iter().any(|&(assigned, _)| assigned == ty)
    }

    /// Whether the type is past the word's capacity.
    pub fn overflows_with(&self, ty: TypeId) -> bool {
        self.entries.iter().skip(self.capacity).any(|&(other, _)| other == ty)
    }
}

#[derive(Clone)]
pub struct State<'a> {
    /// Whether categories have been told apart.
    pub is_refined: bool,
    pub problem: &'a Problem<'a>,
    pub samples: Vec<Sample>,
    pub ground: Ground,
    pub goal: TypeId,
    /// The ground type of each annotation that asks for one.
    pub annotations: FxHashMap<TypeId, TypeId>,
    /// In the order of their first use.
    pub words: Vec<Word>,
    /// The word of the corpus that each of `words` is.
    pub ids: Vec<WordId>,
    /// Where each sample's uses start, and then where the last ends.
    pub starts: Vec<usize>,
    pub use_words: Vec<u32>,
    pub use_types: Vec<TypeId>,
    /// A sample's joints start at twice the start of its uses.
    pub joints: Vec<Joint>,
    pub is_placed: Vec<bool>,
    pub unplaced: usize,
    /// The entries past their words' capacities.
    pub excess: usize,
    /// How many words have each type that any has.
    pub holders: indexmap::IndexMap<TypeId, u32, rustc_hash::FxBuildHasher>,
    pub entry_count: usize,
}

impl<'a> State<'a> {
    pub fn uses(&self, sample: usize) -> Range<usize> {
        self.starts[sample]..self.starts[sample + 1]
    }

    pub fn joint_range(&self, sample: usize) -> Range<usize> {
        2 * self.starts[sample]..2 * self.starts[sample + 1] - 1
    }

    pub fn phrase(&self, sample: usize) -> &'a Phrase {
        self.problem.phrases[self.samples[sample]]
    }

    pub fn word(&self, at: usize) -> &Word {
        &self.words[self.use_words[at] as usize]
    }

    /// The types with which a sample uses the word at this index.
    pub fn types_of(&self, word: usize, sample: usize) -> impl Iterator<Item = TypeId> + '_ {
        self.uses(sample).filter(move |&at| self.use_words[at] as usize == word).map(|at| self.use_types[at])
    }

    pub fn unplaced_samples(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.samples.len()).filter(|&sample| !self.is_placed[sample])
    }

    pub fn save(&self, sample: usize) -> Saved {
        (self.use_types[self.uses(sample)].into(), self.joints[self.joint_range(sample)].into())
    }

    pub fn restore(&mut self, sample: usize, (types, joints): &Saved) {
        self.lift(sample);
        let (uses, joint_range) = (self.uses(sample), self.joint_range(sample));
        self.use_types[uses].copy_from_slice(types);
        self.joints[joint_range].copy_from_slice(joints);
        self.place(sample);
    }

    /// Counts the sample's uses.
    pub fn place(&mut self, sample: usize) {
        self.is_placed[sample] = true;
        self.unplaced -= 1;
        for at in self.uses(sample) {
            let (word, ty) = (&mut self.words[self.use_words[at] as usize], self.use_types[at]);
            match word.entries.iter().position(|&(other, _)| other == ty) {
                Some(mut rank) => {
                    word.entries[rank].1 += 1;
                    while rank > 0 && word.entries[rank - 1].1 < word.entries[rank].1 {
                        word.entries.swap(rank - 1, rank);
                        rank -= 1;
                    }
                }
                None if word.is_assigned(ty) => {}
                None => {
                    word.entries.push((ty, 1));
                    self.excess += usize::from(word.entries.len() > word.capacity);
                    self.entry_count += 1;
                    *self.holders.entry(ty).or_default() += 1;
                }
            }
        }
    }

    /// Stops counting the sample's uses, if they were counted.
    pub fn lift(&mut self, sample: usize) {
        if !std::mem::take(&mut self.is_placed[sample]) {
            return;
        }
        self.unplaced += 1;
        for at in self.uses(sample) {
            let (word, ty) = (&mut self.words[self.use_words[at] as usize], self.use_types[at]);
            let Some(mut rank) = word.entries.iter().position(|&(other, _)| other == ty) else { continue };
            word.entries[rank].1 -= 1;
            while word.entries.get(rank + 1).is_some_and(|next| next.1 > word.entries[rank].1) {
                word.entries.swap(rank, rank + 1);
                rank += 1;
            }
            if word.entries[rank].1 == 0 {
                self.excess -= usize::from(word.entries.len() > word.capacity);
                word.entries.pop();
                self.entry_count -= 1;
                self.holders[&ty] -= 1;
                if self.holders[&ty] == 0 {
                    self.holders.swap_remove(&ty);
                }
            }
        }
    }

    /// Counts all again after types have been changed in place.
    pub fn recount(&mut self) {
        for word in &mut self.words {
            word.entries.clear();
        }
        self.holders.clear();
        (self.excess, self.entry_count, self.unplaced) = (0, 0, self.samples.len());
        for sample in 0..self.samples.len() {
            if self.is_placed[sample] {
                self.place(sample);
            }
        }
        let types = self.ground.types();
        let atoms =
            types.subtypes(self.types_in_use()).into_iter().filter(|&ty| !matches!(types[ty], Type::Functor { .. }));
        self.ground.set_atoms(atoms.collect());
    }

    fn types_in_use(&self) -> impl Iterator<Item = TypeId> + '_ {
        self.holders.keys().chain(self.annotations.values()).copied()
    }

    /// Replaces atoms by types, everywhere.
    pub fn substitute(&mut self, images: &FxHashMap<TypeId, TypeId>) {
        let in_use = self.types_in_use().collect_vec();
        let images = self.ground.substitute(in_use, |atom| images.get(&atom).copied().unwrap_or(atom));
        let assigned = self.words.iter_mut().flat_map(|word| word.assigned.iter_mut().map(|(ty, _)| ty));
        for ty in self.use_types.iter_mut().chain(self.annotations.values_mut()).chain(assigned) {
            *ty = images[ty.index()];
        }
        self.recount();
    }

    /// Whether the sample is unplaced, or uses a type past some word's capacity.
    pub fn is_uncovered(&self, sample: usize) -> bool {
        !self.is_placed[sample] || self.uses(sample).any(|at| self.word(at).overflows_with(self.use_types[at]))
    }

    /// The uses of types past their words' capacities, and the unplaced samples.
    pub fn faults(&self) -> usize {
        let overflowing = self.words.iter().flat_map(|word| word.entries.iter().skip(word.capacity));
        self.unplaced + overflowing.map(|&(_, count)| count as usize).sum::<usize>()
    }
}
