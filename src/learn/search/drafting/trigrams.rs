//! A text whose every use of a word has a class, and how well trigrams of those classes explain it.
//!
//! The score is a marginal likelihood, in nats, so a class must pay for itself.

use itertools::Itertools;
use smallvec::SmallVec;

use crate::learn::tuning::{SENSE_COST, TRIGRAM_PRIOR};

pub type Class = u8;

/// The classes there is room for. The first is the edge of a sample, and the last holds what is not yet placed.
pub const CLASSES: usize = 80;
const EDGE: Class = 0;
pub const UNPLACED: Class = CLASSES as Class - 1;
/// Stands for the uses that are being moved.
const MOVED: Class = CLASSES as Class;

type Trigram = [Class; 3];

pub struct Trigrams {
    /// The samples in a row, with two edges before, between and after them.
    text: Vec<u32>,
    tags: Vec<Class>,
    /// By word.
    pub positions: Vec<Vec<u32>>,
    /// By word: its classes, and its uses in each.
    pub senses: Vec<SmallVec<[(Class, usize); 2]>>,
    /// By class: its words and their uses.
    sizes: [(usize, usize); CLASSES],
    counts: Vec<u32>,
    contexts: Vec<u32>,
    /// By count: ln Γ with the prior of one trigram, of one context, and of one word.
    gammas: [Vec<f64>; 3],
    pub score: f64,
}

impl Trigrams {
    /// The steps that [`Trigrams::new`] takes.
    pub fn cost_of_starting(samples: &[Vec<u32>]) -> u64 {
        (CLASSES.pow(3) / 50 + samples.iter().map(|sample| 10 * (sample.len() + 2)).sum::<usize>()) as u64
    }

    pub fn new(samples: &[Vec<u32>], words: usize) -> Self {
        let (mut text, mut tags, mut positions) = (vec![0; 2], vec![EDGE; 2], vec![Vec::new(); words]);
        for sample in samples {
            for &word in sample {
                positions[word as usize].push(text.len() as u32);
                text.push(word);
                tags.push(UNPLACED);
            }
            text.extend([0; 2]);
            tags.extend([EDGE; 2]);
        }
        let gammas = [TRIGRAM_PRIOR, TRIGRAM_PRIOR * CLASSES as f64, 1.0]
            .map(|prior| (0..2 * text.len()).map(|count| libm::lgamma(count as f64 + prior)).collect());
        let mut trigrams = Self {
            text,
            tags,
            positions,
            senses: vec![SmallVec::new(); words],
            sizes: [(0, 0); CLASSES],
            counts: vec![0; CLASSES.pow(3)],
            contexts: vec![0; CLASSES.pow(2)],
            gammas,
            score: 0.0,
        };
        for word in 0..words {
            trigrams.count_uses(word, UNPLACED, trigrams.positions[word].len() as isize);
        }
        for end in 2..trigrams.text.len() {
            trigrams.count(trigrams.ending_at(end), 1);
        }
        trigrams
    }

    pub fn tag(&self, position: u32) -> Class {
        self.tags[position as usize]
    }

    /// The class of each use of a word, in the order of the samples.
    pub fn into_tags(mut self) -> Vec<Class> {
        self.tags.retain(|&tag| tag != EDGE);
        self.tags
    }

    /// The words that have uses in a class.
    pub fn members(&self, class: Class) -> Vec<usize> {
        (0..self.senses.len()).filter(|&word| self.senses[word].iter().any(|&(other, _)| other == class)).collect()
    }

    pub fn classes(&self) -> impl Iterator<Item = Class> + '_ {
        (1..UNPLACED).filter(|&class| self.sizes[class as usize].0 > 0)
    }

    pub fn empty_class(&self) -> Option<Class> {
        (1..UNPLACED).find(|&class| self.sizes[class as usize].0 == 0)
    }

    /// The classes on either side of a position, as far as four words or the edge of its sample.
    pub fn surroundings(&self, position: u32) -> [[Class; 4]; 2] {
        [-1, 1].map(|direction| {
            let tags = (1..).map(|distance| self.tags[(position as usize).wrapping_add_signed(direction * distance)]);
            let mut within = tags.take_while(|&tag| tag != EDGE);
            std::array::from_fn(|_| within.next().unwrap_or(EDGE))
        })
    }

    fn ending_at(&self, end: usize) -> Trigram {
        [self.tags[end - 2], self.tags[end - 1], self.tags[end]]
    }

    fn places([a, b, c]: Trigram) -> (usize, usize) {
        let context = a as usize * CLASSES + b as usize;
        (context, context * CLASSES + c as usize)
    }

    fn count(&mut self, trigram: Trigram, by: i32) {
        let shift = |count: &mut u32, gammas: &[f64]| {
            let before = std::mem::replace(count, count.wrapping_add_signed(by));
            gammas[*count as usize] - gammas[before as usize]
        };
        // After the end of a sample nothing is left to predict.
        if trigram[1] != EDGE || trigram[0] == EDGE {
            let (context, whole) = Self::places(trigram);
            self.score += shift(&mut self.counts[whole], &self.gammas[0]);
            self.score -= shift(&mut self.contexts[context], &self.gammas[1]);
        }
    }

    /// The score for which words a class has, and which of them each use is.
    fn membership(&self, (words, uses): (usize, usize)) -> f64 {
        if words == 0 { 0.0 } else { 2.0 * self.gammas[2][words - 1] - self.gammas[2][uses + words - 1] }
    }

    fn count_uses(&mut self, word: usize, class: Class, by: isize) {
        let (senses, before) = (&mut self.senses[word], self.sizes[class as usize]);
        let old = senses.iter().position(|&(other, _)| other == class).map_or(0, |at| senses.remove(at).1);
        let new = old.wrapping_add_signed(by);
        if new > 0 {
            senses.push((class, new));
        }
        let after = (before.0 + usize::from(new > 0) - usize::from(old > 0), before.1 + new - old);
        let sense = |uses: usize| if uses == 0 { 0.0 } else { self.gammas[2][uses] - SENSE_COST };
        self.score += sense(new) - sense(old) + self.membership(after) - self.membership(before);
        self.sizes[class as usize] = after;
    }

    pub fn retag(&mut self, position: u32, class: Class) {
        let (at, old) = (position as usize, self.tag(position));
        for (tag, by) in [(old, -1), (class, 1)] {
            self.tags[at] = tag;
            self.count_uses(self.text[at] as usize, tag, by as isize);
            for end in at..at + 3 {
                self.count(self.ending_at(end), by);
            }
        }
    }

    /// How likely the words around a position are, per use of the class, if the position has that class.
    pub fn fit(&self, position: u32, class: Class) -> f64 {
        let [a, b, _, c, d] = std::array::from_fn(|index| self.tags[position as usize + index - 2]);
        let chance = |trigram| {
            let (context, whole) = Self::places(trigram);
            (f64::from(self.counts[whole]) + TRIGRAM_PRIOR)
                / (f64::from(self.contexts[context]) + TRIGRAM_PRIOR * CLASSES as f64)
        };
        let after = if c == EDGE { 1.0 } else { chance([class, c, d]) };
        chance([a, b, class]) * chance([b, class, c]) * after / self.sizes[class as usize].1 as f64
    }

    /// Moves the uses that these words have in one class to the best of the candidates. A class with no other
    /// words gets a bonus. Gives the class, and the work that it took.
    pub fn relocate(&mut self, words: &[usize], old: Class, candidates: &[Class], bonus: f64) -> (Class, usize) {
        let (mut positions, mut uses) = (Vec::new(), Vec::new());
        for &word in words {
            let before = positions.len();
            positions.extend(self.positions[word].iter().map(|&at| at as usize).filter(|&at| self.tags[at] == old));
            uses.push((word, (positions.len() - before) as isize));
        }
        for &at in &positions {
            self.tags[at] = MOVED;
        }
        // A trigram belongs to the last moved use in it.
        let tags = &self.tags;
        let ends =
            positions.iter().flat_map(|&at| (at..at + 3).take_while(move |&end| end == at || tags[end] != MOVED));
        let all =
            ends.map(|end| self.ending_at(end)).sorted_unstable_by_key(|&[a, b, c]| u32::from_be_bytes([0, a, b, c]));
        let trigrams = all.dedup_with_count().collect_vec();
        let shift = |this: &mut Self, class: Class, sign: i32| {
            for &(count, trigram) in &trigrams {
                this.count(trigram.map(|tag| if tag == MOVED { class } else { tag }), sign * count as i32);
            }
            for &(word, count) in &uses {
                this.count_uses(word, class, sign as isize * count);
            }
        };
        shift(self, old, -1);
        let (without, mut best) = (self.score, (f64::NEG_INFINITY, old));
        for &class in candidates {
            let bonus = if self.sizes[class as usize].0 == 0 { bonus } else { 0.0 };
            shift(self, class, 1);
            if self.score + bonus > best.0 {
                best = (self.score + bonus, class);
            }
            shift(self, class, -1);
            self.score = without;
        }
        shift(self, best.1, 1);
        for &at in &positions {
            self.tags[at] = best.1;
        }
        (best.1, 3 * positions.len() + candidates.len() * (words.len() + trigrams.len() / 3))
    }
}
