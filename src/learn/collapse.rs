//! The silent failure of unification: one sample that makes two well-attested kinds of phrase one.
//!
//! A kind is known by the words that have just that type. Only a sample of the basis can be needed
//! for anything, so each of those is taught last in turn, and what it then merges is looked at.

use std::cmp::Reverse;

use indexmap::IndexSet;
use itertools::Itertools;

use super::typing::{Tying, Typing};
use super::unifier::{Shape, Term};
use super::{Corpus, LineId};
use crate::grammar::WordId;

/// A kind is well attested with this many words, which other samples use this many times.
const WORDS: usize = 2;
const USES: usize = 5;
/// It is rarely meant that words are whole sentences, so against the goal either of these is enough.
const USES_AGAINST_GOAL: usize = 3;
/// How many parts of the types of a sample's words are watched.
const WATCHED: usize = 256;
/// No more are looked for than this, since each lists whole kinds and every line of a chain can be one.
const MOST_FOUND: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collapse {
    pub line: LineId,
    /// The words of one kind, the commonest first.
    pub words: Vec<WordId>,
    /// Those of the other, or `None` if that is the goal.
    pub others: Option<Vec<WordId>>,
}

/// The collapses among the kept samples under rigid learning, in the order of the text.
pub fn collapses(corpus: &Corpus, is_kept: impl Fn(LineId) -> bool) -> Vec<Collapse> {
    let (mut typing, words) = (Typing::new(Tying::Rigid), corpus.words_in_order());
    words.iter().for_each(|&word| _ = typing.entry(word));
    let goal = typing.written(corpus, corpus.goal());
    corpus.assignments().iter().for_each(|&id| _ = typing.teach(corpus, id));
    let is_news = |typing: &mut Typing, id| {
        let before = typing.progress();
        typing.teach(corpus, id) && typing.progress() != before
    };
    let kept = corpus.sequence().iter().copied().filter(|&id| corpus.is_definite(id) && is_kept(id));
    let (mut basis, rest): (Vec<LineId>, Vec<LineId>) =
        typing.attempt(|typing| kept.partition(|&id| is_news(typing, id)));
    rest.into_iter().for_each(|id| _ = typing.teach(corpus, id));
    basis.retain(|&id| typing.attempt(|typing| is_news(typing, id)));
    let mut search = Search { corpus, words, goal, found: Vec::new() };
    search.teach_each_last(&mut typing, &basis);
    search.found
}

struct Search<'a> {
    corpus: &'a Corpus,
    /// The word of each of the first terms.
    words: &'a [WordId],
    goal: Term,
    found: Vec<Collapse>,
}

impl Search<'_> {
    /// Halving with undo teaches each line only a logarithmic number of times.
    fn teach_each_last(&mut self, typing: &mut Typing, lines: &[LineId]) {
        if self.found.len() == MOST_FOUND {
            return;
        }
        if lines.len() <= 1 {
            return lines.iter().for_each(|&line| self.examine(typing, line));
        }
        let (first, second) = lines.split_at(lines.len() / 2);
        for (last, taught) in [(first, second), (second, first)] {
            typing.attempt(|typing| {
                taught.iter().for_each(|&id| _ = typing.teach(self.corpus, id));
                self.teach_each_last(typing, last);
            });
        }
    }

    fn examine(&mut self, typing: &mut Typing, line: LineId) {
        let entries = self.corpus[line].words().filter_map(|word| typing.known_entry(word));
        let goal = typing.unifier.find(self.goal);
        let mut classes: IndexSet<Term, rustc_hash::FxBuildHasher> =
            std::iter::once(goal).chain(entries).map(|term| typing.unifier.find(term)).collect();
        let mut next = 0;
        while let Some(&class) = classes.get_index(next).filter(|_| next < WATCHED) {
            if let Shape::Functor { result, argument, .. } = typing.unifier.shape(class) {
                classes.extend([result, argument].map(|part| typing.unifier.find(part)));
            }
            next += 1;
        }
        let mut merged: Vec<(Term, Term)> = typing.attempt(|typing| {
            typing.teach(self.corpus, line);
            classes.iter().take(WATCHED).map(|&class| (typing.unifier.find(class), class)).collect()
        });
        // A small variable goes first, as it is the quickest to rule out.
        let is_variable = |class| typing.unifier.shape(class) == Shape::Variable;
        merged.sort_by_key(|&(whole, class)| (whole, !is_variable(class), typing.unifier.class_size(class)));
        let groups = merged.chunk_by(|a, b| a.0 == b.0);
        let pairs = groups.flat_map(|group| group.iter().map(|&(_, class)| class).array_combinations::<2>());
        let pairs = pairs.filter(|&[first, _]| is_variable(first)).collect_vec();
        let collapse = pairs.into_iter().find_map(|[variable, other]| {
            let words = self.attested(typing, variable, line, other == goal)?;
            let others = if other == goal { None } else { Some(self.attested(typing, other, line, false)?) };
            Some(Collapse { line, words, others })
        });
        self.found.extend(collapse);
    }

    /// The words that have the type of a class, if samples other than `line` attest it well.
    fn attested(&self, typing: &mut Typing, class: Term, line: LineId, is_against_goal: bool) -> Option<Vec<WordId>> {
        let uses = |word| self.corpus.uses(word).len() - usize::from(self.corpus[line].words().contains(&word));
        let mut words: Vec<WordId> = if let Shape::Functor { .. } = typing.unifier.shape(class) {
            // Equal functors need not be in one class.
            let has_it = |&word: &WordId| {
                typing.known_entry(word).is_some_and(|entry| typing.unifier.trial(entry, class) == Some(0))
            };
            self.words.iter().copied().filter(has_it).collect()
        } else {
            typing.unifier.members(class).filter_map(|term| self.words.get(term.index()).copied()).collect()
        };
        let total: usize = words.iter().map(|&word| uses(word)).sum();
        let is_attested = match is_against_goal {
            true => words.len() >= WORDS || total >= USES_AGAINST_GOAL,
            false => words.len() >= WORDS && total >= USES,
        };
        words.sort_by_cached_key(|&word| (Reverse(uses(word)), self.corpus.vocabulary().spelling(word)));
        is_attested.then_some(words)
    }
}
