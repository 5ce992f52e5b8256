//! How much a string is like the samples. Each part knows something that the others do not, so their gains are added.

mod contrast;
mod frequencies;
mod moves;
mod ngrams;
mod thresholds;

use self::contrast::Contrast;
use self::frequencies::Frequencies;
use self::ngrams::Ngrams;
pub use self::thresholds::{FEWEST_SAMPLES, Thresholds};
use super::entries::Entries;
use super::hash::Key;
use super::tokens::{Token, Tokens, at};
use crate::budget::Monitor;
use crate::grammar::Types;
use crate::weights::samples::{Samples, Tree};

/// Longer n-grams add nothing at the size of a treebank.
const ORDER: usize = 3;

/// One way to see a string as a sequence of symbols.
struct View {
    symbol: fn(&Token) -> Key,
    weight: f64,
}

// The weights are rounded from logistic regressions of real against spoiled sentences, which differ little by corpus.
const VIEWS: [View; 3] = [
    View { symbol: |token| token.form, weight: 0.3 },
    View { symbol: |token| token.fine, weight: 0.15 },
    View { symbol: |token| token.narrow, weight: 0.1 },
];
const GRAMMAR_WEIGHT: f64 = 0.15;
const CONTRAST_WEIGHT: f64 = 0.4;
const MOVES_WEIGHT: f64 = 0.2;
/// Moves are many, so only the two best parts weigh them: the contrast, and the n-grams of words.
const MOVE_WEIGHTS: [f64; 2] = [0.5, 0.35];

pub struct Scorer {
    ngrams: [Ngrams; VIEWS.len()],
    frequencies: Frequencies,
    contrast: Contrast,
}

impl Scorer {
    /// `None` if it was cancelled.
    pub fn learn(corpus: &Samples, tokens: &Tokens, samples: &[&Tree], monitor: &Monitor) -> Option<Self> {
        let sentences: Vec<_> = samples.iter().map(|sample| tokens.of_sample(sample)).collect();
        Some(Self {
            contrast: Contrast::learn(sentences.iter().map(|sentence| tokens.masked(sentence)), monitor)?,
            ngrams: VIEWS.map(|view| Ngrams::learn(ORDER, sentences.iter().map(|sentence| view.of(sentence)))),
            frequencies: Frequencies::learn(&corpus.types, samples),
        })
    }

    pub fn gain(&self, types: &Types, entries: &Entries, sentence: &[Token]) -> f64 {
        let mut gain = GRAMMAR_WEIGHT * self.frequencies.gain(types, entries, sentence);
        let words = contrast::words(sentence);
        gain += CONTRAST_WEIGHT * self.contrast.gain(&words);
        gain += MOVES_WEIGHT
            * moves::gain(&words, |words, position| {
                let forms: [Key; ORDER] = [-2, -1, 0].map(|offset| at(words, position, offset).form);
                MOVE_WEIGHTS[0] * self.contrast.gain_at(words, position)
                    + MOVE_WEIGHTS[1] * self.ngrams[0].gain_of_last(&forms)
            });
        for (view, ngrams) in VIEWS.iter().zip(&self.ngrams) {
            gain += view.weight * ngrams.gain(&view.of(sentence));
        }
        gain
    }

    /// The gain over the root of the length. A mean would let short strings pass by chance, and a sum long ones.
    pub fn score(gain: f64, sentence: &[Token]) -> f64 {
        gain / (sentence.len() as f64).sqrt()
    }
}

impl View {
    fn of(&self, sentence: &[Token]) -> Vec<Key> {
        sentence.iter().map(self.symbol).collect()
    }
}
