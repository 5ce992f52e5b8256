//! Reduced form, and whether a grammar is optimal: the questions about a finished grammar that need the unifier.
//!
//! A grammar below G with the same structures parses each of them as G does in one of its ways. So
//! one is looked for by teaching G's parses to an empty grammar, each time of a structure that is
//! still missing, with every entry of G as a word of its own. The choice is only among parses.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::typing::{Tying, Typing};
use super::unifier::{Reason, Term};
use super::{Budget, Corpus, Exhausted};
use crate::grammar::{Chart, Grammar, Phrase, Rules, Senses, TypeId, Usage, WordId};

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
    let (corpus, mut typing) = (Corpus::over_grammar(grammar, []), Typing::new(Tying::All));
    for word in grammar.sorted_words() {
        for [&a, &b] in grammar.entries(word).iter().array_combinations() {
            let (first, second, before) =
                (typing.written(&corpus, a), typing.written(&corpus, b), typing.unifier.steps());
            if typing.unifier.trial(first, second).is_some() {
                return Ok(Some((word, [a, b])));
            }
            budget.spend(typing.unifier.steps() - before)?;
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
    for structure in Rules::new(target).characteristic_sample(budget).map_err(|_| Exhausted)? {
        if chart.parse(&structure, target.types()) && chart.count() == 1 {
            lower.teach(&structure, &chart.parses(budget)?[0]);
        }
    }
    let (entries, degree) = (target.assignments().count(), target.degree(0));
    let mut branches = Vec::new();
    loop {
        budget.spend(lower.steps + lower.typing.unifier.len() as u64 / 8)?;
        let grammar = lower.grammar();
        // By the Key Lemma, only a variant of the target has all its entries and its degree.
        if lower.used.len() < entries || grammar.degree(0) != degree {
            let Some(missing) = target.structure_outside(&grammar, budget)? else {
                return Ok(Some(lower.with_names(&grammar)));
            };
            let structure = missing.sentence.ok_or(Exhausted)?;
            chart.parse(&structure, target.types());
            let mut parses = chart.parses(budget)?;
            // A parse that needs no new entry is the likeliest to end in a smaller grammar.
            parses.sort_by_cached_key(|parse| {
                structure.words().zip(parse.iter().copied()).filter(|entry| !lower.used.contains(entry)).count()
            });
            branches.push((structure, parses.into_iter(), lower.typing.mark(), lower.used.len()));
        }
        loop {
            let Some((structure, parses, mark, used)) = branches.last_mut() else { return Ok(None) };
            if let Some(parse) = parses.next() {
                lower.typing.undo(*mark);
                lower.used.truncate(*used);
                lower.teach(structure, &parse);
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
    typing: Typing,
    terms: FxHashMap<(WordId, TypeId), Term>,
    used: IndexSet<(WordId, TypeId), FxBuildHasher>,
    /// The steps to write the grammar out.
    steps: u64,
}

impl<'a> Lower<'a> {
    fn new(target: &'a Grammar) -> Self {
        let mut typing = Typing::new(Tying::All);
        let terms: FxHashMap<_, _> = target.assignments().map(|entry| (entry, typing.unifier.variable())).collect();
        let (corpus, words) = (Corpus::over_grammar(target, []), target.sorted_words());
        let steps = 100 + 8 * (terms.len() + target.types().len()) as u64;
        Self { target, corpus, words, typing, terms, used: IndexSet::default(), steps }
    }

    fn teach(&mut self, structure: &Phrase, parse: &[TypeId]) {
        let entries = || structure.words().zip(parse.iter().copied());
        self.used.extend(entries());
        let mut terms = entries().map(|entry| self.terms[&entry]);
        let leaf = |_: &mut Typing, _| terms.next().expect("a parse has an entry for each word");
        self.typing.teach_with(&self.corpus, structure, Reason::GIVEN, leaf).expect("the target unifies its parses");
    }

    fn grammar(&mut self) -> Grammar {
        self.typing.grammar(&self.corpus, &self.words, |_, word, terms| {
            let entries = self.target.entries(word).iter().map(|&ty| (word, ty));
            terms.extend(entries.filter(|entry| self.used.contains(entry)).map(|entry| self.terms[&entry]));
        })
    }

    fn with_names(&self, grammar: &Grammar) -> Grammar {
        let pairs = self.words.iter().flat_map(|&word| {
            let images = self.target.entries(word).iter().filter(move |&&ty| self.used.contains(&(word, ty)));
            grammar.entries(word).iter().copied().zip(images.copied())
        });
        grammar.named_after(self.target, pairs)
    }
}
