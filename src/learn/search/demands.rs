//! The demands that the samples of a search make of each word.
//!
//! Demands that exclude one another need an entry each. That settles many a question with no search.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::budget::{Budget, Exhausted};
use crate::corpus::Corpus;
use crate::grammar::{Phrase, Type, TypeId, WordId};
use crate::learn::demand::DemandTable;
use crate::learn::tuning::{COMPARED_DEMANDS, DEMAND_COMPARISON_STEPS};
use crate::unify::Slot;

/// One of the distinct phrases of a search, by its index.
pub type Sample = usize;

pub struct Demands {
    pub table: DemandTable,
    of_word: FxHashMap<WordId, Made>,
    /// The demands of each typed sample, from the left: one whose annotations give a whole type to every word that has
    /// no assignments, as in a treebank.
    typed: Vec<Option<Box<[TypeId]>>>,
    /// The place of each whole type among those that are demanded of its word, the commonest first.
    ranks: FxHashMap<(WordId, TypeId), Slot>,
}

#[derive(Default)]
struct Made {
    /// The samples that make each demand, the shortest first.
    samples: IndexMap<TypeId, Vec<u32>, FxBuildHasher>,
    uses: usize,
}

impl Demands {
    /// It fails only if the search is abandoned.
    pub fn new(corpus: &Corpus, phrases: &[&Phrase], budget: &mut Budget) -> Result<Self, Exhausted> {
        let mut table = DemandTable::default();
        let mut of_word: FxHashMap<WordId, Made> = FxHashMap::default();
        let (mut typed, mut uses) = (vec![None; phrases.len()], Vec::new());
        let mut by_length: Vec<Sample> = (0..phrases.len()).collect();
        by_length.sort_by_key(|&sample| phrases[sample].nodes().len());
        for sample in by_length {
            let phrase = phrases[sample];
            budget.charge(2 * phrase.nodes().len() as u64)?;
            uses.clear();
            table.read(corpus.types(), corpus.goal(), phrase, |word, demand| {
                let made = of_word.entry(word).or_default();
                made.samples.entry(demand).or_default().push(sample as u32);
                made.uses += 1;
                uses.push((word, demand));
            });
            let is_whole = |&(word, ty): &(_, _)| !table.types.has_wildcard(ty) || !corpus.assigned(word).is_empty();
            // With features, no annotation gives a whole type.
            let can_be_typed = corpus.types().features().is_empty() && phrase.annotations().next().is_some();
            if can_be_typed && phrase.is_full() && uses.iter().all(is_whole) {
                typed[sample] = Some(uses.iter().rev().map(|&(_, demand)| demand).collect());
            }
        }
        let mut ranks = FxHashMap::default();
        for (&word, made) in &of_word {
            let whole = made.samples.iter().filter(|&(&demand, _)| !table.types.has_wildcard(demand));
            let commonest_first = whole.sorted_by_key(|(_, samples)| std::cmp::Reverse(samples.len()));
            ranks.extend(commonest_first.map(|(&demand, _)| (word, demand)).zip(0..));
        }
        Ok(Self { table, of_word, typed, ranks })
    }

    /// For each distinct demand on the word, the samples that make it.
    pub fn samples(&self, word: WordId) -> impl Iterator<Item = &[u32]> {
        self.on(word).map(|(_, samples)| samples.as_slice())
    }

    fn on(&self, word: WordId) -> impl Iterator<Item = (&TypeId, &Vec<u32>)> {
        self.of_word.get(&word).into_iter().flat_map(|made| &made.samples)
    }

    /// How often the samples use the word.
    pub fn uses(&self, word: WordId) -> usize {
        self.of_word.get(&word).map_or(0, |made| made.uses)
    }

    /// How many distinct demands they make of it.
    pub fn count(&self, word: WordId) -> usize {
        self.of_word.get(&word).map_or(0, |made| made.samples.len())
    }

    /// Roughly the steps of [`Demands::exclusive`].
    pub fn cost(&self, word: WordId) -> u64 {
        16 * self.count(word).min(COMPARED_DEMANDS) as u64
    }

    /// The demand on each word of a typed sample.
    pub fn types(&self, sample: Sample) -> Option<&[TypeId]> {
        self.typed[sample].as_deref()
    }

    /// How many of the word's whole types are commoner than this one.
    pub fn rank(&self, word: WordId, ty: TypeId) -> Slot {
        self.ranks[&(word, ty)]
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
        let made = self.on(word).filter_map(|(&demand, samples)| Some((demand, witness(samples)?)));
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
