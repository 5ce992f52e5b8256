//! One line on how learning has fared.

use std::fmt;

use crate::ide::diagnostics::checks::{check_warnings, unjudged_checks};
use crate::ide::prose::count;
use crate::ide::snapshot::Snapshot;

/// "rigid, 412 of 415 samples, 88 words, 3 of 4 checks hold". With no samples there is no class to speak of:
/// "88 words, 95 entries, 3 of 4 checks hold".
pub fn summary(snapshot: &Snapshot) -> String {
    match tally(snapshot) {
        Some(tally) if snapshot.is_learned() => format!("{}, {tally}", summary_of_learning(snapshot)),
        _ => summary_of_learning(snapshot),
    }
}

/// The summary without the checks.
pub fn summary_of_learning(snapshot: &Snapshot) -> String {
    let (class, samples) = (snapshot.settings().class, snapshot.corpus.sample_count());
    if !snapshot.is_learned() {
        return match samples {
            0 => "reading the grammar".into(),
            _ => format!("{class}, learning from {}", count(samples, "sample")),
        };
    }
    let words = count(snapshot.grammar().words().count(), "word");
    if samples == 0 {
        let entries = snapshot.grammar().assignments().count();
        format!("{words}, {entries} {}", if entries == 1 { "entry" } else { "entries" })
    } else {
        format!("{class}, {} of {}, {words}", samples - snapshot.outcome.left_out.len(), count(samples, "sample"))
    }
}

/// How the `?` and `*` lines fare. It prints as "3 of 4 checks hold".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub checks: usize,
    /// `None` until each has a verdict.
    pub holding: Option<usize>,
}

/// `None` if there are no such lines.
pub fn tally(snapshot: &Snapshot) -> Option<Tally> {
    let checks = snapshot.corpus.checks().len() + snapshot.corpus.stars().len();
    if checks == 0 {
        return None;
    }
    let is_judged = snapshot.is_learned() && unjudged_checks(snapshot) == 0;
    Some(Tally { checks, holding: is_judged.then(|| checks - check_warnings(snapshot).len()) })
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let checks = count(self.checks, "check");
        match self.holding {
            Some(holding) => write!(f, "{holding} of {checks} {}", if self.checks == 1 { "holds" } else { "hold" }),
            None => write!(f, "running {checks}"),
        }
    }
}
