//! All the diagnostics of a project, in order.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::checks::{check_warnings, finish_checks, provisional_notes};
use super::collapses::collapse_notes;
use super::conflicts::{has_many_left_out, warnings};
use super::far::far_from_class;
use super::focus::{Areas, Focus, Nearness};
use super::searches::unproved;
use super::typos::Typos;
use super::unused::unused_assignments;
use super::unusual::unusual_notes;
use crate::budget::Monitor;
use crate::corpus::LineId;
use crate::ide::diagnostic::{Code, Diagnostic, Finding, Severity};
use crate::ide::location::Spot;
use crate::ide::prose::{Prose, code, count};
use crate::ide::snapshot::Snapshot;
use crate::learn::LeftOut;

/// How many left-out samples the hint on a kept line links to.
const LINKS_BACK: usize = 5;
/// Of many left-out samples an editor gets those in view, and at least this many. Each is explained after every edit.
const NEAREST_LEFT_OUT: usize = 50;
/// One part in so many of an editor's cap is kept for the edited lines, so that typing there displaces nothing.
const CAP_PER_EDITED: usize = 25;

/// How many diagnostics are past a cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Omitted {
    /// There can be more, on lines that omitted warnings would cite.
    pub hints: usize,
    pub graver: usize,
}

impl Omitted {
    /// What an editor says in their place. It lists no hints among its problems, so those count only by themselves.
    pub fn note(self) -> Option<Prose> {
        let (number, kind) = if self.graver > 0 { (self.graver, "more problem") } else { (self.hints, "more hint") };
        let are = if number == 1 { "is" } else { "are" };
        let all = if self.graver > 0 { "abgram check" } else { "abgram check --format json" };
        let shown = "Those on screen and near your last edit come first";
        (number > 0)
            .then(|| format!("{} {are} not shown. {shown}, and {} lists all", count(number, kind), code(all)).into())
    }

    fn add(&mut self, finding: &Finding) {
        match finding.code.severity() {
            Severity::Hint => self.hints += 1,
            _ => self.graver += 1,
        }
    }
}

/// Every diagnostic of `check`, by file and position.
pub fn diagnostics(snapshot: &Snapshot) -> Vec<Diagnostic> {
    capped_diagnostics(snapshot, usize::MAX).0
}

/// At most `cap` diagnostics, the gravest and then the earliest, and how many more there are.
pub fn capped_diagnostics(snapshot: &Snapshot, cap: usize) -> (Vec<Diagnostic>, Omitted) {
    finish_checks(snapshot, &Monitor::default());
    let areas = Areas::new(snapshot, &Focus::default());
    let left_out = &snapshot.outcome.left_out;
    let wanted = if has_many_left_out(snapshot) { &left_out[..cap.min(left_out.len())] } else { left_out };
    gather(snapshot, wanted, Vec::new(), cap, &areas, |finding| {
        (finding.code.severity(), areas.distance(finding.place.line))
    })
}

/// The same without waiting for checks, and with the provisional notes and those on unusual uses that are at hand.
///
/// What is in the focus comes first, and then the gravest and the nearest. The focus never changes what one says.
pub fn editor_diagnostics(snapshot: &Snapshot, cap: usize, focus: &Focus) -> (Vec<Diagnostic>, Omitted) {
    let areas = Areas::new(snapshot, focus);
    // While a search runs there are only the last warnings, which stay wherever they are.
    let least = if has_many_left_out(snapshot) && snapshot.is_learned() { NEAREST_LEFT_OUT } else { usize::MAX };
    let wanted = areas.nearest(&snapshot.outcome.left_out, |left_out| left_out.line, least);
    gather(snapshot, &wanted, [provisional_notes(snapshot), unusual_notes(snapshot)].concat(), cap, &areas, |finding| {
        let line = finding.place.line;
        let can_wait = !matches!(finding.code, Code::FarFromClass | Code::Provisional);
        (can_wait, areas.nearness(line), finding.code.severity(), areas.distance(line))
    })
}

/// `wanted` are the left-out samples whose warnings may be given. Past the cap, the least by `priority` stay.
fn gather<P: Ord>(
    snapshot: &Snapshot,
    wanted: &[LeftOut],
    further: Vec<Finding>,
    cap: usize,
    areas: &Areas,
    priority: impl Fn(&Finding) -> P,
) -> (Vec<Diagnostic>, Omitted) {
    let errors = snapshot
        .errors
        .iter()
        .chain(&snapshot.doubts)
        .map(|(&line, error)| Finding::from_syntax(error, Spot { line, range: error.range.clone() }));
    let (checks, typos) = (check_warnings(snapshot), snapshot.get::<Typos>());
    let left_out = warnings(snapshot, wanted);
    let unsaid = if has_many_left_out(snapshot) { snapshot.outcome.left_out.len() - left_out.len() } else { 0 };
    // A hint counts the warnings that cite its line, so it takes them all.
    let citing = if unsaid == 0 { &left_out[..] } else { &[] };
    let standing = snapshot.problems.iter().flatten().chain(&left_out).chain(checks.iter().map(|it| &**it));
    let (unused, more_unused) = unused_assignments(snapshot, cap, areas);
    let standing = standing.chain(typos.found.iter().map(|typo| &typo.finding));
    let mut findings: Vec<Cow<Finding>> = errors
        .chain(unproved(snapshot))
        .chain(far_from_class(snapshot))
        .chain(hints(citing))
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
    let mut omitted = Omitted { hints: more_unused, graver: unsaid + not_imported.len().saturating_sub(cap) };
    not_imported.truncate(cap);
    let cap = cap - not_imported.len();
    if findings.len() > cap {
        let edited = findings.iter().filter(|it| areas.nearness(it.place.line) == Nearness::Edited).count();
        let spare = if areas.has_edits() { (cap / CAP_PER_EDITED).saturating_sub(edited) } else { 0 };
        findings.sort_by_cached_key(|finding| (priority(finding), order(finding)));
        for finding in findings.drain(cap - spare..) {
            omitted.add(&finding);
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
fn hints(left_out: &[Finding]) -> impl Iterator<Item = Finding> {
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
