//! The warnings on `?` and `*` lines.
//!
//! An edit makes some lines *due* to be judged again. If that is little work it is done at once. Otherwise their last
//! warnings stand until [`judge_checks`] has come to them, which an editor has done on another thread. The advice and
//! the citations in a warning that still stands can wait longer, for [`finish_checks`] at a pause in the typing.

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
use crate::ide::lookup::usage::Usage;
use crate::ide::snapshot::{Derived, Snapshot};
use crate::parallel;

/// Speed only. The [`cost`] of the lines that are judged before an answer: a few milliseconds.
const AT_ONCE: u64 = 1_000_000;
/// Speed only. What it costs to put a failure into words, and how many times as much parsing costs under `%rules`.
const WORDING_COST: u64 = 1_000;
const RULES_FACTOR: u64 = 8;
/// Speed only. The [`Usage`] of so many samples is worked out before an answer.
const QUICKLY_COUNTED: usize = 300;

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
            let to_reword = checks.verdicts().to_reword().collect_vec();
            if is_quick(snapshot, &to_reword)
                && (snapshot.corpus.sample_count() <= QUICKLY_COUNTED || !checks.verdicts().lack_usage())
            {
                checks.reword(snapshot, &Monitor::default());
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

    fn reword(&self, snapshot: &Snapshot, monitor: &Monitor) {
        if self.verdicts().lack_usage() && !monitor.is_cancelled() {
            // It takes all threads, so those that share the lines must find it ready.
            snapshot.get::<Usage>();
        }
        let lines = self.verdicts().to_reword().sorted_unstable().collect_vec();
        self.judge(snapshot, &lines, monitor);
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

/// Whether some lines wait for [`judge_checks`].
pub fn has_checks_due(snapshot: &Snapshot) -> bool {
    snapshot.is_learned() && snapshot.get::<Checks>().verdicts().due().next().is_some()
}

/// Judges every line that is due, however long that takes, or as many as it can before it is cancelled.
pub fn judge_checks(snapshot: &Snapshot, monitor: &Monitor) {
    if snapshot.is_learned() {
        let checks = snapshot.get::<Checks>();
        let due = checks.verdicts().due().sorted_unstable().collect_vec();
        checks.judge(snapshot, &due, monitor);
    }
}

/// Whether some lines wait for [`finish_checks`].
pub fn has_unfinished_checks(snapshot: &Snapshot) -> bool {
    has_checks_due(snapshot)
        || (snapshot.is_learned() && snapshot.get::<Checks>().verdicts().to_reword().next().is_some())
}

/// [`judge_checks`], and then brings the wording of every warning up to date.
pub fn finish_checks(snapshot: &Snapshot, monitor: &Monitor) {
    judge_checks(snapshot, monitor);
    if snapshot.is_learned() {
        snapshot.get::<Checks>().reword(snapshot, monitor);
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
