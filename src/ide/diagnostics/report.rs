//! All the diagnostics of a project, in order.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::checks::{check_warnings, finish_checks, provisional_notes};
use super::collapses::collapse_notes;
use super::conflicts::{Wordings, deferred_warnings, explained_and_deferred};
use super::searches::unproved;
use super::typos::Typos;
use super::unused::unused_assignments;
use super::unusual::unusual_notes;
use crate::budget::Monitor;
use crate::corpus::LineId;
use crate::ide::diagnostic::{Code, Diagnostic, Finding, Severity};
use crate::ide::location::Spot;
use crate::ide::prose::count;
use crate::ide::snapshot::Snapshot;

/// How many left-out samples the hint on a kept line links to.
const LINKS_BACK: usize = 5;

/// How many diagnostics are past a cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Omitted {
    /// There can be more, on lines that omitted warnings would cite.
    pub hints: usize,
    pub graver: usize,
}

/// Every diagnostic of `check`, by file and position.
pub fn diagnostics(snapshot: &Snapshot) -> Vec<Diagnostic> {
    capped_diagnostics(snapshot, usize::MAX).0
}

/// At most `cap` diagnostics, the gravest and then the earliest, and how many more there are.
pub fn capped_diagnostics(snapshot: &Snapshot, cap: usize) -> (Vec<Diagnostic>, Omitted) {
    finish_checks(snapshot, &Monitor::default());
    gather(snapshot, Vec::new(), cap)
}

/// The same without waiting for checks, and with the provisional notes and those on unusual uses that are at hand.
pub fn editor_diagnostics(snapshot: &Snapshot, cap: usize) -> (Vec<Diagnostic>, Omitted) {
    gather(snapshot, [provisional_notes(snapshot), unusual_notes(snapshot)].concat(), cap)
}

fn gather(snapshot: &Snapshot, further: Vec<Finding>, cap: usize) -> (Vec<Diagnostic>, Omitted) {
    let errors = snapshot
        .errors
        .iter()
        .chain(&snapshot.doubts)
        .map(|(&line, error)| Finding::from_syntax(error, Spot { line, range: error.range.clone() }));
    let (wordings, checks, typos) = (snapshot.get::<Wordings>(), check_warnings(snapshot), snapshot.get::<Typos>());
    let (explained, deferred) = explained_and_deferred(snapshot);
    let (wanted, unwanted) = deferred.split_at(cap.saturating_sub(explained.len()).min(deferred.len()));
    let late = deferred_warnings(snapshot, wanted);
    let left_out: Vec<&Finding> = explained.iter().filter_map(|it| wordings.get(it.line)).chain(&late).collect();
    let standing =
        snapshot.problems.iter().flatten().chain(left_out.iter().copied()).chain(checks.iter().map(|it| &**it));
    let (unused, more_unused) = unused_assignments(snapshot, cap);
    let standing = standing.chain(typos.found.iter().map(|typo| &typo.finding));
    let mut findings: Vec<Cow<Finding>> = errors
        .chain(unproved(snapshot))
        .chain(hints(&left_out))
        .chain(unused)
        .chain(collapse_notes(snapshot))
        .chain(further)
        .map(Cow::Owned)
        .chain(standing.map(Cow::Borrowed))
        .collect();
    if !snapshot.is_learned() {
        findings.retain(|finding| finding.is_in(&snapshot.corpus));
    }
    let order = |finding: &Finding| (snapshot.corpus.position(finding.place.line), finding.place.range.start);
    let mut not_imported = snapshot.not_imported();
    let mut omitted = Omitted { hints: more_unused, graver: unwanted.len() + not_imported.len().saturating_sub(cap) };
    not_imported.truncate(cap);
    let cap = cap - not_imported.len();
    if findings.len() > cap {
        findings.sort_by_key(|finding| (finding.code.severity(), order(finding)));
        for finding in findings.drain(cap..) {
            *(if finding.code.severity() == Severity::Hint { &mut omitted.hints } else { &mut omitted.graver }) += 1;
        }
    }
    findings.sort_by_key(|finding| (order(finding), finding.code.severity()));
    findings.dedup();
    let locate = |spot: &Spot| snapshot.in_original(&snapshot.locate(spot));
    let mut located: Vec<Diagnostic> = findings.iter().map(|finding| finding.moved(locate)).collect();
    if snapshot.files().any(|file| snapshot.is_imported(file)) {
        located.append(&mut not_imported);
        // An import may have put the sentences in another order.
        located.sort_by_key(|diagnostic| (diagnostic.place.file, diagnostic.place.range.start));
    }
    (located, omitted)
}

/// A hint on each kept line that a left-out sample cites, pointing back.
fn hints(left_out: &[&Finding]) -> impl Iterator<Item = Finding> {
    let mut citing: IndexMap<LineId, (&Spot, Vec<&Spot>)> = IndexMap::new();
    for finding in left_out {
        for related in &finding.related {
            citing.entry(related.place.line).or_insert((&related.place, Vec::new())).1.push(&finding.place);
        }
    }
    citing.into_values().map(|(spot, samples)| {
        let hint = Finding::new(
            Code::InConflict,
            spot.clone(),
            format!("this line is kept, and conflicts with {}", count(samples.len(), "left-out sample")),
        );
        samples
            .into_iter()
            .take(LINKS_BACK)
            .fold(hint, |hint, sample| hint.with_related(sample.clone(), "this sample is left out"))
    })
}
