//! How well attested a sample is, which decides who is blamed for a conflict.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::OnceLock;

use itertools::Itertools;
use smallvec::SmallVec;

use crate::corpus::{Changes, Corpus, LineId};
use crate::grammar::{TypeId, WordId};
use crate::learn::demand::DemandTable;
use crate::learn::tuning::RIVAL_DEMANDS;

/// Assignments come first, then samples by how well they are attested, then by position.
pub type Rank = (Option<Oddness>, usize);

/// The ranks of a corpus's lines. Nothing is counted until one is asked for, as most corpora have no conflict.
#[derive(Debug, Default)]
pub struct Ranks(OnceLock<Attestation>);

impl Ranks {
    pub fn of(&self, corpus: &Corpus, id: LineId) -> Rank {
        (self.counted(corpus).oddness(id), corpus.position(id))
    }

    /// The definite samples, by rank.
    pub fn order(&self, corpus: &Corpus) -> Vec<LineId> {
        corpus.definite().sorted_by_cached_key(|&id| self.counted(corpus).oddness(id)).collect()
    }

    pub fn update(&mut self, corpus: &Corpus, changes: &Changes) {
        if let Some(attestation) = self.0.get_mut() {
            attestation.update(corpus, &changes.removed, &changes.added);
        }
    }

    pub fn counted(&self, corpus: &Corpus) -> &Attestation {
        self.0.get_or_init(|| {
            let mut attestation = Attestation::default();
            attestation.update(corpus, &[], corpus.sequence());
            attestation
        })
    }
}

/// How poorly a demand is attested. A sample's is the worst of its demands', part by part.
///
/// The better attested sort first. Rarity and surprise are logarithms, so that an edit seldom moves other samples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Oddness {
    /// The uses of the commonest demand on its word that excludes it, if that has more uses than it has.
    dissent: u32,
    /// How few uses it has.
    rarity: u8,
    /// How small a share of its word's uses it has. A word seen once is rare, but no surprise.
    surprise: u8,
}

/// How often the samples of a corpus make each demand of each word.
#[derive(Clone, Debug, Default)]
pub struct Attestation {
    table: DemandTable,
    of_word: Vec<SmallVec<[Tally; 2]>>,
    /// The word and the tally of each use, and where each line's uses are.
    uses: Vec<(WordId, u32)>,
    of_line: Vec<Range<usize>>,
}

#[derive(Clone, Copy, Debug)]
struct Tally {
    demand: TypeId,
    count: u32,
    oddness: Oddness,
}

impl Attestation {
    fn update(&mut self, corpus: &Corpus, removed: &[LineId], added: &[LineId]) {
        self.of_word.resize(corpus.vocabulary().len(), SmallVec::new());
        self.of_line.resize(corpus.ids_used(), 0..0);
        let mut touched = Vec::new();
        for id in removed {
            for &(word, tally) in &self.uses[std::mem::take(&mut self.of_line[id.index()])] {
                self.of_word[word.index()][tally as usize].count -= 1;
                touched.push(word);
            }
        }
        let first_new = self.uses.len();
        for &id in added {
            self.count(corpus, id);
        }
        touched.extend(self.uses[first_new..].iter().map(|&(word, _)| word));
        let mut is_weighed = vec![false; self.of_word.len()];
        for word in touched {
            if !std::mem::replace(&mut is_weighed[word.index()], true) {
                self.weigh(word);
            }
        }
    }

    fn count(&mut self, corpus: &Corpus, id: LineId) {
        let Some(phrase) = corpus.sample(id) else { return };
        let start = self.uses.len();
        self.table.read(corpus.types(), corpus.goal(), phrase, |word, demand| {
            let tallies = &mut self.of_word[word.index()];
            let tally = tallies.iter().position(|tally| tally.demand == demand).unwrap_or_else(|| {
                tallies.push(Tally { demand, count: 0, oddness: Oddness::default() });
                tallies.len() - 1
            });
            tallies[tally].count += 1;
            self.uses.push((word, tally as u32));
        });
        self.of_line[id.index()] = start..self.uses.len();
    }

    fn weigh(&mut self, word: WordId) {
        let tallies = &mut self.of_word[word.index()];
        let total: u32 = tallies.iter().map(|tally| tally.count).sum();
        let mut rivals = tallies.iter().copied().sorted_by_key(|tally| Reverse(tally.count)).collect_vec();
        // A tie at the cut goes whole, as the order of the tallies depends on past edits.
        if let Some(&Tally { count: cut, .. }) = rivals.get(RIVAL_DEMANDS) {
            rivals.retain(|rival| rival.count > cut);
        }
        for Tally { demand, count, oddness } in tallies.iter_mut().filter(|tally| tally.count > 0) {
            let mut commoner = rivals.iter().take_while(|rival| rival.count > *count);
            let rival = commoner.find(|rival| self.table.exclude(*demand, rival.demand));
            *oddness = Oddness {
                dissent: rival.map_or(0, |rival| rival.count),
                rarity: count.leading_zeros() as u8,
                surprise: (total / *count).ilog2() as u8,
            };
        }
    }

    /// `None` if the line is no sample.
    fn oddness(&self, id: LineId) -> Option<Oddness> {
        let uses = self.uses[self.of_line[id.index()].clone()].iter();
        uses.map(|&(word, tally)| self.of_word[word.index()][tally as usize].oddness).reduce(|a, b| Oddness {
            dissent: a.dissent.max(b.dissent),
            rarity: a.rarity.max(b.rarity),
            surprise: a.surprise.max(b.surprise),
        })
    }
}
