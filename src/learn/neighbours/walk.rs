//! The order in which words offer their samples to a walk outwards from some line.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::grammar::WordId;

/// A word's turn to offer `quota` more of its samples. `cursor` is for the caller to keep its place in them.
pub struct Turn<C> {
    pub word: WordId,
    pub quota: usize,
    pub cursor: C,
}

/// Words take turns, and each offers twice as many samples as it did before. The words of those samples join later.
pub struct Walk<C> {
    turns: VecDeque<Turn<C>>,
    met: FxHashSet<WordId>,
    waiting: Vec<WordId>,
    /// Words take their turns up to this quota before new ones dilute them.
    head_start: usize,
}

impl<C: Default> Walk<C> {
    pub fn new(head_start: usize) -> Self {
        Self { turns: VecDeque::new(), met: FxHashSet::default(), waiting: Vec::new(), head_start }
    }

    pub fn meet(&mut self, words: impl Iterator<Item = WordId>) {
        self.waiting.extend(words);
    }

    /// `None` once every word has run out.
    pub fn next_turn(&mut self) -> Option<Turn<C>> {
        if self.turns.front().is_none_or(|turn| turn.quota > self.head_start) {
            let new = self.waiting.drain(..).filter(|&word| self.met.insert(word));
            self.turns.extend(new.map(|word| Turn { word, quota: 1, cursor: C::default() }));
        }
        self.turns.pop_front()
    }

    /// Gives another turn to a word that may have more samples.
    pub fn again(&mut self, turn: Turn<C>) {
        self.turns.push_back(Turn { quota: 2 * turn.quota, ..turn });
    }
}
