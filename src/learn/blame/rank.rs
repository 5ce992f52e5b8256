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

/// Speed only. To be asked about one sample in this many costs as much as working out every line.
const SAMPLES_PER_QUESTION: usize = 20;

/// Assignments come first, then samples by how well they are attested, then by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// 0 if the line is no sample.
    oddness: u64,
    position: usize,
}

impl Rank {
    pub fn is_of_sample(self) -> bool {
        self.oddness > 0
    }
}

/// The ranks of a corpus's lines. Nothing is counted until one is asked for, as most corpora have no conflict.
#[derive(Debug, Default)]
pub struct Ranks {
    attestation: OnceLock<Attestation>,
    /// The oddness of each line by its index, and the definite samples by rank. They last until the next edit.
    table: OnceLock<Vec<u64>>,
    order: OnceLock<Vec<LineId>>,
}

impl Ranks {
    pub fn of(&self, corpus: &Corpus, id: LineId) -> Rank {
        let oddness = self.table.get().map_or_else(|| self.counted(corpus).oddness(id.index()), |all| all[id.index()]);
        Rank { oddness, position: corpus.position(id) }
    }

    /// Prepares to be asked for this many ranks.
    pub fn expect_questions(&self, corpus: &Corpus, count: usize) {
        if count > corpus.sample_count() / SAMPLES_PER_QUESTION {
            self.table(corpus);
        }
    }

    fn table(&self, corpus: &Corpus) -> &[u64] {
        let attestation = self.counted(corpus);
        self.table.get_or_init(|| (0..attestation.of_line.len()).map(|line| attestation.oddness(line)).collect())
    }

    /// The definite samples, by rank.
    pub fn order(&self, corpus: &Corpus) -> &[LineId] {
        self.order.get_or_init(|| {
            let table = self.table(corpus);
            let samples = corpus.definite().map(|id| (table[id.index()], id));
            samples.sorted_by_key(|&(oddness, _)| oddness).map(|(_, id)| id).collect()
        })
    }

    pub fn update(&mut self, corpus: &Corpus, changes: &Changes) {
        (self.table, self.order) = Default::default();
        if let Some(attestation) = self.attestation.get_mut() {
            attestation.update(corpus, &changes.removed, &changes.added);
        }
    }

    pub fn counted(&self, corpus: &Corpus) -> &Attestation {
        self.attestation.get_or_init(|| {
            let mut attestation = Attestation::default();
            attestation.update(corpus, &[], corpus.sequence());
            attestation
        })
    }
}

/// How poorly a demand is attested. A sample's is the worst of its demands', part by part.
///
/// The better attested sort first. Rarity and surprise are logarithms, so that an edit seldom moves other samples.
#[derive(Clone, Copy, Debug, Default)]
struct Oddness {
    /// The uses of the commonest demand on its word that excludes it, if that has more uses than it has.
    dissent: u32,
    /// How few uses it has.
    rarity: u8,
    /// How small a share of its word's uses it has. A word seen once is rare, but no surprise.
    surprise: u8,
}

impl Oddness {
    /// A number above 0 that sorts by the parts in turn.
    fn packed(self) -> u64 {
        1 + (u64::from(self.dissent) << 16 | u64::from(self.rarity) << 8 | u64::from(self.surprise))
    }
}

/// How often the samples of a corpus make each demand of each word. Each such pair is a *tally*, known by its number.
#[derive(Clone, Debug, Default)]
pub struct Attestation {
    table: DemandTable,
    of_word: Vec<SmallVec<[(TypeId, u32); 2]>>,
    /// The word and the count of each tally, and its oddness.
    counts: Vec<(WordId, u32)>,
    oddness: Vec<Oddness>,
    /// The tally of each use, and where each line's uses are.
    uses: Vec<u32>,
    of_line: Vec<Range<usize>>,
}

impl Attestation {
    fn update(&mut self, corpus: &Corpus, removed: &[LineId], added: &[LineId]) {
        self.of_word.resize(corpus.vocabulary().len(), SmallVec::new());
        self.of_line.resize(corpus.ids_used(), 0..0);
        let mut touched = Vec::new();
        for id in removed {
            for &tally in &self.uses[std::mem::take(&mut self.of_line[id.index()])] {
                self.counts[tally as usize].1 -= 1;
                touched.push(tally);
            }
        }
        let first_new = self.uses.len();
        for &id in added {
            self.count(corpus, id);
        }
        touched.extend(&self.uses[first_new..]);
        let mut is_weighed = vec![false; self.of_word.len()];
        for tally in touched {
            let word = self.counts[tally as usize].0;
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
            let known = tallies.iter().find(|&&(other, _)| other == demand).map(|&(_, tally)| tally);
            let tally = known.unwrap_or(self.counts.len() as u32);
            if known.is_none() {
                tallies.push((demand, tally));
                self.counts.push((word, 0));
                self.oddness.push(Oddness::default());
            }
            self.counts[tally as usize].1 += 1;
            self.uses.push(tally);
        });
        self.of_line[id.index()] = start..self.uses.len();
    }

    fn weigh(&mut self, word: WordId) {
        let (tallies, count) = (&self.of_word[word.index()], |tally: u32| self.counts[tally as usize].1);
        let total: u32 = tallies.iter().map(|&(_, tally)| count(tally)).sum();
        let mut rivals = tallies.iter().map(|&(demand, tally)| (demand, count(tally))).collect_vec();
        rivals.sort_by_key(|&(_, uses)| Reverse(uses));
        // A tie at the cut goes whole, as the order of the tallies depends on past edits.
        if let Some(&(_, cut)) = rivals.get(RIVAL_DEMANDS) {
            rivals.retain(|&(_, uses)| uses > cut);
        }
        for &(demand, tally) in tallies.iter().filter(|&&(_, tally)| count(tally) > 0) {
            let own = count(tally);
            let mut commoner = rivals.iter().take_while(|&&(_, uses)| uses > own);
            let rival = commoner.find(|&&(rival, _)| self.table.exclude(demand, rival));
            self.oddness[tally as usize] = Oddness {
                dissent: rival.map_or(0, |&(_, uses)| uses),
                rarity: own.leading_zeros() as u8,
                surprise: (total / own).ilog2() as u8,
            };
        }
    }

    /// That of the line with this index, packed, or 0 if it is no sample.
    fn oddness(&self, line: usize) -> u64 {
        let uses = self.uses[self.of_line[line].clone()].iter().map(|&tally| self.oddness[tally as usize]);
        let worst = uses.reduce(|a, b| Oddness {
            dissent: a.dissent.max(b.dissent),
            rarity: a.rarity.max(b.rarity),
            surprise: a.surprise.max(b.surprise),
        });
        worst.map_or(0, Oddness::packed)
    }
}
