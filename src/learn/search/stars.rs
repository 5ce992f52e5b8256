//! Among the class's grammars for the kept samples, one that generates few starred phrases.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::attempt::attempt;
use super::problem::{Limits, Problem, Sample};
use super::solution::{Ending, Solution};
use crate::budget::Budget;
use crate::corpus::{Corpus, Line, LineId};
use crate::grammar::{Grammar, Phrase};
use crate::learn::class::Class;
use crate::learn::outcome::{Avoidance, Outcome};
use crate::learn::sets::{GrammarSet, Space};
use crate::learn::tuning::SMALL;
use crate::parse::{Chart, Senses};

/// The starred lines whose phrases the grammar generates.
pub fn generated(corpus: &Corpus, grammar: &Grammar) -> Vec<LineId> {
    let mut chart = Chart::new(grammar, Senses::Any);
    corpus.stars().iter().copied().filter(|&id| chart.parse(star(corpus, id), corpus.types())).collect()
}

fn star(corpus: &Corpus, id: LineId) -> &Phrase {
    corpus[id].phrase().expect("a starred line has a phrase")
}

/// Changes the solution to avoid what starred phrases it can, the earlier ones first, and says why it
/// generates the rest.
pub fn steer(
    problem: &Problem,
    solution: &mut Solution,
    mut limits: Limits,
    class: Class,
    budget: &mut Budget,
) -> FxHashMap<LineId, Avoidance> {
    let corpus = problem.corpus;
    let mut verdicts = FxHashMap::default();
    if corpus.stars().is_empty() || generated(corpus, &solution.grammar(problem)).is_empty() {
        return verdicts;
    }
    let samples = solution.samples();
    if limits.entries.is_none() && limits.total.is_none() {
        // The solver must see entries to know what they generate. A use each is as good as no limit.
        let words = samples.iter().flat_map(|&sample| problem.phrases[sample].words());
        limits.of_word = words.filter(|&word| corpus.assigned(word).is_empty()).counts().into_iter().collect();
    }
    // In a large corpus the search is no longer exact, and the answer should still come soon.
    let steps = if samples.len() <= SMALL { budget.left() / 2 } else { budget.left() / 10 };
    let steering = Steering { problem, limits, samples, class };
    budget.within(steps, |budget| {
        if let Ok(found) = budget.within(budget.left() / 2, |budget| steering.avoid(solution, corpus.stars(), budget)) {
            *solution = found;
            return;
        }
        let mut now = generated(corpus, &solution.grammar(problem));
        let mut avoided: Vec<LineId> = Vec::new();
        for (index, &id) in corpus.stars().iter().enumerate() {
            avoided.push(id);
            if !now.contains(&id) {
                continue;
            }
            let share = budget.left() / (corpus.stars().len() - index).min(now.len()) as u64;
            let answer = budget.within(share, |budget| match steering.avoid(solution, &[id], budget) {
                Ok(found) if avoided.len() == 1 => Ok(found),
                Ok(_) => steering.avoid(solution, &avoided, budget).map_err(|_| Avoidance::AtACost),
                Err(avoidance) => Err(avoidance),
            });
            match answer {
                Ok(found) => {
                    *solution = found;
                    now = generated(corpus, &solution.grammar(problem));
                }
                Err(avoidance) => verdicts.extend(avoided.pop().map(|id| (id, avoidance))),
            }
        }
    });
    verdicts
}

struct Steering<'a> {
    problem: &'a Problem<'a>,
    limits: Limits,
    samples: Vec<Sample>,
    class: Class,
}

impl Steering<'_> {
    /// A solution of the class that generates none of these starred lines.
    fn avoid(&self, present: &Solution, lines: &[LineId], budget: &mut Budget) -> Result<Solution, Avoidance> {
        let (problem, corpus) = (self.problem, self.problem.corpus);
        let limits =
            Limits { stars: lines.iter().map(|&id| star(corpus, id).clone()).collect(), ..self.limits.clone() };
        let finish = |mut solution: Solution, budget: &mut Budget| {
            if self.class == Class::General {
                solution = solution.unmerged(problem);
            }
            let is_sound = solution.lexicon.first_generated(corpus, &limits.stars).is_none();
            let keeps_apart = self.class == Class::General || (solution.is_refined && self.class != Class::Optimal);
            (is_sound
                && (keeps_apart
                    || solution.merge_entries(problem, &limits.stars, budget)
                    || self.class != Class::Optimal))
                .then_some(solution)
        };
        if self.class == Class::Optimal
            && let Some(solution) = finish(present.unmerged(problem), budget)
        {
            return Ok(solution);
        }
        match attempt(problem, &limits, &self.samples, budget) {
            Ending::Found(found) => finish(*found, budget).ok_or(Avoidance::Undecided),
            Ending::Impossible(_) => Err(Avoidance::Unavoidable),
            Ending::Unknown => Err(Avoidance::Undecided),
        }
    }
}

/// The same for an optimal grammar or a general form that was learned from definite samples directly.
pub fn steer_optimal(corpus: &Corpus, mut outcome: Outcome, class: Class, budget: &mut Budget) -> Outcome {
    if class == Class::General || generated(corpus, &outcome.grammar).is_empty() {
        return outcome;
    }
    let problem = &Problem::new(corpus, outcome.left_out.clone());
    let (limits, mut solution) = (Limits::default(), Solution::new(problem));
    for sample in problem.all() {
        solution.add_plainly(problem, &limits, sample);
    }
    solution.merge_entries(problem, &[], budget);
    outcome.stars = steer(problem, &mut solution, limits, class, budget);
    outcome.grammar = solution.grammar(problem).into();
    steer_by_listing(corpus, outcome, budget)
}

/// Being optimal is no limit that the solver can keep to, so what it left open is put to the list of
/// all optimal grammars, for as long as a few steps allow.
pub fn steer_by_listing(corpus: &Corpus, mut outcome: Outcome, budget: &mut Budget) -> Outcome {
    let mut best = generated(corpus, &outcome.grammar);
    if best.iter().all(|id| outcome.stars.get(id) == Some(&Avoidance::Unavoidable)) {
        return outcome;
    }
    let kept =
        corpus.sequence().iter().filter(|&&id| outcome.left_out_at(corpus, id).is_none()).map(|&id| corpus[id].clone());
    let kept = corpus.with_lines(kept.filter(|line| matches!(line, Line::Sample(_) | Line::Assignment(_))));
    let mut set =
        GrammarSet::of_samples(Space::new(&kept, Class::Optimal, false), kept.samples().map(|(_, phrase)| phrase));
    let mut always = best.clone();
    let is_complete = budget.within(budget.left() / 20, |budget| {
        while !best.is_empty() {
            let Ok(next) = set.next(budget) else { return false };
            let Some(grammar) = next else { break };
            let stars = generated(corpus, &grammar);
            always.retain(|id| stars.contains(id));
            if stars.len() < best.len() {
                (best, outcome.grammar) = (stars, grammar.into());
            }
        }
        true
    });
    for id in best {
        let verdict = outcome.stars.entry(id).or_insert(Avoidance::Undecided);
        if !always.contains(&id) {
            *verdict = Avoidance::AtACost;
        } else if is_complete {
            *verdict = Avoidance::Unavoidable;
        } else if *verdict == Avoidance::AtACost {
            *verdict = Avoidance::Undecided;
        }
    }
    outcome
}
