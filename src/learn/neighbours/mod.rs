//! The lines of a corpus, nearest first to some words.
//!
//! The order depends on the text alone, so whatever is found by reading them in turn does too. Most
//! questions about a line are settled by its first few neighbours, however large the corpus is.

mod walk;

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::walk::{Turn, Walk};
use super::tuning::HEAD_START_FOR_CITING;
use crate::corpus::{Corpus, Line, LineId};
use crate::grammar::WordId;
use crate::unify::OneType;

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

/// A word has been through `done` of its uses, and has `above` of them above the sweep's origin.
#[derive(Default)]
struct Cursor {
    above: usize,
    done: usize,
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
    pub fn rests_on_assignments_of(&self, word: WordId) -> bool {
        self.is_exhausted || self.reached.contains_key(&word)
    }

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
    one_type: OneType,
    accepts: F,
    footprint: Footprint,
    walk: Walk<Cursor>,
    seen: FxHashSet<LineId>,
    ready: VecDeque<LineId>,
    /// Lines that share only a variable are met last, in order from this position.
    rest: usize,
}

impl<'a, F: FnMut(LineId) -> bool> Neighbours<'a, F> {
    pub fn new(corpus: &'a Corpus, one_type: OneType, words: impl IntoIterator<Item = WordId>, accepts: F) -> Self {
        let (seen, ready, samples, reached) = Default::default();
        let footprint =
            Footprint { sweep: Sweep::FromTop, samples, reached, is_exhausted: false, ids_used: corpus.ids_used() };
        let mut walk = Walk::new(HEAD_START_FOR_CITING);
        walk.meet(words.into_iter().filter(|&word| one_type.holds_for(corpus, word)));
        Self { corpus, one_type, accepts, footprint, walk, seen, ready, rest: 0 }
    }

    pub fn sweeping(mut self, sweep: Sweep) -> Self {
        self.footprint.sweep = sweep;
        self
    }

    pub fn into_footprint(self) -> Footprint {
        self.footprint
    }

    fn take_turn(&mut self, mut turn: Turn<Cursor>) {
        let (corpus, sweep, Cursor { above, done }) = (self.corpus, self.footprint.sweep, &mut turn.cursor);
        let uses = corpus.uses(turn.word);
        if *done == 0 {
            let assignments = corpus.assigned(turn.word).iter().map(|&(_, id)| id);
            self.ready.extend(assignments.filter(|&id| self.seen.insert(id)));
            *above = uses.partition_point(|&id| corpus.position(id) < sweep.origin(corpus));
        }
        let count = if matches!(sweep, Sweep::Above(_)) { *above } else { uses.len() };
        let mut offered = 0;
        while *done < count {
            let id = uses[above.checked_sub(*done + 1).unwrap_or(*done)];
            *done += 1;
            offered += usize::from(self.offer(id));
            if offered == turn.quota {
                self.footprint.reached.insert(turn.word, Some(id));
                return self.walk.again(turn);
            }
        }
        self.footprint.reached.insert(turn.word, None);
    }

    /// Says whether the sample is a new neighbour.
    fn offer(&mut self, id: LineId) -> bool {
        if !self.seen.insert(id) {
            return false;
        }
        let is_accepted = (self.accepts)(id);
        self.footprint.samples.push((id, is_accepted));
        if is_accepted {
            self.ready.push_back(id);
            self.walk.meet(self.corpus[id].words().filter(|&word| self.one_type.holds_for(self.corpus, word)));
        }
        is_accepted
    }
}

impl<F: FnMut(LineId) -> bool> Iterator for Neighbours<'_, F> {
    type Item = LineId;

    fn next(&mut self) -> Option<LineId> {
        let corpus = self.corpus;
        while self.ready.is_empty() {
            if let Some(turn) = self.walk.next_turn() {
                self.take_turn(turn);
                continue;
            }
            self.footprint.is_exhausted = true;
            let &id = corpus.sequence().get(self.rest)?;
            self.rest += 1;
            match corpus[id] {
                Line::Assignment(_) if self.seen.insert(id) => return Some(id),
                Line::Sample(_) if self.footprint.sweep.distance(corpus, id).is_some() => {
                    self.offer(id);
                }
                _ => {}
            }
        }
        self.ready.pop_front()
    }
}
