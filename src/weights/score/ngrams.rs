//! An interpolated Kneser-Ney model of sequences of words, or of their classes.

use rustc_hash::FxHashMap;

use crate::weights::hash::{Key, join, key};

/// What each count gives up to the shorter context. Anything near the customary 0.75 does as well.
const DISCOUNT: f64 = 0.8;
/// Stands before and after every sentence.
const EDGE: Key = 0;

#[derive(Clone, Copy, Default)]
struct Context {
    total: u32,
    kinds: u32,
}

pub struct Ngrams {
    order: usize,
    /// For the longest n-grams, how often they occur. For shorter ones, after how many different symbols.
    counts: FxHashMap<Key, u32>,
    contexts: FxHashMap<Key, Context>,
    plain: FxHashMap<Key, u32>,
    size: u32,
}

impl Ngrams {
    pub fn learn(order: usize, sentences: impl Iterator<Item = Vec<Key>>) -> Self {
        let mut model = Self {
            order,
            counts: Default::default(),
            contexts: Default::default(),
            plain: Default::default(),
            size: 0,
        };
        for sentence in sentences {
            for window in model.padded(&sentence).windows(order) {
                model.add(window);
            }
        }
        model
    }

    fn padded(&self, sentence: &[Key]) -> Vec<Key> {
        [&vec![EDGE; self.order - 1][..], sentence, &[EDGE]].concat()
    }

    fn add(&mut self, window: &[Key]) {
        let symbol = window[self.order - 1];
        *self.plain.entry(symbol).or_default() += 1;
        self.size += 1;
        for length in (0..self.order).rev() {
            let key = context_key(window, length);
            let count = self.counts.entry(join(key, symbol)).or_default();
            let context = self.contexts.entry(key).or_default();
            *count += 1;
            context.total += 1;
            if *count > 1 {
                break;
            }
            context.kinds += 1;
        }
    }

    /// The log of how much likelier the symbols and the end are in their places than anywhere.
    pub fn gain(&self, sentence: &[Key]) -> f64 {
        self.padded(sentence).windows(self.order).map(|window| self.gain_of_last(window)).sum()
    }

    /// The same for the last of `order` symbols.
    pub fn gain_of_last(&self, window: &[Key]) -> f64 {
        let symbol = window[self.order - 1];
        let Some(&plain) = self.plain.get(&symbol) else { return 0.0 };
        let mut chance = 1.0 / self.plain.len() as f64;
        for length in 0..self.order {
            let key = context_key(window, length);
            let Some(context) = self.contexts.get(&key) else { break };
            let count = self.counts.get(&join(key, symbol)).map_or(0.0, |&count| f64::from(count) - DISCOUNT);
            chance = (count + DISCOUNT * f64::from(context.kinds) * chance) / f64::from(context.total);
        }
        libm::log(chance * f64::from(self.size) / f64::from(plain))
    }
}

/// The key of the `length` symbols before the last.
fn context_key(window: &[Key], length: usize) -> Key {
    key(window.iter().rev().skip(1).take(length).copied())
}
