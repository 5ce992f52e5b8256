//! The conservative learners on typed samples, such as a treebank's.
//!
//! These leave no choice: whatever the class, its set holds just the grammar of the types that they give. So a change of
//! mind costs only as much as the entries that it adds.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Candidates, Change, Mind, Stage, Trace};
use crate::budget::Budget;
use crate::corpus::Corpus;
use crate::grammar::{Entry, Grammar, Type, TypeId, Types, WordId};
use crate::learn::by_uses::Typed;
use crate::learn::class::Class;
use crate::learn::tuning::{RECORDED_ENTRY_STEPS, RECORDED_SUBTYPE_STEPS};
use crate::unify::{Equations, OneType};

/// How far a trace has come.
pub(super) struct Progress {
    pub samples: usize,
    pub hypothesis: Option<Grammar>,
}

/// Reads the samples up to the first that is not typed. `None` if the trace ends among them.
pub(super) fn run(corpus: &Corpus, class: Class, trace: &mut Trace, budget: &mut Budget) -> Option<Progress> {
    let (typed, most) = (Typed::new(corpus, class), if let Class::Valued(k) = class { k as usize } else { usize::MAX });
    let mut grammar = Equations::new(OneType::IfAssigned).grammar(corpus, corpus.words_in_order(), |_, _, _| {});
    let (mut measures, mut samples) = (None::<Measures>, 0);
    for (line, entries) in corpus.samples().map_while(|(line, _)| Some((line, typed.entries(line)?))) {
        samples += 1;
        let words = extend(&mut grammar, typed.types(), entries);
        if words.is_empty() && measures.is_some() {
            continue;
        }
        let recorded = words.iter().map(|&word| grammar.entries(word).len() as u64).sum::<u64>();
        let (candidates, mind) = match &mut measures {
            _ if words.iter().any(|&word| grammar.entries(word).len() > most) => {
                (Candidates::Exactly(0), Mind::Undefined)
            }
            _ if budget.spend(RECORDED_ENTRY_STEPS + RECORDED_SUBTYPE_STEPS * recorded).is_err() => {
                (Candidates::AtLeast(0), Mind::Undecided)
            }
            Some(measures) => (Candidates::Exactly(1), measures.follow(&mut trace.latest, &grammar, words)),
            None => {
                let mind = trace.adopt(&grammar, corpus.word_count(), true);
                measures = Some(Measures::new(&trace.latest, corpus.word_count()));
                (Candidates::Exactly(1), mind)
            }
        };
        let is_last = !matches!(mind, Mind::Changed(_));
        trace.stages.push(Stage { sample: samples, line, candidates, mind });
        if is_last {
            return None;
        }
    }
    Some(Progress { samples, hypothesis: (samples > 0).then_some(grammar) })
}

/// Adds entries whose types are of another table, and gives the words that got a new one.
fn extend(grammar: &mut Grammar, types: &Types, entries: &[Entry]) -> Vec<WordId> {
    let copies = grammar.types_mut().import(types, entries.iter().map(|entry| entry.ty));
    let mut words = Vec::new();
    for &Entry { word, ty } in entries {
        if !grammar.entries(word).contains(&copies[&ty]) {
            grammar.assign(word, copies[&ty]);
            words.push(word);
        }
    }
    words
}

/// The degree and the size of a hypothesis that only ever gains entries.
struct Measures {
    degree: usize,
    size: u64,
    /// Its subtypes and its goal.
    held: FxHashSet<TypeId>,
    lengths: Vec<u64>,
}

impl Measures {
    fn new(hypothesis: &Grammar, alphabet: usize) -> Self {
        let held = hypothesis.subtypes().into_iter().chain([hypothesis.goal()]).collect();
        Self { degree: hypothesis.degree(alphabet), size: hypothesis.size(), held, lengths: Vec::new() }
    }

    /// Gives the hypothesis the entries that `grammar` has gained for these words.
    fn follow(&mut self, hypothesis: &mut Grammar, grammar: &Grammar, words: Vec<WordId>) -> Mind {
        let mut entries = Vec::new();
        for word in words.into_iter().sorted_by_key(|&word| grammar.vocabulary().spelling(word)).dedup() {
            let gained = &grammar.entries(word)[hypothesis.entries(word).len()..];
            self.degree -= usize::from(hypothesis.entries(word).is_empty());
            let copies = hypothesis.types_mut().import(grammar.types(), gained.iter().copied());
            let new = copies.values().filter(|&&ty| self.held.insert(ty));
            self.degree += new.filter(|&&ty| matches!(hypothesis.types()[ty], Type::Constant(_))).count();
            hypothesis.types().measure(&mut self.lengths);
            for ty in gained {
                self.size = self.size.saturating_add(self.lengths[copies[ty].index()]);
                hypothesis.assign(word, copies[ty]);
            }
            entries.push((word, hypothesis.entries(word).into()));
        }
        Mind::Changed(Change { entries, degree: self.degree, size: self.size, is_proved: true })
    }
}
