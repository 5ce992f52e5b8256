//! From which sample on a trace's hypothesis is right.

use super::{Function, Mind, Trace};
use crate::budget::{Budget, Exhausted};
use crate::grammar::Grammar;
use crate::theory::Difference;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Convergence {
    /// Every hypothesis from this sample on has the target's language. For a learner from strings
    /// that may be known only up to some length.
    From { sample: usize, up_to: Option<usize> },
    /// The last hypothesis lacks this sentence of the target.
    Lacks(Difference),
    /// The last hypothesis has this sentence, and the target does not.
    Exceeds(Difference),
    /// The trace ends with no hypothesis.
    NoHypothesis,
}

impl Trace {
    /// Compares the hypotheses with a target: their structures or, for a learner from strings, their
    /// strings of up to `longest` words. If the target has no senses, those of a hypothesis are dropped.
    pub fn convergence(&self, target: &Grammar, longest: usize, budget: &mut Budget) -> Result<Convergence, Exhausted> {
        let has_senses = target.has_senses();
        let mut verdict = Convergence::NoHypothesis;
        for stage in self.stages.iter().rev() {
            match stage.mind {
                Mind::Changed(_) => {}
                Mind::Kept => continue,
                Mind::Undecided if verdict == Convergence::NoHypothesis => return Err(Exhausted),
                Mind::Undefined | Mind::Undecided => break,
            }
            budget.spend(4 * (self.stages.len() + self.types().len()) as u64)?;
            let hypothesis = self.hypothesis(stage.sample);
            let hypothesis = if has_senses { hypothesis } else { hypothesis.ambiguated() };
            verdict = match (verdict, self.judge(&hypothesis, target, longest, budget)?) {
                (Convergence::From { up_to, .. }, Ok(bound)) => {
                    Convergence::From { sample: stage.sample, up_to: up_to.or(bound) }
                }
                (right @ Convergence::From { .. }, Err(_)) => return Ok(right),
                (_, Ok(up_to)) => Convergence::From { sample: stage.sample, up_to },
                (_, Err(wrong)) => return Ok(wrong),
            };
        }
        Ok(verdict)
    }

    /// Up to which length, if not all, the hypothesis is right; or else how it is wrong.
    fn judge(
        &self,
        hypothesis: &Grammar,
        target: &Grammar,
        longest: usize,
        budget: &mut Budget,
    ) -> Result<Result<Option<usize>, Convergence>, Exhausted> {
        let wrong = match target.structure_outside(hypothesis, budget)? {
            Some(missing) => Some(Convergence::Lacks(missing)),
            None => hypothesis.structure_outside(target, budget)?.map(Convergence::Exceeds),
        };
        if wrong.is_none() || !matches!(self.function, Function::Strings(_)) {
            return Ok(wrong.map_or(Ok(None), Err));
        }
        let wrong = match target.string_outside(hypothesis, longest, budget)? {
            Some(missing) => Some(Convergence::Lacks(missing)),
            None => hypothesis.string_outside(target, longest, budget)?.map(Convergence::Exceeds),
        };
        Ok(wrong.map_or(Ok(Some(longest)), Err))
    }
}
