//! Where a run starts: from a solution for some of the samples, and from flat types for others.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::ground::Ground;
use super::state::{Joint, State, Word};
use crate::grammar::{Node, Phrase, Type, TypeId, Types};
use crate::learn::search::problem::{Limits, Problem, Sample};
use crate::learn::search::solution::{Analysis, Solution};
use crate::unify::Extractor;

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
                if holders.last() != Some(&(number as u32)) {
                    holders.push(number as u32);
                }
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
        let written = written.map(|ty| (ty, lexicon.equations.written(corpus, ty))).collect_vec();
        let (mut extractor, mut types) = (Extractor::new(corpus.types()), Types::default());
        let annotations: FxHashMap<TypeId, TypeId> = written
            .into_iter()
            .map(|(ty, term)| (ty, extractor.extract(&lexicon.equations.unifier, term, &mut types)))
            .collect();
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
                    &lexicon.equations.unifier,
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
}
