//! Tells the runs of words in real sentences from those in spoiled ones, by logistic regression.

use smallvec::SmallVec;

use crate::budget::Monitor;
use crate::weights::hash::{Key, draw, key};
use crate::weights::schedule::schedule;
use crate::weights::tokens::{Token, at};

/// How many spoiled runs it sees: one or two for each word of a whole treebank. More gains next to nothing.
const BUDGET: usize = 300_000;
const RATE: f32 = 0.1;
/// Keeps the first step of a feature in proportion to its gradient.
const DAMPING: f32 = 1.0;
/// An error below this is not worth the trip to memory.
const NEGLIGIBLE_ERROR: f32 = 0.01;
/// The table has two to this power of weights: 8 MB.
const BITS: u32 = 20;
/// How many words back a feature looks.
pub const REACH: usize = 3;
/// How many places a word may be moved.
pub const FURTHEST_MOVE: usize = 3;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Word {
    pub form: Key,
    narrow: Key,
    broad: Key,
}

pub fn words(tokens: &[Token]) -> Vec<Word> {
    tokens.iter().map(|&Token { form, narrow, broad, .. }| Word { form, narrow, broad }).collect()
}

pub struct Contrast {
    /// A weight, and the sum of its squared gradients.
    weights: Vec<(f32, f32)>,
}

impl Contrast {
    /// `None` if it was cancelled.
    pub fn learn(sentences: impl Iterator<Item = Vec<Token>>, monitor: &Monitor) -> Option<Self> {
        let sentences: Vec<_> = sentences.map(|tokens| words(&tokens)).collect();
        let (sizes, strangers): (Vec<_>, _) = (sentences.iter().map(Vec::len).collect(), sentences.concat());
        let mut model = Self { weights: vec![(0.0, DAMPING); 1 << BITS] };
        for (turn, index) in schedule(&sizes, BUDGET).into_iter().enumerate() {
            if monitor.is_cancelled() {
                return None;
            }
            for position in 0..sizes[index] {
                // Enough of the sentence that no feature of the change sees past its ends.
                let (start, end) = (position.saturating_sub(REACH), position + FURTHEST_MOVE + REACH + 1);
                let real = &sentences[index][start..end.min(sizes[index])];
                let seed = key([turn as Key, position as Key]);
                model.prefer(real, &spoiled(real, position - start, strangers[draw(seed, strangers.len())], seed));
            }
        }
        Some(model)
    }

    /// The log of the odds that it gives this string over a spoiled one, but for a constant.
    pub fn gain(&self, words: &[Word]) -> f64 {
        (0..=words.len()).map(|position| self.gain_at(words, position)).sum()
    }

    pub fn gain_at(&self, words: &[Word], position: usize) -> f64 {
        self.sum(&features(words, position)).into()
    }

    /// A step of AdaGrad, on the features in which two runs differ.
    fn prefer(&mut self, real: &[Word], fake: &[Word]) {
        let same_start = real.iter().zip(fake).take_while(|(a, b)| a == b).count();
        let ends = real[same_start..].iter().rev().zip(fake[same_start..].iter().rev());
        let same_end = ends.take_while(|(a, b)| a == b).count();
        let changed = |words: &[Word]| -> SmallVec<[_; 8]> {
            let end = (words.len() - same_end + REACH).min(words.len() + 1);
            (same_start..end).map(|position| features(words, position)).collect()
        };
        let (good, bad) = (changed(real), changed(fake));
        let error = 1.0 / (1.0 + libm::expf(self.sum(good.as_flattened()) - self.sum(bad.as_flattened())));
        if error < NEGLIGIBLE_ERROR {
            return;
        }
        for (features, rate) in [(good, RATE), (bad, -RATE)] {
            for &feature in features.as_flattened() {
                let (weight, moved) = &mut self.weights[feature];
                *moved += error * error;
                *weight += rate * error / moved.sqrt();
            }
        }
    }

    fn sum(&self, features: &[usize]) -> f32 {
        features.iter().map(|&feature| self.weights[feature].0).sum()
    }
}

/// The words with one of them moved, dropped, doubled or replaced, or with a stranger before it.
fn spoiled(words: &[Word], position: usize, stranger: Word, seed: Key) -> SmallVec<[Word; 12]> {
    let mut copy = SmallVec::from_slice(words);
    let room = words.len() - 1 - position;
    let distance = room.min(2 + draw(key([seed, 1]), FURTHEST_MOVE - 1));
    match draw(key([seed, 0]), 12) {
        0..=3 if room > 0 => copy.swap(position, position + 1),
        4 | 5 if room > 0 => copy[position..=position + distance].rotate_left(1),
        6 | 7 if room > 0 => copy[position..=position + distance].rotate_right(1),
        8 => copy.insert(position, words[position]),
        9 => copy.insert(position, stranger),
        10 if words.len() > 1 => {
            copy.remove(position);
        }
        _ => copy[position] = stranger,
    }
    copy
}

/// The features of the four words that end at a position.
fn features(words: &[Word], position: usize) -> [usize; 12] {
    let [first, second, third, last] = [-3, -2, -1, 0].map(|offset| at(words, position, offset));
    let keys = [
        key([0, third.form, last.form]),
        key([1, third.narrow, last.narrow]),
        key([2, third.form, last.broad]),
        key([3, third.broad, last.form]),
        key([4, second.broad, third.broad, last.broad]),
        key([5, second.narrow, last.narrow]),
        key([6, second.broad, third.form, last.broad]),
        key([7, second.narrow, third.broad, last.broad]),
        key([8, second.broad, third.broad, last.narrow]),
        key([9, first.broad, last.broad]),
        key([10, third.broad, last.broad]),
        key([11, Key::from(third.form == last.form), Key::from(second.form == last.form)]),
    ];
    keys.map(|key| (key >> (Key::BITS - BITS)) as usize)
}
