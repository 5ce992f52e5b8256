//! The Boolean half of the solver: watched literals, first-UIP learning and backjumping.
//!
//! The SAT crates choose what to branch on, and here that choice, by trial unification, is the point.

use smallvec::SmallVec;

use crate::learn::tuning::LEARNED_LITERALS;

pub type Var = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal(u32);

impl Literal {
    pub fn holds(var: Var) -> Self {
        Self(2 * var)
    }

    pub fn fails(var: Var) -> Self {
        Self(2 * var + 1)
    }

    pub fn var(self) -> Var {
        self.0 / 2
    }

    pub fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    fn negated(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Where a clause is in the arena.
#[derive(Clone, Copy, Debug)]
struct Clause {
    start: u32,
    length: u32,
}

#[derive(Clone, Copy, Debug)]
enum Cause {
    Decision,
    Clause(Clause),
    /// A clause of `lemmas`, which is forgotten with the assignment.
    Lemma(Clause),
}

#[derive(Clone, Copy, Debug)]
struct Watch {
    clause: Clause,
    /// Another literal of the clause. While it is true the clause need not be read.
    blocker: Literal,
}

#[derive(Debug, Default)]
pub struct Clauses {
    arena: Vec<Literal>,
    /// Each with the number of levels that it spanned.
    learned: Vec<(Clause, u32)>,
    thinned_at: usize,
    lemmas: Vec<Literal>,
    watches: Vec<SmallVec<[Watch; 2]>>,
    values: Vec<Option<bool>>,
    causes: Vec<(u32, Cause)>,
    pub trail: Vec<Literal>,
    /// For each decision, the lengths of `trail` and `lemmas` before it.
    levels: Vec<(usize, usize)>,
    propagated: usize,
    seen: Vec<bool>,
    pub steps: u64,
}

impl Clauses {
    pub fn add_var(&mut self) -> Var {
        self.values.push(None);
        self.causes.push((0, Cause::Decision));
        self.seen.push(false);
        self.watches.extend([SmallVec::new(), SmallVec::new()]);
        self.values.len() as Var - 1
    }

    pub fn value(&self, var: Var) -> Option<bool> {
        self.values[var as usize]
    }

    fn truth(&self, literal: Literal) -> Option<bool> {
        self.value(literal.var()).map(|value| value == literal.is_positive())
    }

    pub fn level(&self) -> usize {
        self.levels.len()
    }

    pub fn level_of(&self, var: Var) -> usize {
        self.causes[var as usize].0 as usize
    }

    /// Adds a clause of the problem, before any propagation.
    pub fn add(&mut self, literals: &[Literal]) {
        match *literals {
            [unit] if self.truth(unit).is_none() => self.assign(unit, Cause::Decision),
            [_] => {}
            _ => {
                self.store(literals);
            }
        }
    }

    fn store(&mut self, literals: &[Literal]) -> Clause {
        let clause = Clause { start: self.arena.len() as u32, length: literals.len() as u32 };
        self.arena.extend(literals);
        self.watches[literals[0].0 as usize].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].0 as usize].push(Watch { clause, blocker: literals[0] });
        clause
    }

    fn assign(&mut self, literal: Literal, cause: Cause) {
        self.values[literal.var() as usize] = Some(literal.is_positive());
        self.causes[literal.var() as usize] = (self.levels.len() as u32, cause);
        self.trail.push(literal);
    }

    pub fn decide(&mut self, var: Var) {
        self.levels.push((self.trail.len(), self.lemmas.len()));
        self.assign(Literal::holds(var), Cause::Decision);
    }

    /// Makes `var` false, since it cannot hold together with all of `because`, which do.
    pub fn rule_out(&mut self, var: Var, because: impl IntoIterator<Item = Var>) {
        let start = self.lemmas.len() as u32;
        self.lemmas.extend(because.into_iter().map(Literal::fails));
        self.assign(Literal::fails(var), Cause::Lemma(Clause { start, length: self.lemmas.len() as u32 - start }));
    }

    /// Draws all conclusions, or gives a clause that has become false.
    pub fn propagate(&mut self) -> Result<(), Vec<Literal>> {
        while let Some(&literal) = self.trail.get(self.propagated) {
            self.propagated += 1;
            let falsified = literal.negated();
            let mut watches = std::mem::take(&mut self.watches[falsified.0 as usize]);
            self.steps += 1 + watches.len() as u64 / 2;
            let mut conflict = None;
            watches.retain_mut(|watch| {
                if conflict.is_some() || self.truth(watch.blocker) == Some(true) {
                    return true;
                }
                let range = watch.clause.start as usize..(watch.clause.start + watch.clause.length) as usize;
                if self.arena[range.start] == falsified {
                    self.arena.swap(range.start, range.start + 1);
                }
                watch.blocker = self.arena[range.start];
                if self.truth(watch.blocker) == Some(true) {
                    return true;
                }
                self.steps += 1 + range.len() as u64 / 32;
                if let Some(other) = (range.start + 2..range.end).find(|&at| self.truth(self.arena[at]) != Some(false))
                {
                    self.arena.swap(range.start + 1, other);
                    self.watches[self.arena[range.start + 1].0 as usize].push(*watch);
                    return false;
                }
                match self.truth(watch.blocker) {
                    None => self.assign(watch.blocker, Cause::Clause(watch.clause)),
                    Some(_) => conflict = Some(self.arena[range].to_vec()),
                }
                true
            });
            self.watches[falsified.0 as usize] = watches;
            if let Some(conflict) = conflict {
                return Err(conflict);
            }
        }
        Ok(())
    }

    fn cause_of(&self, var: Var) -> &[Literal] {
        let (store, clause) = match self.causes[var as usize].1 {
            Cause::Decision => return &[],
            Cause::Clause(clause) => (&self.arena, clause),
            Cause::Lemma(clause) => (&self.lemmas, clause),
        };
        &store[clause.start as usize..][..clause.length as usize]
    }

    /// The clause to learn from a false one, its asserting literal first and the next highest second.
    /// `None` if the conflict needs no decision. `involve` hears of each variable met on the way.
    pub fn analyse(&mut self, conflict: &[Literal], mut involve: impl FnMut(Var)) -> Option<Vec<Literal>> {
        let level = conflict.iter().map(|literal| self.level_of(literal.var())).max().filter(|&level| level > 0)?;
        let (mut clause, mut met) = (vec![conflict[0]], Vec::new());
        let (mut open, mut at, mut next) = (0, self.trail.len(), conflict.to_vec());
        loop {
            self.steps += next.len() as u64;
            for literal in next.drain(..) {
                let var = literal.var();
                if self.level_of(var) > 0 && !std::mem::replace(&mut self.seen[var as usize], true) {
                    met.push(var);
                    if self.level_of(var) == level { open += 1 } else { clause.push(literal) }
                }
            }
            at = self.trail[..at]
                .iter()
                .rposition(|literal| self.seen[literal.var() as usize] && self.level_of(literal.var()) == level)?;
            open -= 1;
            if open == 0 {
                break;
            }
            next.extend(self.cause_of(self.trail[at].var()));
        }
        // A literal that the others imply adds nothing.
        let is_needed = |literal: &Literal| {
            let cause = self.cause_of(literal.var());
            matches!(self.causes[literal.var() as usize].1, Cause::Decision)
                || cause.iter().any(|other| !self.seen[other.var() as usize] && self.level_of(other.var()) > 0)
        };
        let mut clause: Vec<Literal> =
            std::iter::once(self.trail[at].negated()).chain(clause[1..].iter().copied().filter(is_needed)).collect();
        clause[1..].sort_by_key(|literal| std::cmp::Reverse(self.level_of(literal.var())));
        for var in met {
            self.seen[var as usize] = false;
            involve(var);
        }
        Some(clause)
    }

    /// The level at which a clause from [`Clauses::analyse`] asserts its first literal.
    pub fn asserting_level(&self, clause: &[Literal]) -> usize {
        clause.get(1).map_or(0, |literal| self.level_of(literal.var()))
    }

    /// Keeps a clause from [`Clauses::analyse`], once back at its asserting level.
    pub fn learn(&mut self, literals: &[Literal]) {
        let mut cause = Cause::Decision;
        if literals.len() > 1 {
            let levels = literals[1..].chunk_by(|a, b| self.level_of(a.var()) == self.level_of(b.var())).count();
            let clause = self.store(literals);
            self.learned.push((clause, levels as u32));
            cause = Cause::Clause(clause);
        }
        self.assign(literals[0], cause);
    }

    /// Takes back every decision after the first `level`.
    pub fn backtrack(&mut self, level: usize) {
        let Some(&(trail, lemmas)) = self.levels.get(level) else { return };
        for literal in self.trail.drain(trail..) {
            self.values[literal.var() as usize] = None;
        }
        self.levels.truncate(level);
        self.lemmas.truncate(lemmas);
        self.propagated = trail;
    }

    /// With no decision made: forgets the worse half of the learned clauses, if there are many.
    pub fn thin_out(&mut self) {
        let Some(start) = self.learned.iter().map(|(clause, _)| clause.start).min() else { return };
        if self.arena.len() - start as usize <= self.thinned_at + LEARNED_LITERALS {
            return;
        }
        let old = self.arena.split_off(start as usize);
        for watches in &mut self.watches {
            watches.retain(|watch| watch.clause.start < start);
        }
        let mut learned = std::mem::take(&mut self.learned);
        learned.sort_by_key(|&(clause, levels)| (levels, clause.length));
        learned.truncate(learned.len() / 2);
        for (clause, levels) in learned {
            let clause = self.store(&old[(clause.start - start) as usize..][..clause.length as usize]);
            self.learned.push((clause, levels));
        }
        self.thinned_at = self.arena.len() - start as usize;
        self.steps += (self.watches.len() + old.len()) as u64 / 4;
    }
}
