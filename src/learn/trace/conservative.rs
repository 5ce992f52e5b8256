//! Dziemidowicz-Gryz's φ_MG, and the same scheme over the set of any other class.

use super::typed::{self, Progress};
use super::{Candidates, Mind, Stage, Trace};
use crate::budget::{Budget, Exhausted};
use crate::corpus::{Corpus, Line};
use crate::grammar::{Grammar, Phrase};
use crate::learn::class::{Class, Settings};
use crate::learn::learner::learn;
use crate::learn::outcome::Why;
use crate::learn::sets::{GrammarSet, Space, covers};
use crate::learn::tuning::{CHOOSING_SHARE, COUNTING_SHARE};
use crate::parse::{Chart, Senses};

pub(super) fn run(corpus: &Corpus, class: Class, trace: &mut Trace, budget: &mut Budget) {
    let Some(Progress { samples: mut read, mut hypothesis }) = typed::run(corpus, class, trace, budget) else { return };
    let (lines, samples): (Vec<_>, Vec<&Phrase>) = corpus.samples().unzip();
    let space = Space::new(corpus, class, false);
    let (mut choosing, mut counting) = (Share(budget.left() / CHOOSING_SHARE), Share(budget.left() / COUNTING_SHARE));
    loop {
        if let Some(hypothesis) = &hypothesis {
            let mut chart = Chart::new(hypothesis, Senses::Exact);
            while read < samples.len() && covers(&mut chart, &space, samples[read], budget) == Ok(true) {
                read += 1;
            }
        }
        if read == samples.len() {
            return;
        }
        read += 1;
        let mut least = None;
        let is_proved = choosing.run(budget, |budget| choose(&space, &samples[..read], &mut least, budget)).is_ok();
        let found = if is_proved || least.is_some() { Ok(least) } else { search(corpus, class, read, budget) };
        let (candidates, mind) = match &found {
            Ok(Some(grammar)) => {
                let mut count = 0;
                let set = GrammarSet::of_samples(space.clone(), samples[..read].iter().copied());
                let candidates = match counting.run(budget, |budget| count_into(set, &mut count, budget)) {
                    Ok(()) => Candidates::Exactly(count),
                    Err(Exhausted) => Candidates::AtLeast(count.max(1)),
                };
                (candidates, trace.adopt(grammar, space.words.len(), is_proved))
            }
            Ok(None) => (Candidates::Exactly(0), Mind::Undefined),
            Err(Exhausted) => (Candidates::AtLeast(0), Mind::Undecided),
        };
        trace.stages.push(Stage { sample: read, line: lines[read - 1], candidates, mind });
        let Ok(found @ Some(_)) = found else { return };
        hypothesis = found;
        // Setting up and recording a change take time too, and the next choice notices if that was the last.
        let _ = budget.spend(20 * (read + corpus.vocabulary().len() + trace.types().len()) as u64);
    }
}

/// The steps for a task that comes up at each change of mind. It only gets harder, so a failure earns it fewer.
struct Share(u64);

impl Share {
    fn run(
        &mut self,
        budget: &mut Budget,
        task: impl FnOnce(&mut Budget) -> Result<(), Exhausted>,
    ) -> Result<(), Exhausted> {
        budget.spend(0)?;
        budget.within(self.0.min(budget.left() / 4), task).inspect_err(|_| self.0 /= 2)
    }
}

/// μ_FL: leaves in `least` a member of the set such that no other has fewer structures.
fn choose(
    space: &Space,
    samples: &[&Phrase],
    least: &mut Option<Grammar>,
    budget: &mut Budget,
) -> Result<(), Exhausted> {
    // Below each member of VG_k or MG is one that only the samples which it did not yet generate have shaped.
    let is_conservative = !matches!(space.class, Class::Optimal | Class::General);
    let mut set = GrammarSet::of_samples(Space { is_conservative, ..space.clone() }, samples.iter().copied());
    while let Some(grammar) = set.next_within(least.as_ref(), budget)? {
        if !least.as_ref().map_or(Ok(false), |least| least.is_within(&grammar, budget))? {
            *least = Some(grammar);
        }
    }
    Ok(())
}

fn count_into(mut set: GrammarSet, count: &mut usize, budget: &mut Budget) -> Result<(), Exhausted> {
    while set.next(budget)?.is_some() {
        *count += 1;
    }
    Ok(())
}

/// Some grammar of the class for the first samples, where the set is too large to go through.
fn search(corpus: &Corpus, class: Class, samples: usize, budget: &mut Budget) -> Result<Option<Grammar>, Exhausted> {
    let read = corpus.samples().take(samples);
    budget.spend(read.map(|(_, phrase)| 10 * phrase.nodes().len() as u64).sum())?;
    let lines = corpus.assignments().iter().map(|&id| corpus[id].clone());
    let prefix =
        corpus.with_lines(lines.chain(corpus.samples().take(samples).map(|(_, phrase)| Line::Sample(phrase.clone()))));
    let monitor = budget.monitor().inner();
    let outcome = learn(&prefix, Settings { class, budget: budget.left() / 8 }, &monitor);
    budget.spend(monitor.steps())?;
    if outcome.left_out.iter().any(|left_out| !matches!(left_out.why, Why::Undecided)) {
        return Ok(None);
    }
    outcome.left_out.is_empty().then(|| Some(Grammar::clone(&outcome.grammar))).ok_or(Exhausted)
}
