//! The slow work on a snapshot, which an editor has done on another thread when the typing pauses.

use super::diagnostics::checks::{finish_checks, has_unfinished_checks};
use super::diagnostics::collapses::{Collapses, collapse_notes};
use super::diagnostics::unusual::{Unusual, unusual_notes};
use super::slow::Slow;
use super::snapshot::Snapshot;
use super::weighing::Prepared;
use crate::budget::Monitor;

struct Job {
    is_due: fn(&Snapshot) -> bool,
    run: fn(&Snapshot, &Monitor),
}

const fn job<T: Slow>() -> Job {
    Job { is_due: Snapshot::lacks::<T>, run: Snapshot::make_up::<T> }
}

/// In the order in which they are done. The last weights stand in well, but the last notes know nothing of a new slip.
const JOBS: [Job; 4] = [
    Job { is_due: has_unfinished_checks, run: finish_checks },
    job::<Collapses>(),
    job::<Unusual>(),
    job::<Prepared>(),
];

pub fn needs_review(snapshot: &Snapshot) -> bool {
    JOBS.iter().any(|job| (job.is_due)(snapshot))
}

/// Does the next job that is due, and says whether that may have changed the diagnostics.
pub fn review(snapshot: &Snapshot, monitor: &Monitor) -> bool {
    let notes = || (collapse_notes(snapshot), unusual_notes(snapshot));
    let has_checked = has_unfinished_checks(snapshot);
    let before = notes();
    if let Some(job) = JOBS.iter().find(|job| (job.is_due)(snapshot)) {
        (job.run)(snapshot, monitor);
    }
    has_checked || notes() != before
}
