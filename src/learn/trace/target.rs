//! From which sample on a trace's hypothesis is right.

use super::{Function, Mind, Trace};
use crate::budget::{Budget, Exhausted};
use crate::grammar::Grammar;
use crate::theory::{Difference, Outside};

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
        let mut wrong = fault(hypothesis, target, None, budget)?;
        let mut up_to = None;
        if wrong.is_some() && matches!(self.function, Function::Strings(_)) {
            up_to = Some(longest);
            wrong = fault(hypothesis, target, up_to, budget)?;
        }
        Ok(wrong.map_or(Ok(up_to), Err))
    }
}

/// How the structures of a hypothesis or, with `strings`, its strings of up to that many words differ from the target's.
fn fault(
    hypothesis: &Grammar,
    target: &Grammar,
    strings: Option<usize>,
    budget: &mut Budget,
) -> Result<Option<Convergence>, Exhausted> {
    let lacking = target.outside(hypothesis, strings, budget)?;
    if let Outside::Found(missing) = lacking {
        return Ok(Some(Convergence::Lacks(missing)));
    }
    match (lacking, hypothesis.outside(target, strings, budget)?) {
        (_, Outside::Found(extra)) => Ok(Some(Convergence::Exceeds(extra))),
        (Outside::Nothing, Outside::Nothing) => Ok(None),
        _ => Err(Exhausted),
    }
}
