//! The lines of a corpus, nearest first to some words.
//!
//! The order depends on the text alone, so whatever is found by reading them in turn does too. Most
//! questions about a line are settled by its first few neighbours, however large the corpus is.

use std::collections::VecDeque;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::typing::Tying;
use super::{Corpus, Line, LineId};
use crate::grammar::WordId;

/// About how many lines settle most questions.
const USUAL_READS: usize = 100;

/// Which uses of a word are offered, and in what order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sweep {
    /// All, from the top of the text.
    FromTop,
    /// Those above this line, going up; and then those below it, going down.
    Around(LineId),
    /// Only those above this line, going up.
    Above(LineId),
}

impl Sweep {
    fn origin(self, corpus: &Corpus) -> usize {
        match self {
            Self::FromTop => 0,
            Self::Around(line) | Self::Above(line) => corpus.position(line),
        }
    }

    /// Grows along the sweep, and is `None` for a line that the sweep does not reach.
    fn distance(self, corpus: &Corpus, id: LineId) -> Option<usize> {
        let (origin, position) = (self.origin(corpus), corpus.position(id));
        origin.checked_sub(position + 1).or((!matches!(self, Self::Above(_))).then_some(position))
    }
}

/// A word's turn to offer `quota` more of its uses. It has been through `done`, and has `above` above the origin.
struct Turn {
    word: WordId,
    above: usize,
    done: usize,
    quota: usize,
}

/// All that the order of some neighbours has rested on so far, but for the assignments.
#[derive(Debug)]
pub struct Footprint {
    sweep: Sweep,
    /// The samples that were looked at, and whether each was accepted.
    samples: Vec<(LineId, bool)>,
    /// The last use that each word offered, or `None` if it ran out.
    reached: FxHashMap<WordId, Option<LineId>>,
    /// Whether every word ran out, so that any sample could be next.
    is_exhausted: bool,
    /// How many ids the corpus had used.
    ids_used: usize,
}

impl Footprint {
    /// Whether the same neighbours would come in the same order. It costs far less than reading them again.
    pub fn still_holds(&mut self, corpus: &Corpus, accepts: impl Fn(LineId) -> bool) -> bool {
        if self.samples.iter().any(|&(id, was_accepted)| accepts(id) != was_accepted) {
            return false;
        }
        for id in corpus.added_since(self.ids_used) {
            let (Some(phrase), Some(distance)) = (corpus.sample(id), self.sweep.distance(corpus, id)) else { continue };
            let is_past =
                |last: &Option<LineId>| last.is_none_or(|it| self.sweep.distance(corpus, it) > Some(distance));
            if self.is_exhausted || phrase.words().any(|word| self.reached.get(&word).is_some_and(is_past)) {
                if accepts(id) {
                    return false;
                }
                self.samples.push((id, false));
            }
            self.ids_used = id.index() + 1;
        }
        self.ids_used = corpus.ids_used();
        true
    }
}

/// Yields every assignment, and every sample of the sweep that `accepts` lets through, each once.
pub struct Neighbours<'a, F> {
    corpus: &'a Corpus,
    tying: Tying,
    accepts: F,
    footprint: Footprint,
    turns: VecDeque<Turn>,
    seen_words: FxHashSet<WordId>,
    seen_lines: FxHashSet<LineId>,
    ready: VecDeque<LineId>,
    /// Lines whose words have not been given turns yet.
    unexplored: Vec<LineId>,
    /// Lines that share only a variable are met last, in order from this position.
    rest: usize,
}

impl<'a, F: FnMut(LineId) -> bool> Neighbours<'a, F> {
    pub fn new(corpus: &'a Corpus, tying: Tying, words: impl IntoIterator<Item = WordId>, accepts: F) -> Self {
        let (turns, ready, unexplored, samples, reached) = Default::default();
        let seen_words = FxHashSet::with_capacity_and_hasher(4 * USUAL_READS, FxBuildHasher);
        let seen_lines = FxHashSet::with_capacity_and_hasher(USUAL_READS, FxBuildHasher);
        let footprint =
            Footprint { sweep: Sweep::FromTop, samples, reached, is_exhausted: false, ids_used: corpus.ids_used() };
        let mut neighbours =
            Self { corpus, tying, accepts, footprint, turns, seen_words, seen_lines, ready, unexplored, rest: 0 };
        words.into_iter().for_each(|word| neighbours.meet(word));
        neighbours
    }

    pub fn sweeping(mut self, sweep: Sweep) -> Self {
        self.footprint.sweep = sweep;
        self
    }

    pub fn into_footprint(self) -> Footprint {
        self.footprint
    }

    fn meet(&mut self, word: WordId) {
        if self.tying.ties(self.corpus, word) && self.seen_words.insert(word) {
            self.turns.push_back(Turn { word, above: 0, done: 0, quota: 1 });
        }
    }

    fn take_turn(&mut self, Turn { word, mut above, mut done, quota }: Turn) {
        let (corpus, sweep) = (self.corpus, self.footprint.sweep);
        let uses = corpus.uses(word);
        if done == 0 {
            let assignments = corpus.assigned(word).iter().map(|&(_, id)| id);
            self.ready.extend(assignments.filter(|&id| self.seen_lines.insert(id)));
            let origin = sweep.origin(corpus);
            above = if origin == 0 { 0 } else { uses.partition_point(|&id| corpus.position(id) < origin) };
        }
        let count = if matches!(sweep, Sweep::Above(_)) { above } else { uses.len() };
        let mut offered = 0;
        let last = (done..count).map(|step| uses[above.checked_sub(step + 1).unwrap_or(step)]).find(|&id| {
            done += 1;
            offered += usize::from(self.offer(id));
            offered == quota
        });
        self.footprint.reached.insert(word, last);
        self.turns.extend(last.map(|_| Turn { word, above, done, quota: quota * 2 }));
    }

    /// Says whether the sample is a new neighbour.
    fn offer(&mut self, id: LineId) -> bool {
        if !self.seen_lines.insert(id) {
            return false;
        }
        let is_accepted = (self.accepts)(id);
        self.footprint.samples.push((id, is_accepted));
        if is_accepted {
            self.ready.push_back(id);
            self.unexplored.push(id);
        }
        is_accepted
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
            self.footprint.is_exhausted = true;
            let &id = corpus.sequence().get(self.rest)?;
            self.rest += 1;
            match corpus[id] {
                Line::Assignment(_) if self.seen_lines.insert(id) => return Some(id),
                Line::Sample(_) if self.footprint.sweep.distance(corpus, id).is_some() => _ = self.offer(id),
                _ => {}
            }
        }
        self.ready.pop_front()
    }
}
