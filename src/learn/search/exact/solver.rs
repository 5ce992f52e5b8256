//! The search itself: propagate, unify, learn from each failure, and branch within one sample at a time.

use std::borrow::BorrowMut;

use super::clauses::{Literal, Var};
use super::encoding::{Encoding, Meaning};
use crate::budget::{Budget, Exhausted};
use crate::learn::search::problem::{Limits, Problem, Sample};
use crate::learn::search::restarts::luby;
use crate::learn::search::solution::Analysis;
use crate::learn::tuning::{ACTIVITY_GROWTH, CONFLICTS_PER_RESTART, NEW_ENTRY};
use crate::unify::{Mark, OpenLexicon, Reason, Term, shrink};

pub enum Answer {
    Found(Vec<(Sample, Analysis)>),
    /// These samples suffice, beside what the lexicon held at the start.
    Impossible(Vec<Sample>),
}

/// It adds to a lexicon, which it owns or borrows, and leaves it as it was once dropped.
pub struct Solver<'a, L: BorrowMut<OpenLexicon>> {
    problem: &'a Problem<'a>,
    limits: &'a Limits,
    lexicon: L,
    start: Mark,
    encoding: Encoding,
    /// The samples that are still to be encoded, the next one last.
    unencoded: Vec<Sample>,
    /// For each decision: the unifier's state, the spare entries, and the place in `order` before it.
    levels: Vec<(Mark, usize, usize)>,
    /// How much of the trail the unifier has been told.
    asserted: usize,
    spare: Vec<Var>,
    /// The samples by falling activity, of which those before `cursor` have all choices made.
    order: Vec<usize>,
    cursor: usize,
    activity: Vec<f64>,
    bump: f64,
    /// The samples that some failure has rested on.
    is_involved: Vec<bool>,
    /// The option last taken at each choice.
    phases: Vec<Option<Var>>,
    restarts: u64,
    conflicts: u64,
    steps_paid: u64,
}

impl<'a, L: BorrowMut<OpenLexicon>> Solver<'a, L> {
    /// The samples that come first are decided first, until conflicts suggest another order.
    pub fn new(problem: &'a Problem<'a>, limits: &'a Limits, lexicon: L, samples: &[Sample]) -> Self {
        let (start, steps_paid) = (lexicon.borrow().equations.mark(), lexicon.borrow().equations.unifier.steps());
        let mut encoding = Encoding::default();
        encoding.clauses.steps += 50;
        Self {
            problem,
            limits,
            lexicon,
            start,
            levels: Vec::new(),
            asserted: 0,
            spare: Vec::new(),
            order: (0..samples.len()).collect(),
            cursor: 0,
            activity: vec![0.0; samples.len()],
            bump: 1.0,
            is_involved: vec![false; samples.len()],
            phases: Vec::new(),
            encoding,
            unencoded: samples.iter().rev().copied().collect(),
            restarts: 0,
            conflicts: 0,
            steps_paid,
        }
    }

    /// Searches on from where it last ran out of steps.
    pub fn solve(&mut self, budget: &mut Budget) -> Result<Answer, Exhausted> {
        while let Some(sample) = self.unencoded.pop() {
            let before = self.encoding.meanings.len();
            self.encoding.add(self.problem, self.limits, self.lexicon.borrow_mut(), sample);
            self.phases.resize(self.encoding.choices.len(), None);
            budget.spend(8 * (self.encoding.meanings.len() - before) as u64)?;
        }
        loop {
            let steps = self.encoding.clauses.steps + self.lexicon.borrow().equations.unifier.steps();
            budget.spend(steps - std::mem::replace(&mut self.steps_paid, steps))?;
            let conflict = match self.propagate() {
                Err(conflict) => conflict,
                Ok(()) if self.conflicts >= CONFLICTS_PER_RESTART * luby(self.restarts) => {
                    self.restart();
                    continue;
                }
                Ok(()) if self.branch() => continue,
                Ok(()) => match self.generated_star() {
                    Some(conflict) => conflict,
                    None => {
                        return Ok(Answer::Found(
                            self.encoding.analyses(self.problem, self.lexicon.borrow().fresh_slots()),
                        ));
                    }
                },
            };
            if !self.learn_from(&conflict) {
                let involved =
                    self.encoding.samples.iter().zip(&self.is_involved).filter(|&(_, &is_involved)| is_involved);
                return Ok(Answer::Impossible(involved.map(|((sample, _), _)| *sample).collect()));
            }
        }
    }

    /// Makes the next answer another than the one just found. Says `false` if there is no other.
    pub fn rule_out_answer(&mut self) -> bool {
        let conflict: Vec<Literal> = self.taken().into_iter().map(Literal::fails).collect();
        self.learn_from(&conflict)
    }

    /// The variables that are true because of some decision.
    fn taken(&self) -> Vec<Var> {
        let clauses = &self.encoding.clauses;
        let true_ones = clauses.trail.iter().filter(|literal| literal.is_positive()).map(|literal| literal.var());
        true_ones.filter(|&var| clauses.level_of(var) > 0).collect()
    }

    fn propagate(&mut self) -> Result<(), Vec<Literal>> {
        self.encoding.clauses.propagate()?;
        while let Some(&literal) = self.encoding.clauses.trail.get(self.asserted) {
            self.asserted += 1;
            let var = literal.var();
            if !literal.is_positive() {
                continue;
            }
            let meaning = self.encoding.meanings[var as usize].0;
            if let (Meaning::Spare, Some(total)) = (meaning, &self.limits.total) {
                self.spare.push(var);
                if self.spare.len() > total.spare {
                    return Err(self.spare.iter().copied().map(Literal::fails).collect());
                }
            }
            if let Some((a, b)) = equation(self.problem, self.lexicon.borrow_mut(), meaning)
                && self.lexicon.borrow_mut().equations.unifier.unify(a, b, Reason(var)).is_err()
            {
                return Err(self.explain(var, a, b).into_iter().chain([var]).map(Literal::fails).collect());
            }
        }
        Ok(())
    }

    /// The true options that keep the equation of `var` from holding.
    fn explain(&mut self, var: Var, a: Term, b: Term) -> Vec<Var> {
        let mut reasons: Vec<Var> = self
            .lexicon
            .borrow_mut()
            .equations
            .unifier
            .explain_failure(a, b)
            .into_iter()
            .map(|reason| reason.0)
            .collect();
        for &var in reasons.iter().chain([&var]) {
            self.is_involved[self.encoding.meanings[var as usize].1 as usize] = true;
        }
        reasons.retain(|&var| self.encoding.clauses.level_of(var) > 0);
        self.encoding.clauses.steps += 10;
        reasons
    }

    /// Rules out the current sample's options that cannot hold or, with none, takes the best option
    /// of its tightest choice. Says `false` once every choice is made.
    fn branch(&mut self) -> bool {
        while let Some(&sample) = self.order.get(self.cursor) {
            let (mut best, mut has_ruled_out) = (None, false);
            let choices = self.encoding.samples[sample].1.clone();
            self.encoding.clauses.steps += 1 + choices.len() as u64 / 4;
            for choice in choices {
                let (clauses, options) = (&self.encoding.clauses, self.encoding.choices[choice].options.clone());
                let is_due = self.encoding.choices[choice].guard.is_none_or(|guard| clauses.value(guard) == Some(true));
                if !is_due || options.is_empty() || options.clone().any(|var| clauses.value(var) == Some(true)) {
                    continue;
                }
                let (mut live, mut cheapest) = (0, None::<(u32, Var)>);
                for var in options {
                    if self.encoding.clauses.value(var).is_some() {
                        continue;
                    }
                    let Some(cost) = self.try_option(var) else {
                        has_ruled_out = true;
                        continue;
                    };
                    let cost = if self.phases[choice] == Some(var) { 0 } else { cost + 1 };
                    live += 1;
                    cheapest = cheapest.filter(|&(least, _)| least <= cost).or(Some((cost, var)));
                }
                if has_ruled_out {
                    return true;
                }
                best = best.into_iter().chain(cheapest.map(|(cost, var)| (live, cost, choice, var))).min();
            }
            if let Some((_, _, choice, var)) = best {
                self.levels.push((self.lexicon.borrow().equations.mark(), self.spare.len(), self.cursor));
                self.phases[choice] = Some(var);
                self.encoding.clauses.decide(var);
                return true;
            }
            self.cursor += 1;
        }
        false
    }

    /// What taking the option would cost. If it cannot hold, it is ruled out.
    fn try_option(&mut self, var: Var) -> Option<u32> {
        let (meaning, lexicon) = (self.encoding.meanings[var as usize].0, self.lexicon.borrow_mut());
        if let Meaning::Entry { word, slot, .. } = meaning
            && lexicon.known_entry(word, slot).is_none()
            && self
                .problem
                .corpus
                .assigned(word)
                .get(slot as usize)
                .is_none_or(|&(ty, _)| self.problem.corpus.is_room(ty))
        {
            return Some(NEW_ENTRY);
        }
        let mark = lexicon.equations.mark();
        let (a, b) = equation(self.problem, lexicon, meaning)?;
        let cost = lexicon.equations.unifier.trial(a, b);
        if cost.is_none() {
            let because = self.explain(var, a, b);
            self.encoding.clauses.rule_out(var, because);
        }
        self.lexicon.borrow_mut().equations.undo(mark);
        self.encoding.clauses.steps += 2;
        cost
    }

    /// If the grammar of the present choices generates a starred phrase, a clause against the options
    /// that bring that about.
    fn generated_star(&mut self) -> Option<Vec<Literal>> {
        if self.limits.stars.is_empty() {
            return None;
        }
        let (taken, problem, lexicon) = (self.taken(), self.problem, self.lexicon.borrow_mut());
        let star =
            std::slice::from_ref(&self.limits.stars[lexicon.first_generated(problem.corpus, &self.limits.stars)?]);
        self.is_involved.fill(true);
        let Some(&(before_decisions, ..)) = self.levels.first() else { return Some(Vec::new()) };
        // A further choice can fix a feature, and so make a grammar generate less. Then no option is known to be spare.
        if !problem.corpus.types().features().is_empty() {
            self.encoding.clauses.steps += lexicon.cost_of_checking(problem.corpus, star);
            return Some(taken.into_iter().map(Literal::fails).collect());
        }
        let mut scratch = lexicon.clone();
        scratch.equations.undo(before_decisions);
        let checks = std::cell::Cell::new(1);
        let generates = |lexicon: &mut OpenLexicon| {
            checks.set(checks.get() + 1);
            lexicon.first_generated(problem.corpus, star).is_some()
        };
        let take = |lexicon: &mut OpenLexicon, var: Var| {
            equation(problem, lexicon, self.encoding.meanings[var as usize].0)
                .is_none_or(|(a, b)| lexicon.equations.unifier.unify(a, b, Reason::GIVEN).is_ok())
        };
        let needed = if generates(&mut scratch) { Vec::new() } else { shrink(&mut scratch, &taken, &take, &generates) };
        let unifying = scratch.equations.unifier.steps() - lexicon.equations.unifier.steps();
        self.encoding.clauses.steps += unifying
            + checks.get() * lexicon.cost_of_checking(problem.corpus, star)
            + lexicon.equations.unifier.len() as u64;
        Some(needed.into_iter().map(Literal::fails).collect())
    }

    /// Says `false` if the conflict rests on no decision.
    fn learn_from(&mut self, conflict: &[Literal]) -> bool {
        let Encoding { clauses, meanings, .. } = &mut self.encoding;
        let learned = clauses.analyse(conflict, |var| self.activity[meanings[var as usize].1 as usize] += self.bump);
        let Some(learned) = learned else { return false };
        self.backtrack(self.encoding.clauses.asserting_level(&learned));
        self.encoding.clauses.learn(&learned);
        self.conflicts += 1;
        self.bump *= ACTIVITY_GROWTH;
        if self.bump > 1e100 {
            for activity in &mut self.activity {
                *activity /= self.bump;
            }
            self.bump = 1.0;
        }
        true
    }

    fn backtrack(&mut self, level: usize) {
        let Some(&(mark, spare, cursor)) = self.levels.get(level) else { return };
        self.levels.truncate(level);
        self.encoding.clauses.backtrack(level);
        self.lexicon.borrow_mut().equations.undo(mark);
        self.spare.truncate(spare);
        (self.asserted, self.cursor) = (self.encoding.clauses.trail.len(), cursor);
        debug_assert_eq!(self.encoding.clauses.level(), level);
    }

    fn restart(&mut self) {
        self.backtrack(0);
        self.encoding.clauses.thin_out();
        self.order.sort_by(|&a, &b| self.activity[b].total_cmp(&self.activity[a]));
        self.encoding.clauses.steps += self.order.len() as u64;
        (self.cursor, self.conflicts, self.restarts) = (0, 0, self.restarts + 1);
    }
}

impl<L: BorrowMut<OpenLexicon>> Drop for Solver<'_, L> {
    fn drop(&mut self) {
        self.lexicon.borrow_mut().equations.undo(self.start);
    }
}

/// The two terms that a true variable makes equal.
fn equation(problem: &Problem, lexicon: &mut OpenLexicon, meaning: Meaning) -> Option<(Term, Term)> {
    match meaning {
        Meaning::Constituent | Meaning::Spare => None,
        Meaning::Equal(a, b) => Some((a, b)),
        Meaning::Entry { of_use, word, slot } => Some((of_use, lexicon.entry(problem.corpus, word, slot))),
        Meaning::Split { slash, functor, result, argument } => {
            Some((functor, lexicon.equations.unifier.functor(slash, result, argument)))
        }
    }
}
