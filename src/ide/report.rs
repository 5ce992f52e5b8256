//! All the diagnostics of a project, in order.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::diagnostic::{Finding, Spot};
use super::prose::count;
use super::{Code, Diagnostic, Project, Severity};
use crate::learn::LineId;

/// How many left-out samples the hint on a kept line links to.
const LINKS_BACK: usize = 5;

/// How many diagnostics are past a cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Omitted {
    /// There can be more, on lines that omitted warnings would cite.
    pub hints: usize,
    pub graver: usize,
}

impl Project {
    /// "rigid, 412 of 415 samples, 88 words, 3 of 4 checks hold". With no samples there is no class to speak of:
    /// "88 words, 95 entries, 3 of 4 checks hold".
    pub fn summary(&self) -> String {
        let (class, samples) = (self.settings().class, self.corpus.sample_count());
        if !self.is_learned() {
            return match samples {
                0 => "reading the grammar".into(),
                _ => format!("{class}, learning from {}", count(samples, "sample")),
            };
        }
        let words = count(self.grammar().words().count(), "word");
        let grammar = if samples == 0 {
            let entries = self.grammar().assignments().count();
            format!("{words}, {entries} {}", if entries == 1 { "entry" } else { "entries" })
        } else {
            format!("{class}, {} of {}, {words}", samples - self.outcome.left_out.len(), count(samples, "sample"))
        };
        let checks = self.corpus.checks().len() + self.corpus.stars().len();
        if checks == 0 {
            return grammar;
        }
        let holding = checks - self.checks.findings().count();
        format!("{grammar}, {holding} of {} {}", count(checks, "check"), if checks == 1 { "holds" } else { "hold" })
    }

    /// Whether some `%use` names a file, be it there or not.
    pub fn uses_files(&self) -> bool {
        !self.requests.is_empty()
    }

    /// Every diagnostic, by file and position.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.capped_diagnostics(usize::MAX).0
    }

    /// At most `cap` diagnostics, the gravest and then the earliest, and how many more there are.
    pub fn capped_diagnostics(&self, cap: usize) -> (Vec<Diagnostic>, Omitted) {
        let errors = self
            .errors
            .iter()
            .chain(&self.lookalikes)
            .map(|(&line, error)| Finding::from_syntax(error, Spot { line, range: error.range.clone() }));
        let (explained, deferred) = self.explained_and_deferred();
        let (wanted, unwanted) = deferred.split_at(cap.saturating_sub(explained.len()).min(deferred.len()));
        let late = self.word_deferred(wanted);
        let left_out: Vec<&Finding> =
            explained.iter().filter_map(|it| self.wordings.get(it.line)).chain(&late).collect();
        let standing = self.problems.iter().flatten().chain(left_out.iter().copied()).chain(self.checks.findings());
        let (unused, more_unused) = self.unused_assignments(cap);
        let standing = standing.chain(self.collapses.findings(&self.corpus));
        let standing = standing.chain(self.typos().iter().map(|typo| &typo.finding));
        let mut findings: Vec<Cow<Finding>> = errors
            .chain(self.unproved())
            .chain(hints(&left_out))
            .chain(unused)
            .map(Cow::Owned)
            .chain(standing.map(Cow::Borrowed))
            .collect();
        if self.is_searching() {
            let exists = |spot: &Spot| self.corpus.contains(spot.line);
            findings.retain(|finding| {
                exists(&finding.place) && finding.related.iter().all(|related| exists(&related.place))
            });
        }
        let order = |finding: &Finding| (self.corpus.position(finding.place.line), finding.place.range.start);
        let mut omitted = Omitted { hints: more_unused, graver: unwanted.len() };
        if findings.len() > cap {
            findings.sort_by_key(|finding| (finding.code.severity(), order(finding)));
            for finding in findings.drain(cap..) {
                *(if finding.code.severity() == Severity::Hint { &mut omitted.hints } else { &mut omitted.graver }) +=
                    1;
            }
        }
        findings.sort_by_key(|finding| (order(finding), finding.code.severity()));
        findings.dedup();
        (findings.iter().map(|finding| finding.moved(|spot| self.locate(spot))).collect(), omitted)
    }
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
