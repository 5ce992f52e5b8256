//! The choices that a search makes, and the most general grammar that follows from them.

use itertools::Itertools;
use smallvec::SmallVec;

use super::problem::{Limits, Problem, Sample};
use crate::budget::Budget;
use crate::grammar::{Grammar, Node, Phrase, Slash, TypeId, WordId};
use crate::unify::{OpenLexicon, Reason, Slot, Term};

/// A full structure for a sample, with its annotations, and the entry that each word uses.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub structure: Phrase,
    pub slots: SmallVec<[Slot; 6]>,
}

/// How a search for a solution ends.
pub enum Ending {
    Found(Box<Solution>),
    /// These samples suffice to rule one out.
    Impossible(Vec<Sample>),
    Unknown,
}

/// An analysis for each sample that is covered, all of them consistent.
#[derive(Clone, Debug)]
pub struct Solution {
    analyses: Vec<Option<Analysis>>,
    covered: usize,
    pub lexicon: OpenLexicon,
    /// Whether its categories were told apart on the evidence of counts, and so should stay apart.
    pub is_refined: bool,
}

impl Solution {
    pub fn new(problem: &Problem) -> Self {
        Self {
            analyses: vec![None; problem.phrases.len()],
            covered: 0,
            lexicon: OpenLexicon::default(),
            is_refined: false,
        }
    }

    pub fn of(problem: &Problem, analyses: Vec<(Sample, Analysis)>) -> Self {
        let mut solution = Self::new(problem);
        for (sample, analysis) in analyses {
            solution.add(problem, sample, analysis);
        }
        solution
    }

    /// Covers a sample without looking at any choice, if that works: a word with a limit uses its first
    /// entry or the one that the sample settles, any other gets a new one, and open structure branches to the right.
    pub fn add_plainly(&mut self, problem: &Problem, limits: &Limits, sample: Sample) -> bool {
        let phrase = problem.phrases[sample];
        let close = |&node: &Node| match node {
            Node::Open(count) => std::iter::repeat_n(Node::Apply(Slash::Forward), count as usize - 1),
            _ => std::iter::repeat_n(node, 1),
        };
        let structure = if phrase.is_full() {
            phrase.clone()
        } else {
            Phrase::new(&phrase.nodes().iter().flat_map(close).collect_vec())
        };
        let settled = problem.corpus.settled_entries(phrase, &mut problem.scratch.borrow_mut());
        let entry = |position: usize| settled.as_ref().map_or(0, |settled| settled[position]);
        let slots = self.slots_for(phrase, |position, word| problem.capacity(limits, word).map(|_| entry(position)));
        self.add(problem, sample, Analysis { structure, slots })
    }

    /// Covers a definite typed sample. `slot` gives the slot for a type of a word without assignments, if there is room.
    pub fn add_typed(
        &mut self,
        problem: &Problem,
        sample: Sample,
        slot: impl Fn(WordId, TypeId) -> Option<Slot>,
    ) -> bool {
        let phrase = problem.phrases[sample];
        let slots = || {
            let uses = phrase.words().zip(problem.demands.types(sample)?);
            let slot = |(word, &ty)| if problem.corpus.assigned(word).is_empty() { slot(word, ty) } else { Some(0) };
            let learned = uses.map(slot).collect::<Option<SmallVec<[Slot; 32]>>>()?;
            // Each of the two lists has a 0 where the other has the slot.
            let assigned = problem.corpus.settled_entries(phrase, &mut problem.scratch.borrow_mut())?;
            Some(learned.into_iter().zip(assigned).map(|(learned, assigned)| learned.max(assigned)).collect())
        };
        slots().is_some_and(|slots| self.add(problem, sample, Analysis { structure: phrase.clone(), slots }))
    }

    /// The slot that `chosen` gives for each position and word, or else a new one.
    fn slots_for(&self, phrase: &Phrase, chosen: impl Fn(usize, WordId) -> Option<Slot>) -> SmallVec<[Slot; 6]> {
        let mut fresh = self.lexicon.fresh_slots();
        phrase
            .words()
            .enumerate()
            .map(|(position, word)| chosen(position, word).unwrap_or_else(|| fresh(word)))
            .collect()
    }

    /// The same structures, with an entry for each use of a word that has no assignments.
    pub fn unmerged(&self, problem: &Problem) -> Self {
        let mut general = Self::new(problem);
        for (sample, Analysis { structure, slots }) in self.analyses() {
            let slots = general.slots_for(structure, |position, word| {
                (!problem.corpus.assigned(word).is_empty()).then(|| slots[position])
            });
            general.add(problem, sample, Analysis { structure: structure.clone(), slots });
        }
        general
    }

    /// Covers a sample, unless the analysis does not fit those so far.
    pub fn add(&mut self, problem: &Problem, sample: Sample, analysis: Analysis) -> bool {
        let fits = self.lexicon.add(problem.corpus, &analysis.structure, &analysis.slots);
        if fits {
            self.covered += usize::from(self.analyses[sample].replace(analysis).is_none());
        }
        fits
    }

    /// The same choices for the samples that `keeps` lets through.
    pub fn restricted(&self, problem: &Problem, keeps: impl Fn(Sample) -> bool) -> Self {
        let mut smaller = Self { is_refined: self.is_refined, ..Self::new(problem) };
        for (sample, analysis) in self.analyses().filter(|&(sample, _)| keeps(sample)) {
            smaller.add(problem, sample, analysis.clone());
        }
        smaller
    }

    pub fn analysis(&self, sample: Sample) -> Option<&Analysis> {
        self.analyses[sample].as_ref()
    }

    pub fn covers(&self, sample: Sample) -> bool {
        self.analyses[sample].is_some()
    }

    pub fn covered(&self) -> usize {
        self.covered
    }

    pub fn analyses(&self) -> impl Iterator<Item = (Sample, &Analysis)> {
        self.analyses.iter().enumerate().filter_map(|(sample, analysis)| Some((sample, analysis.as_ref()?)))
    }

    pub fn samples(&self) -> Vec<Sample> {
        self.analyses().map(|(sample, _)| sample).collect()
    }

    pub fn grammar(&mut self, problem: &Problem) -> Grammar {
        self.lexicon.grammar(problem.corpus, problem.corpus.words_in_order())
    }

    /// Unifies entries of a word for as long as any will, unless that generates one of `stars`.
    /// Written entries stay apart. Says whether all that could be unified were. Only abandoning cuts it short.
    pub fn merge_entries(&mut self, problem: &Problem, stars: &[Phrase], budget: &mut Budget) -> bool {
        let (corpus, lexicon) = (problem.corpus, &mut self.lexicon);
        let mut is_optimal = true;
        for &word in corpus.words_in_order() {
            let assigned = corpus.assigned(word);
            let is_written = |slot: Slot| assigned.get(slot as usize).is_some_and(|&(ty, _)| !corpus.is_room(ty));
            let loose = lexicon.entries(word).filter(|&(slot, _)| !is_written(slot)).collect_vec();
            let written = (0..assigned.len() as Slot).filter(|&slot| !loose.is_empty() && is_written(slot));
            let mut kept: Vec<Term> = written.map(|slot| lexicon.entry(corpus, word, slot)).collect();
            for (_, term) in loose {
                let before = lexicon.equations.unifier.steps();
                let fitting =
                    kept.iter().filter_map(|&other| Some((lexicon.equations.unifier.trial(term, other)?, other)));
                let nearest_first = fitting.sorted_by_key(|&(bound, _)| bound).collect_vec();
                let merged = nearest_first.iter().any(|&(_, other)| {
                    let mark = lexicon.equations.mark();
                    let is_harmless = lexicon.equations.unifier.unify(term, other, Reason::GIVEN).is_ok()
                        && (stars.is_empty() || budget.spend(lexicon.cost_of_checking(corpus, stars)).is_ok())
                        && lexicon.first_generated(corpus, stars).is_none();
                    if !is_harmless {
                        lexicon.equations.undo(mark);
                    }
                    is_harmless
                });
                is_optimal &= merged || nearest_first.is_empty() || !assigned.is_empty();
                if !merged {
                    kept.push(term);
                }
                if budget.charge(4 + lexicon.equations.unifier.steps() - before).is_err() {
                    return false;
                }
            }
        }
        is_optimal
    }
}
