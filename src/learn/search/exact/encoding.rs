//! Samples as choices, options and clauses, and a model as analyses again.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::clauses::{Clauses, Literal, Var};
use crate::grammar::{Node, Phrase, Slash, WordId};
use crate::learn::search::problem::{Limits, Problem, Sample};
use crate::learn::search::solution::Analysis;
use crate::learn::tuning::MOST_VARIABLES;
use crate::parse::{Forest, Span};
use crate::unify::{OpenLexicon, Slot, Term};

/// What it means for a variable to be true.
#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    /// An open span is a constituent.
    Constituent,
    /// A word has one more entry than it is known to need.
    Spare,
    Equal(Term, Term),
    Entry {
        of_use: Term,
        word: WordId,
        slot: Slot,
    },
    Split {
        slash: Slash,
        functor: Term,
        result: Term,
        argument: Term,
    },
}

/// One of these options must be taken, if the guard holds.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    pub guard: Option<Var>,
    pub options: Range<Var>,
}

/// Roughly how many variables the samples need.
pub fn size(problem: &Problem, limits: &Limits, samples: &[Sample]) -> u64 {
    let variables = |&node: &Node| match node {
        Node::Open(count) => cuts(count),
        Node::Word(word) => problem.capacity(limits, word).unwrap_or(0).min(problem.demands.uses(word)) as u64 + 1,
        _ => 1,
    };
    samples.iter().flat_map(|&sample| problem.phrases[sample].nodes()).map(variables).sum()
}

fn cuts(side_by_side: u32) -> u64 {
    u64::from(side_by_side).pow(3) / 3 + 1
}

/// Whether the structures of the phrase are few enough, whatever its words and its company.
pub fn can_encode(phrase: &Phrase) -> bool {
    let open = phrase.nodes().iter().map(|&node| if let Node::Open(count) = node { cuts(count) } else { 0 });
    open.sum::<u64>() <= MOST_VARIABLES
}

pub fn fits(problem: &Problem, limits: &Limits, samples: &[Sample]) -> bool {
    size(problem, limits, samples) <= MOST_VARIABLES
}

#[derive(Debug, Default)]
pub struct Encoding {
    pub clauses: Clauses,
    /// Each with the index of its sample, among those encoded.
    pub meanings: Vec<(Meaning, u32)>,
    /// A choice for each span of each sample.
    pub choices: Vec<Choice>,
    pub samples: Vec<(Sample, Range<usize>)>,
    /// How many slots each word may use so far. A use may open only the next, since the others are alike.
    opened: FxHashMap<WordId, usize>,
    spare: FxHashMap<(WordId, Slot), Var>,
}

impl Encoding {
    fn variable(&mut self, meaning: Meaning) -> Var {
        self.meanings.push((meaning, self.samples.len() as u32));
        self.clauses.add_var()
    }

    fn imply(&mut self, premise: Var, conclusion: Option<Var>) {
        if let Some(conclusion) = conclusion {
            self.clauses.add(&[Literal::fails(premise), Literal::holds(conclusion)]);
        }
    }

    pub fn add(&mut self, problem: &Problem, limits: &Limits, lexicon: &mut OpenLexicon, sample: Sample) {
        let (corpus, phrase) = (problem.corpus, problem.phrases[sample]);
        let (forest, first) = (Forest::new(phrase), self.choices.len());
        let mut is_certain = vec![false; forest.spans().len()];
        for node in 0..phrase.nodes().len() {
            is_certain[forest.of_node(node)] = true;
        }
        let mut terms: Vec<Term> = Vec::new();
        for (span, &kind) in forest.spans().iter().enumerate() {
            let term = if let Span::Annotated { inner, .. } = kind {
                terms[inner]
            } else {
                lexicon.equations.unifier.variable()
            };
            terms.push(term);
            let guard = (!is_certain[span]).then(|| self.variable(Meaning::Constituent));
            let options = match kind {
                Span::Word(word) => self.add_use(problem, limits, lexicon, word, term),
                Span::Annotated { annotation, .. } => {
                    let var = self.variable(Meaning::Equal(term, lexicon.equations.instance(corpus, annotation)));
                    var..var + 1
                }
                Span::Compound => {
                    let start = self.meanings.len() as Var;
                    for (slash, functor, argument) in forest.splits(span).flat_map(|split| split.applications()) {
                        let var = self.variable(Meaning::Split {
                            slash,
                            functor: terms[functor],
                            result: term,
                            argument: terms[argument],
                        });
                        for daughter in [functor, argument] {
                            self.imply(var, self.choices[first + daughter].guard);
                        }
                    }
                    start..self.meanings.len() as Var
                }
            };
            if !options.is_empty() {
                self.clauses
                    .add(&options.clone().map(Literal::holds).chain(guard.map(Literal::fails)).collect::<Vec<_>>());
            }
            self.choices.push(Choice { guard, options });
        }
        if phrase.is_sentence() {
            let var =
                self.variable(Meaning::Equal(terms[forest.root()], lexicon.equations.instance(corpus, corpus.goal())));
            self.clauses.add(&[Literal::holds(var)]);
        }
        self.samples.push((sample, first..self.choices.len()));
    }

    /// A word that may have any number of entries needs no choice: each use can have its own.
    fn add_use(
        &mut self,
        problem: &Problem,
        limits: &Limits,
        lexicon: &OpenLexicon,
        word: WordId,
        of_use: Term,
    ) -> Range<Var> {
        let Some(capacity) = problem.capacity(limits, word) else { return 0..0 };
        let opened = self.opened.entry(word).or_insert_with(|| lexicon.next_slot(word) as usize);
        *opened = capacity.min(*opened + 1);
        let (slots, ranks): (Vec<Slot>, Vec<usize>) = match problem.corpus.assigned(word) {
            [] => (0..).zip(0..*opened).unzip(),
            _ => problem.assigned_slots(limits, word).unzip(),
        };
        let least = limits.total.as_ref().map(|total| total.least[&word]);
        let spare =
            |rank: usize| least.filter(|&least| rank >= least).map(|least| self.spare_variable(word, rank, least));
        let spare: Vec<Option<Var>> = ranks.into_iter().map(spare).collect();
        let start = self.meanings.len() as Var;
        for (slot, spare) in slots.into_iter().zip(spare) {
            let var = self.variable(Meaning::Entry { of_use, word, slot });
            self.imply(var, spare);
        }
        start..self.meanings.len() as Var
    }

    /// The variable for a word's having more than `rank` entries.
    fn spare_variable(&mut self, word: WordId, rank: usize, least: usize) -> Var {
        for rank in least..=rank {
            if !self.spare.contains_key(&(word, rank as Slot)) {
                let var = self.variable(Meaning::Spare);
                self.imply(var, self.spare.get(&(word, rank as Slot - 1)).copied());
                self.spare.insert((word, rank as Slot), var);
            }
        }
        self.spare[&(word, rank as Slot)]
    }

    /// The analyses of a model. `next_slot` gives a new slot for each use of a word without a limit.
    pub fn analyses(&self, problem: &Problem, mut next_slot: impl FnMut(WordId) -> Slot) -> Vec<(Sample, Analysis)> {
        let mut analyse = |(sample, choices): &(Sample, Range<usize>)| {
            let forest = Forest::new(problem.phrases[*sample]);
            let (mut nodes, mut slots, mut pending) = (Vec::new(), Vec::new(), vec![forest.root()]);
            while let Some(span) = pending.pop() {
                let options = self.choices[choices.start + span].options.clone();
                let taken = options.clone().find(|&var| self.clauses.value(var) == Some(true));
                match forest.spans()[span] {
                    Span::Word(word) => {
                        nodes.push(Node::Word(word));
                        slots.push(match taken.map(|var| self.meanings[var as usize].0) {
                            Some(Meaning::Entry { slot, .. }) => slot,
                            _ => next_slot(word),
                        });
                    }
                    Span::Annotated { inner, annotation } => {
                        nodes.push(Node::Annotate(annotation));
                        pending.push(inner);
                    }
                    Span::Compound => {
                        let mut ways = options.zip(forest.splits(span).flat_map(|split| split.applications()));
                        let (_, (slash, functor, argument)) =
                            ways.find(|&(var, _)| Some(var) == taken).expect("a model makes every choice");
                        nodes.push(Node::Apply(slash));
                        pending.extend(<[_; 2]>::from(slash.orient(functor, argument)));
                    }
                }
            }
            nodes.reverse();
            (*sample, Analysis { structure: Phrase::new(&nodes), slots: slots.into_iter().rev().collect() })
        };
        self.samples.iter().map(&mut analyse).collect()
    }
}
