//! The warnings on `?` and `*` lines.
//!
//! An edit makes some lines *due* to be judged again. If that is little work it is done at once. Otherwise their last
//! warnings stand until [`finish_checks`] has come to them, which an editor has done on another thread.

mod fault;
mod provisional;
mod verdicts;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use itertools::Itertools;

pub use self::provisional::provisional_notes;
use self::verdicts::{Failure, Verdicts};
use crate::budget::{Budget, Monitor};
use crate::corpus::LineId;
use crate::ide::diagnostic::Finding;
use crate::ide::snapshot::{Derived, Snapshot};
use crate::parallel;

/// Speed only. The [`cost`] of the lines that are judged before an answer: a few milliseconds.
const AT_ONCE: u64 = 1_000_000;
/// Speed only. What it costs to put a failure into words, and how many times as much parsing costs under `%rules`.
const WORDING_COST: u64 = 1_000;
const RULES_FACTOR: u64 = 8;

/// Each verdict is entered as soon as it is reached, so an edit loses none.
#[derive(Debug, Default)]
struct Checks(Mutex<Verdicts>);

impl Derived for Checks {
    fn derive(snapshot: &Snapshot) -> Self {
        let checks: Self = snapshot.take_earlier();
        if snapshot.is_learned() {
            checks.verdicts().follow(snapshot);
            let (due, new) = {
                let verdicts = checks.verdicts();
                (verdicts.due().collect_vec(), verdicts.unjudged().collect_vec())
            };
            if let Some(lines) = [due, new].into_iter().find(|lines| is_quick(snapshot, lines)) {
                checks.judge(snapshot, &lines, &Monitor::default());
            }
        }
        checks
    }
}

impl Checks {
    /// No lock is held across code that can panic, so a poisoned one guards sound data.
    fn verdicts(&self) -> MutexGuard<'_, Verdicts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn judge(&self, snapshot: &Snapshot, lines: &[LineId], monitor: &Monitor) {
        let start = || (snapshot.chart(), Budget::monitored(u64::MAX, monitor.inner()));
        parallel::map_with(lines, start, |(chart, budget), &id| {
            if budget.spend(cost(snapshot, id)).is_ok() {
                let failure = Failure::find(snapshot, chart, id);
                self.verdicts().enter(id, failure);
            }
        });
    }
}

impl Clone for Checks {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.verdicts().clone()))
    }
}

/// Roughly the steps that it takes to judge a line.
fn cost(snapshot: &Snapshot, id: LineId) -> u64 {
    let (grammar, Some(phrase)) = (snapshot.grammar(), snapshot.corpus[id].phrase()) else { return 0 };
    let entries: usize = phrase.words().map(|word| grammar.entries(word).len().max(1)).sum();
    let spans = if phrase.is_full() { 1 } else { phrase.word_count().pow(2) };
    let parsing = (spans * entries) as u64 * if grammar.rules().is_empty() { 1 } else { RULES_FACTOR };
    let is_all_known = phrase.words().all(|word| !grammar.entries(word).is_empty());
    parsing + if is_all_known { 0 } else { WORDING_COST }
}

fn is_quick(snapshot: &Snapshot, lines: &[LineId]) -> bool {
    lines.iter().try_fold(AT_ONCE, |left, &id| left.checked_sub(cost(snapshot, id))).is_some()
}

/// Whether some lines wait for [`finish_checks`].
pub fn has_checks_due(snapshot: &Snapshot) -> bool {
    snapshot.is_learned() && snapshot.get::<Checks>().verdicts().due().next().is_some()
}

/// Judges every line that is due, however long that takes, or as many as it can before it is cancelled.
pub fn finish_checks(snapshot: &Snapshot, monitor: &Monitor) {
    if snapshot.is_learned() {
        let checks = snapshot.get::<Checks>();
        let due = checks.verdicts().due().sorted_unstable().collect_vec();
        checks.judge(snapshot, &due, monitor);
    }
}

/// How many lines have never had a verdict.
pub fn unjudged_checks(snapshot: &Snapshot) -> usize {
    snapshot.get::<Checks>().verdicts().unjudged().count()
}

/// The warnings that are at hand, in no particular order.
pub fn check_warnings(snapshot: &Snapshot) -> Vec<Arc<Finding>> {
    snapshot.get::<Checks>().verdicts().findings().filter(|it| it.is_in(&snapshot.corpus)).cloned().collect()
}
