//! Reduced form, and whether a grammar is optimal: the questions about a finished grammar that need the unifier.
//!
//! A grammar below G with the same structures parses each of them as G does in one of its ways. So
//! one is looked for by adding G's parses to an empty grammar, each time of a structure that is
//! still missing, with every entry of G as a word of its own. The choice is only among parses.

use itertools::Itertools;

use crate::budget::{Budget, Exhausted};
use crate::corpus::Corpus;
use crate::grammar::{Grammar, Phrase, TypeId, WordId};
use crate::parse::{Chart, Senses};
use crate::theory::{Productions, Usage};
use crate::unify::{Equations, OneType, OpenLexicon, Slot, slot_of};

/// A grammar with the same structures as another, and no more specific.
#[derive(Clone, Debug)]
pub struct Reduction {
    pub grammar: Grammar,
    /// Whether it is known to be in reduced form. If the budget ran out, it is only adequate.
    pub is_reduced: bool,
}

/// Corollary 12 for a rigid grammar, and Proposition 4.1 for any.
///
/// As in the papers, every primitive type but the goal counts as a variable. Names are kept where they can be.
pub fn reduce(grammar: &Grammar, budget: &mut Budget) -> Reduction {
    let mut grammar = grammar.adequate();
    loop {
        match below(&grammar, budget) {
            Ok(Some(lower)) => grammar = lower,
            ending => return Reduction { is_reduced: ending.is_ok(), grammar },
        }
    }
}

/// Whether no grammar strictly below this one under ⊑ has the same structures.
pub fn is_reduced(grammar: &Grammar, budget: &mut Budget) -> Result<bool, Exhausted> {
    Ok(Usage::new(grammar).is_adequate() && below(grammar, budget)?.is_none())
}

/// The first word with two entries that unify, and those entries. A grammar with none, and with no
/// useless type, is optimal.
pub fn unifiable_entries(grammar: &Grammar, budget: &mut Budget) -> Result<Option<(WordId, [TypeId; 2])>, Exhausted> {
    let (corpus, mut equations) = (Corpus::over_grammar(grammar, []), Equations::new(OneType::Always));
    for word in grammar.sorted_words() {
        for [&a, &b] in grammar.entries(word).iter().array_combinations() {
            let (first, second, before) =
                (equations.written(&corpus, a), equations.written(&corpus, b), equations.unifier.steps());
            if equations.unifier.trial(first, second).is_some() {
                return Ok(Some((word, [a, b])));
            }
            budget.spend(equations.unifier.steps() - before)?;
        }
    }
    Ok(None)
}

/// A grammar strictly below an adequate one that has the same structures, if there is one.
fn below(target: &Grammar, budget: &mut Budget) -> Result<Option<Grammar>, Exhausted> {
    if target.least_k() == 1 {
        // Corollary 19.
        return Ok(None);
    }
    let (mut lower, mut chart) = (Lower::new(target), Chart::new(target, Senses::Exact));
    budget.spend(lower.steps)?;
    for structure in Productions::new(target).characteristic_sample(budget).map_err(|_| Exhausted)? {
        if chart.parse(&structure, target.types()) && chart.count() == 1 {
            lower.add(&structure, &chart.parses(budget)?[0]);
        }
    }
    let (entries, degree) = (target.assignments().count(), target.degree(0));
    let mut branches = Vec::new();
    loop {
        budget.spend(lower.steps + lower.lexicon.equations.unifier.len() as u64 / 8)?;
        let grammar = lower.grammar();
        // By the Key Lemma, only a variant of the target has all its entries and its degree.
        if grammar.assignments().count() < entries || grammar.degree(0) != degree {
            let Some(missing) = target.structure_outside(&grammar, budget)? else {
                return Ok(Some(lower.with_names(&grammar)));
            };
            let structure = missing.sentence.ok_or(Exhausted)?;
            chart.parse(&structure, target.types());
            let mut parses = chart.parses(budget)?;
            // A parse that needs no new entry is the likeliest to end in a smaller grammar.
            parses.sort_by_cached_key(|parse| {
                lower
                    .slots(&structure, parse)
                    .filter(|&(word, slot)| lower.lexicon.known_entry(word, slot).is_none())
                    .count()
            });
            branches.push((structure, parses.into_iter(), lower.lexicon.equations.mark()));
        }
        loop {
            let Some((structure, parses, mark)) = branches.last_mut() else { return Ok(None) };
            if let Some(parse) = parses.next() {
                lower.lexicon.equations.undo(*mark);
                lower.add(structure, &parse);
                break;
            }
            branches.pop();
        }
    }
}

/// The most general grammar that parses some structures as the target does.
struct Lower<'a> {
    target: &'a Grammar,
    corpus: Corpus,
    words: Vec<WordId>,
    /// Its slots are the target's entries.
    lexicon: OpenLexicon,
    /// The steps to write the grammar out.
    steps: u64,
}

impl<'a> Lower<'a> {
    fn new(target: &'a Grammar) -> Self {
        let (corpus, words) = (Corpus::over_grammar(target, []), target.sorted_words());
        let steps = 100 + 8 * (target.assignments().count() + target.types().len()) as u64;
        Self { target, corpus, words, lexicon: OpenLexicon::default(), steps }
    }

    fn slots(&self, structure: &Phrase, parse: &[TypeId]) -> impl Iterator<Item = (WordId, Slot)> {
        structure.words().zip(parse).map(|(word, &ty)| (word, slot_of(self.target, word, ty)))
    }

    fn add(&mut self, structure: &Phrase, parse: &[TypeId]) {
        let slots = self.slots(structure, parse).map(|(_, slot)| slot).collect_vec();
        let fits = self.lexicon.add(&self.corpus, structure, &slots);
        assert!(fits, "the target unifies its parses");
    }

    fn grammar(&mut self) -> Grammar {
        self.lexicon.grammar(&self.corpus, &self.words)
    }

    fn with_names(&self, grammar: &Grammar) -> Grammar {
        let pairs = self.words.iter().flat_map(|&word| {
            let images = self.lexicon.entries(word).map(move |(slot, _)| self.target.entries(word)[slot as usize]);
            grammar.entries(word).iter().copied().zip(images)
        });
        grammar.named_after(self.target, pairs)
    }
}
