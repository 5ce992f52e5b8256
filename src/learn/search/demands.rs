//! The demands that the samples of a search make of each word.
//!
//! Demands that exclude one another need an entry each. That settles many a question with no search.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::corpus::Corpus;
use crate::grammar::{Phrase, Type, TypeId, WordId};
use crate::learn::demand::DemandTable;
use crate::learn::tuning::{COMPARED_DEMANDS, DEMAND_COMPARISON_STEPS};

/// One of the distinct phrases of a search, by its index.
pub type Sample = usize;

pub struct Demands {
    pub table: DemandTable,
    /// The samples that make each demand of each word, the shortest first.
    of_word: Vec<IndexMap<TypeId, Vec<u32>, FxBuildHasher>>,
}

impl Demands {
    pub fn new(corpus: &Corpus, phrases: &[&Phrase]) -> Self {
        let mut table = DemandTable::default();
        let mut of_word = vec![IndexMap::<_, Vec<u32>, _>::default(); corpus.vocabulary().len()];
        let mut by_length: Vec<Sample> = (0..phrases.len()).collect();
        by_length.sort_by_key(|&sample| phrases[sample].nodes().len());
        for sample in by_length {
            table.read(corpus.types(), corpus.goal(), phrases[sample], |word, demand| {
                of_word[word.index()].entry(demand).or_default().push(sample as u32);
            });
        }
        Self { table, of_word }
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
        let mut made: Vec<(TypeId, Sample)> = made.take(COMPARED_DEMANDS).collect();
        // The more that a demand says, the more others it excludes.
        made.sort_by_cached_key(|&(demand, sample)| (Some(sample) != first, std::cmp::Reverse(self.weight(demand))));
        let mut chosen: Vec<(TypeId, Sample)> = Vec::new();
        for (demand, sample) in made {
            if chosen.iter().all(|&(other, _)| self.table.exclude(demand, other)) {
                chosen.push((demand, sample));
            }
        }
        chosen
    }

    fn weight(&self, demand: TypeId) -> usize {
        let known = |ty: TypeId| usize::from(self.table.types[ty] != Type::Wildcard);
        let weight = |ty| {
            if let Type::Functor { argument, .. } = self.table.types[ty] { 2 + known(argument) } else { known(ty) }
        };
        self.table.types.results(demand).take(DEMAND_COMPARISON_STEPS).map(weight).sum()
    }
}
