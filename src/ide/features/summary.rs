//! One line on how learning has fared.

use crate::ide::diagnostics::checks::{check_warnings, unjudged_checks};
use crate::ide::prose::count;
use crate::ide::snapshot::Snapshot;

/// "rigid, 412 of 415 samples, 88 words, 3 of 4 checks hold". With no samples there is no class to speak of:
/// "88 words, 95 entries, 3 of 4 checks hold".
pub fn summary(snapshot: &Snapshot) -> String {
    let (class, samples) = (snapshot.settings().class, snapshot.corpus.sample_count());
    if !snapshot.is_learned() {
        return match samples {
            0 => "reading the grammar".into(),
            _ => format!("{class}, learning from {}", count(samples, "sample")),
        };
    }
    let words = count(snapshot.grammar().words().count(), "word");
    let grammar = if samples == 0 {
        let entries = snapshot.grammar().assignments().count();
        format!("{words}, {entries} {}", if entries == 1 { "entry" } else { "entries" })
    } else {
        format!("{class}, {} of {}, {words}", samples - snapshot.outcome.left_out.len(), count(samples, "sample"))
    };
    let checks = snapshot.corpus.checks().len() + snapshot.corpus.stars().len();
    if checks == 0 {
        return grammar;
    }
    if unjudged_checks(snapshot) > 0 {
        return format!("{grammar}, running {}", count(checks, "check"));
    }
    let holding = checks - check_warnings(snapshot).len();
    format!("{grammar}, {holding} of {} {}", count(checks, "check"), if checks == 1 { "holds" } else { "hold" })
}
