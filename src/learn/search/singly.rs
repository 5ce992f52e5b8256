//! An optimal grammar or a general form that needs no search of the whole corpus, only of single samples.

use itertools::Itertools;

use super::attempt::is_too_open;
use super::cover::{Covering, cover};
use super::problem::{Limits, Problem};
use super::solution::Analysis;
use super::stars;
use crate::budget::Budget;
use crate::corpus::{Corpus, LineId};
use crate::grammar::{Node, Phrase};
use crate::learn::by_uses::{Alone, Typed, by_uses, can_read_singly, least_grammar};
use crate::learn::class::Class;
use crate::learn::outcome::{Outcome, Why};
use crate::learn::rigid::Rigid;
use crate::learn::tuning::FITTING_STEPS;
use crate::unify::OneType;

/// `None` where the samples leave choices that must be made together. It does not look at starred phrases.
pub fn learn_singly(corpus: &Corpus, typed: &Typed, budget: &mut Budget) -> Option<Outcome> {
    if !can_read_singly(corpus, typed)
        || leaves_a_choice(corpus, typed)
        || corpus.indefinite().iter().filter_map(|&id| corpus.sample(id)).any(is_too_open)
    {
        return None;
    }
    let search = |line| budget.within(FITTING_STEPS, |budget| search_alone(corpus, line, budget));
    by_uses(corpus, typed, search)
}

/// Whether another grammar of the class might avoid a starred phrase that this one generates.
pub fn may_avoid_more(corpus: &Corpus, typed: &Typed, outcome: &Outcome) -> bool {
    if typed.class == Class::General || (typed.other_count() == 0 && corpus.indefinite().is_empty()) {
        return false;
    }
    let generated = stars::generated(corpus, &outcome.grammar);
    !generated.is_empty() && stars::generated(corpus, &least_grammar(corpus, typed)) != generated
}

/// Whether definite samples have several optimal grammars that are worth comparing.
/// Annotations tell the categories apart by themselves, and a rigid grammar is the only optimal one.
fn leaves_a_choice(corpus: &Corpus, typed: &Typed) -> bool {
    let has_several = |&line: &LineId| corpus[line].words().any(|word| corpus.assigned(word).len() > 1);
    typed.class == Class::Optimal
        && corpus.is_classical()
        && corpus.samples().all(|(_, phrase)| phrase.annotations().next().is_none())
        && (corpus.assignments().iter().any(has_several) || Rigid::of(corpus, OneType::UnlessAssignedSeveral).is_none())
        && Rigid::of(corpus, OneType::IfAssigned).is_some()
}

fn search_alone(corpus: &Corpus, sample: LineId, budget: &mut Budget) -> Option<Alone> {
    let assignments = corpus[sample].words().flat_map(|word| corpus.assigned(word)).map(|&(_, line)| line);
    let lines = assignments.sorted_by_key(|&line| corpus.position(line)).dedup().chain([sample]).collect_vec();
    let small = corpus.with_lines(lines.iter().map(|&line| corpus[line].clone()));
    let Covering { solution, mut left_out } = cover(&Problem::new(&small, Vec::new()), &Limits::default(), budget);
    match left_out.pop() {
        None => Some(Alone::Fits(with_choices_written(&small, solution.analysis(0)?))),
        Some((_, Why::Impossible { lines: cited, crowding })) => {
            let cited = cited.iter().map(|&line| lines[small.position(line)]).collect();
            Some(Alone::Fails(Why::Impossible { lines: cited, crowding }))
        }
        Some(_) => None,
    }
}

/// The structure, with each word that is assigned several types annotated with the one that it uses.
fn with_choices_written(corpus: &Corpus, Analysis { structure, slots }: &Analysis) -> Phrase {
    let (mut nodes, mut slots) = (Vec::new(), slots.iter());
    for &node in structure.nodes() {
        nodes.push(node);
        if let Node::Word(word) = node
            && let (Some(&slot), assigned @ [_, _, ..]) = (slots.next(), corpus.assigned(word))
        {
            nodes.push(Node::Annotate(assigned[slot as usize].0));
        }
    }
    Phrase::new(&nodes)
}
