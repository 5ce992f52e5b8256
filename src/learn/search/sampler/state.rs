//! A structure for each sample and a ground type for each use of a word, with their counts.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::ground::Ground;
use crate::grammar::{Derivation, Node, Phrase, Slash, Step, Type, TypeId, Types, WordId};
use crate::learn::finish::Extractor;
use crate::learn::search::problem::{Limits, Problem, Sample, Slot};
use crate::learn::search::solution::{Analysis, Solution};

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
    ids: Vec<WordId>,
    /// Where each sample's uses start, and then where the last ends.
    starts: Vec<usize>,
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
    /// Starts from what `base` covers. Its variables become atoms of their own, or else the goal.
    pub fn new(
        problem: &'a Problem<'a>,
        limits: &Limits,
        samples: &[Sample],
        base: &Solution,
        keeps_variables: bool,
    ) -> Self {
        let corpus = problem.corpus;
        let (mut index, mut ids, mut words) =
            (vec![u32::MAX; corpus.vocabulary().len()], Vec::new(), Vec::<Word>::new());
        let (mut starts, mut use_words) = (vec![0], Vec::new());
        for (number, &sample) in samples.iter().enumerate() {
            for word in problem.phrases[sample].words() {
                if index[word.index()] == u32::MAX {
                    index[word.index()] = words.len() as u32;
                    ids.push(word);
                    words.push(Word {
                        capacity: problem.capacity(limits, word).unwrap_or(usize::MAX),
                        tolerance: 1.0,
                        ..Word::default()
                    });
                }
                use_words.push(index[word.index()]);
                let holders = &mut words[index[word.index()] as usize].samples;
                holders.extend((holders.last() != Some(&(number as u32))).then_some(number as u32));
            }
            starts.push(use_words.len());
        }

        let mut lexicon = base.lexicon.clone();
        let assigned = ids.iter().flat_map(|&word| corpus.assigned(word).iter().map(|&(ty, _)| ty));
        let annotations = samples.iter().flat_map(|&sample| problem.phrases[sample].annotations());
        let written = std::iter::once(corpus.goal())
            .chain(assigned)
            .chain(annotations)
            .filter(|&ty| !corpus.is_room(ty))
            .unique();
        let written = written.map(|ty| (ty, lexicon.typing.written(corpus, ty))).collect_vec();
        let (mut extractor, mut types) = (Extractor::new(&lexicon.typing.unifier, corpus.types()), Types::default());
        let annotations: FxHashMap<TypeId, TypeId> =
            written.into_iter().map(|(ty, term)| (ty, extractor.extract(term, &mut types))).collect();
        for (word, &id) in words.iter_mut().zip(&ids) {
            word.assigned = (0..)
                .zip(corpus.assigned(id))
                .filter_map(|(slot, (ty, _))| Some((*annotations.get(ty)?, slot)))
                .collect();
            if !corpus.assigned(id).is_empty() {
                word.capacity = problem.assigned_slots(limits, id).count() - word.assigned.len();
            }
        }
        let goal = annotations[&corpus.goal()];
        let mut state = Self {
            problem,
            samples: samples.to_vec(),
            ground: Ground::new(Types::default(), vec![goal]),
            goal,
            annotations,
            words,
            ids,
            use_types: vec![goal; use_words.len()],
            joints: vec![Joint::default(); 2 * use_words.len()],
            starts,
            use_words,
            is_placed: vec![false; samples.len()],
            unplaced: samples.len(),
            excess: 0,
            is_refined: false,
            holders: Default::default(),
            entry_count: 0,
        };
        for (number, &sample) in samples.iter().enumerate() {
            let Some(Analysis { structure, slots }) = base.analysis(sample) else { continue };
            for (at, (word, &slot)) in state.uses(number).zip(structure.words().zip(slots)) {
                state.use_types[at] = extractor.extract(
                    lexicon.known_entry(word, slot).expect("a covered sample's entries are in use"),
                    &mut types,
                );
            }
            state.set_joints(number, structure);
            state.place(number);
        }
        state.ground = Ground::new(types, vec![goal]);
        let is_variable = |types: &Types, ty| matches!(types[ty], Type::Variable(_));
        let variables =
            state.ground.types().ids().filter(|&ty| !keeps_variables && is_variable(state.ground.types(), ty));
        state.substitute(&variables.map(|variable| (variable, goal)).collect());
        state
    }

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

    /// Whether the sample is a full structure that nothing written bears on.
    pub fn is_plain(&self, sample: usize) -> bool {
        let phrase = self.phrase(sample);
        phrase.annotations().next().is_none()
            && phrase.is_full()
            && self.uses(sample).all(|at| self.word(at).assigned.is_empty())
    }

    /// Places a plain sample with the goal for the type of every argument.
    pub fn place_flat(&mut self, sample: usize) {
        self.set_joints(sample, self.phrase(sample));
        let (mut pending, mut uses) = (vec![self.goal], self.uses(sample));
        for at in self.joint_range(sample).rev() {
            let ty = pending.pop().expect("joints form a tree");
            match self.joints[at].slash {
                None => self.use_types[uses.next_back().expect("a joint a word")] = ty,
                Some(slash) => {
                    pending.extend(<[_; 2]>::from(slash.orient(self.ground.functor(slash, ty, self.goal), self.goal)))
                }
            }
        }
        self.place(sample);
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

    fn set_joints(&mut self, sample: usize, structure: &Phrase) {
        let mut at = self.joint_range(sample).start;
        for &node in structure.nodes() {
            if let Node::Annotate(ty) = node {
                self.joints[at - 1].is_annotated |= self.annotations.contains_key(&ty);
            } else {
                self.joints[at] = Joint {
                    slash: if let Node::Apply(slash) = node { Some(slash) } else { None },
                    is_annotated: false,
                };
                at += 1;
            }
        }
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
        self.words.iter_mut().for_each(|word| word.entries.clear());
        self.holders.clear();
        (self.excess, self.entry_count, self.unplaced) = (0, 0, self.samples.len());
        (0..self.samples.len()).for_each(|sample| {
            if self.is_placed[sample] {
                self.place(sample);
            }
        });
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
        self.use_types
            .iter_mut()
            .chain(self.annotations.values_mut())
            .chain(assigned)
            .for_each(|ty| *ty = images[ty.index()]);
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

    /// The choices for the covered samples, put through the unifier.
    pub fn solution(&self) -> Solution {
        let mut solution = Solution::new(self.problem);
        solution.is_refined = self.is_refined;
        for sample in (0..self.samples.len()).filter(|&sample| !self.is_uncovered(sample)) {
            let slots = self.uses(sample).map(|at| self.slot(at)).collect();
            solution.add(self.problem, self.samples[sample], Analysis { structure: self.structure(sample), slots });
        }
        solution
    }

    fn slot(&self, at: usize) -> Slot {
        let (word, ty) = (self.word(at), self.use_types[at]);
        match word.entries.iter().position(|&(other, _)| other == ty) {
            Some(rank) => (0..).filter(|&slot| word.assigned.iter().all(|&(_, taken)| taken != slot)).nth(rank),
            None => word.assigned.iter().find(|&&(assigned, _)| assigned == ty).map(|&(_, slot)| slot),
        }
        .expect("a placed use is counted or assigned")
    }

    fn structure(&self, sample: usize) -> Phrase {
        let phrase = self.phrase(sample);
        if phrase.is_full() {
            return phrase.clone();
        }
        let (mut words, mut open, mut steps) = (self.uses(sample).enumerate(), Vec::new(), Vec::new());
        let mut end = 0;
        for joint in &self.joints[self.joint_range(sample)] {
            let node = match joint.slash {
                Some(slash) => {
                    open.pop();
                    Node::Apply(slash)
                }
                None => {
                    let (position, at) = words.next().expect("a joint a word");
                    open.push(position);
                    end = position + 1;
                    Node::Word(self.ids[self.use_words[at] as usize])
                }
            };
            steps.push(Step { node, ty: self.goal, words: open[open.len() - 1]..end });
        }
        Derivation { steps }.annotated_like(phrase, |_| true)
    }
}
