//! The silent failure of unification: one sample that makes two well-attested kinds of phrase one.
//!
//! A kind is known by the words that have just that type. Only a sample of the basis can be needed
//! for anything, so each of those is added last in turn, and what it then merges is looked at.

use std::cmp::Reverse;

use indexmap::IndexSet;
use itertools::Itertools;

use super::tuning::{KIND_USES, KIND_WORDS, MOST_COLLAPSES, USES_AGAINST_GOAL, WATCHED_PARTS};
use crate::corpus::{Corpus, LineId};
use crate::grammar::WordId;
use crate::unify::{Equations, OneType, Shape, Term};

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
    let (mut equations, words) = (Equations::new(OneType::UnlessAssignedSeveral), corpus.words_in_order());
    equations.unifier.assume_acyclic();
    for &word in words {
        equations.entry(word);
    }
    let goal = equations.instance(corpus, corpus.goal());
    equations.add_assignments(corpus);
    let is_news = |equations: &mut Equations, id| equations.add_news(corpus, id) == Some(true);
    let kept = corpus.definite().filter(|&id| is_kept(id));
    let (mut basis, rest): (Vec<LineId>, Vec<LineId>) =
        equations.attempt(|equations| kept.partition(|&id| is_news(equations, id)));
    for id in rest {
        equations.add(corpus, id);
    }
    basis.retain(|&id| equations.attempt(|equations| is_news(equations, id)));
    let mut search = Search { corpus, words, goal, found: Vec::new() };
    search.add_each_last(&mut equations, &basis);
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
    /// Halving with undo adds each line only a logarithmic number of times.
    fn add_each_last(&mut self, equations: &mut Equations, lines: &[LineId]) {
        if lines.is_empty() || self.found.len() == MOST_COLLAPSES {
            return;
        }
        if lines.len() == 1 {
            return self.examine(equations, lines[0]);
        }
        let (first, second) = lines.split_at(lines.len() / 2);
        for (last, earlier) in [(first, second), (second, first)] {
            equations.attempt(|equations| {
                for &id in earlier {
                    equations.add(self.corpus, id);
                }
                self.add_each_last(equations, last);
            });
        }
    }

    fn examine(&mut self, equations: &mut Equations, line: LineId) {
        let entries = self.corpus[line].words().filter_map(|word| equations.known_entry(word));
        let goal = equations.unifier.find(self.goal);
        let mut classes: IndexSet<Term, rustc_hash::FxBuildHasher> =
            std::iter::once(goal).chain(entries).map(|term| equations.unifier.find(term)).collect();
        let mut next = 0;
        while let Some(&class) = classes.get_index(next).filter(|_| next < WATCHED_PARTS) {
            if let Shape::Functor { result, argument, .. } = equations.unifier.shape(class) {
                classes.extend([result, argument].map(|part| equations.unifier.find(part)));
            }
            next += 1;
        }
        let mut merged: Vec<(Term, Term)> = equations.attempt(|equations| {
            equations.add(self.corpus, line);
            classes.iter().take(WATCHED_PARTS).map(|&class| (equations.unifier.find(class), class)).collect()
        });
        // A small variable goes first, as it is the quickest to rule out.
        let is_variable = |class| equations.unifier.shape(class) == Shape::Variable;
        merged.sort_by_key(|&(whole, class)| (whole, !is_variable(class), equations.unifier.class_size(class)));
        let groups = merged.chunk_by(|a, b| a.0 == b.0);
        let pairs = groups.flat_map(|group| group.iter().map(|&(_, class)| class).array_combinations::<2>());
        let pairs = pairs.filter(|&[first, _]| is_variable(first)).collect_vec();
        let collapse = pairs.into_iter().find_map(|[variable, other]| {
            let words = self.attested(equations, variable, line, other == goal)?;
            let others = if other == goal { None } else { Some(self.attested(equations, other, line, false)?) };
            Some(Collapse { line, words, others })
        });
        self.found.extend(collapse);
    }

    /// The words that have the type of a class, if samples other than `line` attest it well.
    fn attested(
        &self,
        equations: &mut Equations,
        class: Term,
        line: LineId,
        is_against_goal: bool,
    ) -> Option<Vec<WordId>> {
        let uses = |word| self.corpus.uses(word).len() - usize::from(self.corpus[line].words().contains(&word));
        let mut words: Vec<WordId> = if let Shape::Functor { .. } = equations.unifier.shape(class) {
            // Equal functors need not be in one class.
            let has_it = |&word: &WordId| {
                equations.known_entry(word).is_some_and(|entry| equations.unifier.trial(entry, class) == Some(0))
            };
            self.words.iter().copied().filter(has_it).collect()
        } else {
            equations.unifier.members(class).filter_map(|term| self.words.get(term.index()).copied()).collect()
        };
        let total: usize = words.iter().map(|&word| uses(word)).sum();
        let is_attested = match is_against_goal {
            true => words.len() >= KIND_WORDS || total >= USES_AGAINST_GOAL,
            false => words.len() >= KIND_WORDS && total >= KIND_USES,
        };
        words.sort_by_cached_key(|&word| (Reverse(uses(word)), self.corpus.vocabulary().spelling(word)));
        is_attested.then_some(words)
    }
}
