//! What each sample asks of a word's type, whatever the other words are.
//!
//! Demands that exclude one another need an entry each. That settles many a question with no search.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::problem::Sample;
use crate::grammar::{Node, Phrase, Type, TypeId, Types, WordId};
use crate::learn::Corpus;

/// Of a word's distinct demands, only this many are compared.
const COMPARED: usize = 300;
/// Two demands that are not told apart within this many steps count as compatible.
const COMPARISON_STEPS: usize = 200;

pub struct Demands {
    /// The demands are types in which a wildcard stands for whatever the sample leaves open.
    pub types: Types,
    /// The samples that make each demand of each word, the shortest first.
    of_word: Vec<IndexMap<TypeId, Vec<u32>, FxBuildHasher>>,
}

impl Demands {
    pub fn new(corpus: &Corpus, phrases: &[&Phrase]) -> Self {
        let mut demands =
            Self { types: corpus.types().clone(), of_word: vec![IndexMap::default(); corpus.vocabulary().len()] };
        let unknown = demands.types.intern(Type::Wildcard);
        let mut by_length: Vec<Sample> = (0..phrases.len()).collect();
        by_length.sort_by_key(|&sample| phrases[sample].nodes().len());
        let mut pending = Vec::new();
        for sample in by_length {
            let (phrase, types) = (phrases[sample], &mut demands.types);
            let nodes = phrase.nodes();
            let starts = if phrase.annotations().next().is_some() { phrase.starts() } else { Vec::new() };
            pending.push(if phrase.is_sentence() { corpus.goal() } else { unknown });
            for (index, &node) in nodes.iter().enumerate().rev() {
                let demand = pending.pop().expect("a phrase is a whole tree");
                let written = |index: usize| {
                    if let Node::Annotate(ty) = nodes[index] {
                        Some(ty).filter(|&ty| corpus.types().is_ground(ty))
                    } else {
                        None
                    }
                };
                match node {
                    Node::Word(word) => demands.of_word[word.index()].entry(demand).or_default().push(sample as u32),
                    Node::Annotate(_) => pending.push(written(index).unwrap_or(demand)),
                    Node::Open(count) => pending.extend((0..count).map(|_| unknown)),
                    Node::Apply(slash) => {
                        let argument =
                            starts.get(index - 1).and_then(|&right| written(slash.orient(right - 1, index - 1).1));
                        let functor = types.functor(slash, demand, argument.unwrap_or(unknown));
                        pending.extend(<[_; 2]>::from(slash.orient(functor, unknown)));
                    }
                }
            }
        }
        demands
    }

    /// For each distinct demand on the word, the samples that make it.
    pub fn samples(&self, word: WordId) -> impl Iterator<Item = &[u32]> {
        self.of_word[word.index()].values().map(Vec::as_slice)
    }

    /// Demands on the word that exclude one another, each with a sample that makes it. Only samples
    /// that `counts` lets through are looked at, and those that `first` picks out are tried first.
    pub fn exclusive(
        &self,
        word: WordId,
        counts: impl Fn(Sample) -> bool,
        first: Option<Sample>,
    ) -> Vec<(TypeId, Sample)> {
        let witness = |samples: &Vec<u32>| {
            let mut samples = samples.iter().map(|&sample| sample as Sample);
            samples.clone().find(|&sample| counts(sample)).or_else(|| samples.find(|&sample| Some(sample) == first))
        };
        let made = self.of_word[word.index()].iter().filter_map(|(&demand, samples)| Some((demand, witness(samples)?)));
        let mut made: Vec<(TypeId, Sample)> = made.take(COMPARED).collect();
        // The more that a demand says, the more others it excludes.
        made.sort_by_cached_key(|&(demand, sample)| (Some(sample) != first, std::cmp::Reverse(self.weight(demand))));
        let mut chosen: Vec<(TypeId, Sample)> = Vec::new();
        for (demand, sample) in made {
            if chosen.iter().all(|&(other, _)| self.exclude(demand, other)) {
                chosen.push((demand, sample));
            }
        }
        chosen
    }

    fn weight(&self, demand: TypeId) -> usize {
        let known = |ty: TypeId| usize::from(self.types[ty] != Type::Wildcard);
        let weight =
            |ty| if let Type::Functor { argument, .. } = self.types[ty] { 2 + known(argument) } else { known(ty) };
        self.types.results(demand).take(COMPARISON_STEPS).map(weight).sum()
    }

    fn exclude(&self, a: TypeId, b: TypeId) -> bool {
        let mut pending: smallvec::SmallVec<[_; 16]> = smallvec::smallvec![(a, b)];
        for _ in 0..COMPARISON_STEPS {
            let Some((a, b)) = pending.pop() else { break };
            match (self.types[a], self.types[b]) {
                (Type::Wildcard, _) | (_, Type::Wildcard) => {}
                _ if a == b => {}
                (Type::Functor { slash, result, argument }, _) => match self.types.parts(b, slash) {
                    Some(parts) => pending.extend([(argument, parts.1), (result, parts.0)]),
                    None => return true,
                },
                _ => return true,
            }
        }
        false
    }
}
