//! Every guess that covers all the samples, depth first.

use rustc_hash::FxHashSet;

use super::{Analyses, Guess, Space};
use crate::budget::{Budget, Exhausted};
use crate::grammar::{Grammar, Phrase};
use crate::parse::{Chart, Senses};
use crate::theory::Fingerprint;

#[derive(Debug)]
pub(super) struct Walk {
    pub guess: Guess,
    /// The samples that have further analyses, each with the index of the sample after it.
    open: Vec<(Analyses, usize)>,
    has_begun: bool,
    /// The conservative guesses that have been followed up, and from which sample.
    visited: FxHashSet<(usize, Fingerprint)>,
}

impl Walk {
    pub fn new(space: &Space) -> Self {
        Self { guess: Guess::new(space), open: Vec::new(), has_begun: false, visited: FxHashSet::default() }
    }

    /// Moves to the next guess, if there is one. With a ceiling, only to one whose structures it generates too.
    pub fn advance(
        &mut self,
        space: &Space,
        samples: &[&Phrase],
        ceiling: Option<&Grammar>,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        loop {
            let mut next = 0;
            if std::mem::replace(&mut self.has_begun, true) {
                let Some((analyses, after)) = self.open.last_mut() else { return Ok(false) };
                let is_found = analyses.advance(space, &mut self.guess, budget)?;
                next = *after;
                if analyses.is_spent() {
                    self.open.pop();
                }
                if !is_found || (space.forbids_twins() && self.guess.has_pair(space, Guess::are_twins)) {
                    continue;
                }
            }
            let has_more = next < samples.len();
            if space.is_conservative && has_more && !self.visited.insert((next, self.guess.fingerprint(space, budget)?))
            {
                continue;
            }
            if (space.is_conservative && has_more) || ceiling.is_some() {
                let grammar = self.guess.grammar(space, budget)?;
                // Further samples only add structures.
                if let Some(ceiling) = ceiling
                    && !grammar.is_within(ceiling, budget)?
                {
                    continue;
                }
                let mut chart = Chart::new(&grammar, Senses::Exact);
                while space.is_conservative && next < samples.len() && covers(&mut chart, space, samples[next], budget)?
                {
                    next += 1;
                }
            }
            let Some(sample) = samples.get(next) else { return Ok(true) };
            self.open.push((Analyses::new(space, &mut self.guess, sample, budget)?, next + 1));
        }
    }
}

/// Whether the chart's grammar generates a sample of the corpus.
pub fn covers(chart: &mut Chart, space: &Space, sample: &Phrase, budget: &mut Budget) -> Result<bool, Exhausted> {
    let is_covered = chart.parse(sample, space.corpus.types());
    let splits: usize = (0..chart.forest().spans().len()).map(|span| 2 + chart.forest().width(span) / 2).sum();
    budget.spend(10 + splits as u64).map(|()| is_covered)
}
