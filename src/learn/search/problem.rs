//! What a search is asked: distinct samples, and the limits that a grammar must keep to.

use std::cell::RefCell;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::demands::Demands;
pub use super::demands::Sample;
use crate::budget::{Budget, Exhausted};
use crate::corpus::{Corpus, DemandTable, LineId};
use crate::grammar::{Phrase, WordId};
use crate::learn::blame::Ranks;
use crate::learn::outcome::LeftOut;
use crate::unify::Slot;

pub struct Problem<'a> {
    pub corpus: &'a Corpus,
    /// In the order of the text.
    pub phrases: Vec<&'a Phrase>,
    /// The lines that write each phrase.
    pub lines: Vec<SmallVec<[LineId; 1]>>,
    pub demands: Demands,
    pub ranks: Ranks,
    /// Lines that were left out before the search, in order. They are no part of it.
    pub settled: Vec<LeftOut>,
    /// For [`Corpus::settled_entries`], which is quicker for each annotation that it has seen.
    pub scratch: RefCell<DemandTable>,
}

impl<'a> Problem<'a> {
    pub fn new(corpus: &'a Corpus, settled: Vec<LeftOut>) -> Self {
        Self::charged(corpus, settled, &mut Budget::new(0)).expect("nothing cancels it")
    }

    /// The same for a search, which pays for it and can abandon it.
    pub fn charged(corpus: &'a Corpus, settled: Vec<LeftOut>, budget: &mut Budget) -> Result<Self, Exhausted> {
        let is_settled: FxHashSet<LineId> = settled.iter().map(|left_out| left_out.line).collect();
        let mut distinct: IndexMap<&Phrase, SmallVec<[LineId; 1]>, FxBuildHasher> = IndexMap::default();
        for (id, phrase) in corpus.samples().filter(|(id, _)| !is_settled.contains(id)) {
            distinct.entry(phrase).or_default().push(id);
        }
        let (phrases, lines): (Vec<_>, _) = distinct.into_iter().unzip();
        let (demands, ranks, scratch) = (Demands::new(corpus, &phrases, budget)?, Ranks::default(), RefCell::default());
        Ok(Self { corpus, phrases, lines, demands, ranks, settled, scratch })
    }

    pub fn all(&self) -> Vec<Sample> {
        (0..self.phrases.len()).collect()
    }

    /// The sample whose first line this is.
    pub fn sample_at(&self, line: LineId) -> Option<Sample> {
        self.lines.binary_search_by_key(&self.corpus.position(line), |lines| self.corpus.position(lines[0])).ok()
    }

    /// For each sample of the problem, whether it is one of these.
    pub fn membership(&self, samples: &[Sample]) -> Vec<bool> {
        let mut is_member = vec![false; self.phrases.len()];
        for &sample in samples {
            is_member[sample] = true;
        }
        is_member
    }

    /// The words of the samples, each once.
    pub fn words(&self, samples: &[Sample]) -> impl Iterator<Item = WordId> {
        samples.iter().flat_map(|&sample| self.phrases[sample].words()).unique_with_hasher(FxBuildHasher)
    }

    pub fn nodes(&self, samples: &[Sample]) -> u64 {
        samples.iter().map(|&sample| self.phrases[sample].nodes().len() as u64).sum()
    }

    /// The most entries that a word may have, or `None` for any number.
    pub fn capacity(&self, limits: &Limits, word: WordId) -> Option<usize> {
        match self.corpus.assigned(word).len() {
            0 => limits.of_word.get(&word).copied().or(limits.entries),
            assigned => Some(assigned),
        }
    }

    /// Those of a word's assigned entries that the limits let it use, each with its number among them.
    /// The written ones count first, and then the room.
    pub fn assigned_slots(&self, limits: &Limits, word: WordId) -> impl Iterator<Item = (Slot, usize)> {
        let slots = (0..).zip(self.corpus.assigned(word));
        let (room, written): (Vec<_>, Vec<_>) = slots.partition(|&(_, &(ty, _))| self.corpus.is_room(ty));
        let most = limits.of_word.get(&word).map_or(usize::MAX, |&most| most.max(written.len()));
        written.into_iter().chain(room).take(most).map(|(slot, _)| slot).zip(0..)
    }

    /// Whether there is just one way to analyse the sample.
    pub fn is_forced(&self, limits: &Limits, sample: Sample) -> bool {
        self.is_definite(sample)
            && (self.phrases[sample].words())
                .all(|word| !self.corpus.assigned(word).is_empty() || self.capacity(limits, word) == Some(1))
    }

    pub fn is_definite(&self, sample: Sample) -> bool {
        self.corpus.is_definite(self.lines[sample][0])
    }
}

/// A class, as the search sees it.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// The most entries for a word without assignments.
    pub entries: Option<usize>,
    /// The same for single words. For a word with assignments it limits the use of its room.
    pub of_word: FxHashMap<WordId, usize>,
    pub total: Option<Total>,
    /// Phrases that must not be generated.
    pub stars: Vec<Phrase>,
}

/// A limit on the entries of all words together.
#[derive(Clone, Debug)]
pub struct Total {
    /// The entries that each word is known to need.
    pub least: FxHashMap<WordId, usize>,
    /// How many more there may be in all.
    pub spare: usize,
}

impl Limits {
    pub fn valued(k: usize) -> Self {
        Self { entries: Some(k), ..Self::default() }
    }
}
