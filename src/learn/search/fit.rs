//! Fits the indefinite samples into the rigid grammar of the definite ones, as while a line is being typed.
//!
//! By RG₂ a grammar can stand in for its samples. So this search sees only the entries of the words that it needs,
//! however large the corpus is.

use itertools::Itertools;

use super::attempt::attempt;
use super::prefer::drafted;
use super::problem::{Limits, Problem};
use super::simplest::simplify;
use super::solution::Ending;
use crate::budget::Budget;
use crate::corpus::{Corpus, Line};
use crate::grammar::Grammar;
use crate::learn::rigid::{Rigid, rg2};
use crate::learn::tuning::{ALWAYS_FITTED, FITTING_STEPS};

/// The grammar with the indefinite samples added, if a few steps find a structure for each.
pub fn fit_strings(corpus: &Corpus, rigid: &mut Rigid, budget: u64) -> Option<Grammar> {
    let strings = corpus.indefinite().iter().filter_map(|&id| corpus.sample(id)).unique().collect_vec();
    let words = strings.iter().flat_map(|phrase| phrase.words()).unique().collect_vec();
    // Each node takes a step at the least.
    if strings.iter().map(|phrase| phrase.nodes().len() as u64).sum::<u64>() > FITTING_STEPS
        || strings.iter().any(|phrase| corpus.shares_variables(phrase))
        || words.iter().any(|&word| corpus.assigned(word).len() > 1)
    {
        return None;
    }
    // Strings that outnumber the structures have too much to say to be an afterthought.
    let structures = corpus.samples().filter(|&(id, _)| corpus.is_definite(id)).map(|(_, phrase)| phrase).unique();
    if strings.len() > ALWAYS_FITTED && structures.take(strings.len()).count() < strings.len() {
        return None;
    }
    let known = rigid.equations.rigid_grammar(corpus, &words);
    let entries = words.iter().filter_map(|&word| Some((word, *known.entries(word).first()?))).collect_vec();
    let mut small = corpus.with_lines(strings.into_iter().cloned().map(Line::Sample));
    let copies = small.types_mut().import(known.types(), entries.iter().map(|&(_, ty)| ty));
    small.push(Line::Assignment(entries.into_iter().map(|(word, ty)| (word, copies[&ty])).collect()));

    let (problem, limits, budget) = (&Problem::new(&small, Vec::new()), &Limits::valued(1), &mut Budget::new(budget));
    let ending = budget.within(FITTING_STEPS, |budget| attempt(problem, limits, &problem.all(), budget));
    let Ending::Found(mut solution) = ending else { return None };
    if !small.is_classical() {
        simplify(problem, &mut solution, limits, budget);
    } else if let Some(best) =
        budget.within(2 * FITTING_STEPS, |budget| drafted(problem, limits, &problem.all(), budget)).first()
    {
        *solution = best.clone();
    }
    rg2(corpus, rigid, &solution.analyses().map(|(_, analysis)| analysis.structure.clone()).collect_vec())
}
