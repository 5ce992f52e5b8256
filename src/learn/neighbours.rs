//! The lines of a corpus, nearest first to some words.
//!
//! The order depends on the text alone, so whatever is found by reading them in turn does too. Most
//! questions about a line are settled by its first few neighbours, however large the corpus is.

use std::collections::VecDeque;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::typing::Tying;
use super::{Corpus, LineId};
use crate::grammar::WordId;

/// About how many lines settle most questions.
const USUAL_READS: usize = 100;

/// A word's turn to offer `quota` more of its samples, from the one at index `next`.
struct Turn {
    word: WordId,
    next: usize,
    quota: usize,
}

/// Yields every assignment and every sample that `accepts` lets through, each once.
pub struct Neighbours<'a, F> {
    corpus: &'a Corpus,
    tying: Tying,
    accepts: F,
    turns: VecDeque<Turn>,
    seen_words: FxHashSet<WordId>,
    seen_lines: FxHashSet<LineId>,
    ready: VecDeque<LineId>,
    /// Lines whose words have not been given turns yet.
    unexplored: Vec<LineId>,
    /// Lines that share only a variable are met last, in order from this position.
    rest: usize,
    /// The position from which no line is yielded.
    end: usize,
}

impl<'a, F: FnMut(LineId) -> bool> Neighbours<'a, F> {
    pub fn new(corpus: &'a Corpus, tying: Tying, words: impl IntoIterator<Item = WordId>, accepts: F) -> Self {
        let (turns, ready, unexplored) = Default::default();
        let seen_words = FxHashSet::with_capacity_and_hasher(4 * USUAL_READS, FxBuildHasher);
        let seen_lines = FxHashSet::with_capacity_and_hasher(USUAL_READS, FxBuildHasher);
        let (rest, end) = (0, corpus.sequence().len());
        let mut neighbours =
            Self { corpus, tying, accepts, turns, seen_words, seen_lines, ready, unexplored, rest, end };
        words.into_iter().for_each(|word| neighbours.meet(word));
        neighbours
    }

    /// Only the lines before this position.
    pub fn before(self, end: usize) -> Self {
        Self { end, ..self }
    }

    fn meet(&mut self, word: WordId) {
        if self.tying.ties(self.corpus, word) && self.seen_words.insert(word) {
            self.turns.push_back(Turn { word, next: 0, quota: 1 });
        }
    }

    fn take_turn(&mut self, Turn { word, mut next, quota }: Turn) {
        let is_in_range = |&id: &LineId| self.corpus.position(id) < self.end;
        if next == 0 {
            let assignments = self.corpus.assigned(word).iter().map(|&(_, id)| id).filter(is_in_range);
            self.ready.extend(assignments.filter(|&id| self.seen_lines.insert(id)));
        }
        let mut uses = self.corpus.uses(word);
        if self.end < self.corpus.sequence().len() {
            uses = &uses[..uses.partition_point(is_in_range)];
        }
        let mut offered = 0;
        while offered < quota && next < uses.len() {
            if (self.accepts)(uses[next]) && self.seen_lines.insert(uses[next]) {
                self.ready.push_back(uses[next]);
                self.unexplored.push(uses[next]);
                offered += 1;
            }
            next += 1;
        }
        if next < uses.len() {
            self.turns.push_back(Turn { word, next, quota: quota * 2 });
        }
    }
}

impl<F: FnMut(LineId) -> bool> Iterator for Neighbours<'_, F> {
    type Item = LineId;

    fn next(&mut self) -> Option<LineId> {
        let corpus = self.corpus;
        while self.ready.is_empty() {
            // Words already met get a few turns each before new ones dilute them.
            if self.turns.front().is_none_or(|turn| turn.quota > 2) {
                std::mem::take(&mut self.unexplored)
                    .into_iter()
                    .flat_map(|id| corpus[id].words())
                    .for_each(|word| self.meet(word));
            }
            if let Some(turn) = self.turns.pop_front() {
                self.take_turn(turn);
                continue;
            }
            let &id = corpus.sequence()[..self.end].get(self.rest)?;
            self.rest += 1;
            let teaches =
                matches!(corpus[id], super::Line::Assignment(_)) || (corpus.sample(id).is_some() && (self.accepts)(id));
            if teaches && !self.seen_lines.contains(&id) {
                return Some(id);
            }
        }
        self.ready.pop_front()
    }
}
