//! Which of the proposed actions work, and harm no project that uses the file.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::proposal::{Action, ActionKind, Family, Promise, Proposal};
use crate::budget::Monitor;
use crate::ide::diagnostic::Code;
use crate::ide::features::trial::{Baseline, Depth, Fault, Revision};
use crate::ide::prose::count;
use crate::ide::snapshot::Snapshot;
use crate::learn::is_plainly_too_small;
use crate::syntax;
use crate::syntax::{Edit, Parser};

/// In a project of more statements, an action is only tried against the learned grammar.
const LARGEST: usize = 5_000;
/// Even so a larger class is tried there, if one sample in this many is left out.
const MANY_LEFT_OUT: usize = 100;
/// How many actions are tried that the learned grammar does not speak for, and fewer if each needs a search
/// or the project is large.
const LONG_SHOTS: usize = 12;
const LONG_SHOTS_BY_SEARCH: usize = 4;

/// Actions that have yet to be tried. It owns all that it needs, so that can happen on another thread.
#[derive(Debug)]
pub struct Proposals {
    proposals: Vec<Proposal>,
    /// `None` if there is nothing to try.
    own: Option<Baseline>,
    /// The other projects that hold the file.
    users: Vec<Baseline>,
    /// The starts of the directives that have a syntax error, whose mending can break other lines.
    broken_directives: Vec<usize>,
    long_shots: usize,
}

enum Verdict {
    /// A larger class may make these checks fail.
    Works(Vec<Fault>),
    Fails,
    Undecided,
}

impl Proposals {
    pub fn new(snapshot: &Snapshot, mut proposals: Vec<Proposal>) -> Self {
        let corpus = snapshot.corpus();
        let mut parser = Parser::default();
        proposals.retain(|Proposal { action, family, .. }| {
            *family == Family::Syntax || action.edits.iter().all(|edit| stays_readable(snapshot, &mut parser, edit))
        });
        if corpus.sequence().len() > LARGEST {
            let is_far_off = snapshot.outcome().left_out.len() * MANY_LEFT_OUT >= corpus.sample_count();
            proposals.retain(|proposal| match proposal.family {
                Family::Class => is_far_off,
                Family::Directive => true,
                _ => proposal.promise < Promise::Unknown,
            });
        }
        // The likeliest slips come first, then the changes that only get round the problem.
        proposals.sort_by_key(|proposal| match (proposal.action.kind, proposal.family) {
            (ActionKind::Refactor, _) => (3, Promise::Certain),
            (_, Family::KnownSense) => (0, proposal.promise.min(Promise::Generated)),
            (ActionKind::Fix(Code::Collapse, _), family) => {
                (1 + usize::from(family != Family::Sense), Promise::Certain)
            }
            (_, Family::Class) => (2, Promise::Certain),
            (_, Family::Role) => (2, Promise::Unknown),
            (_, Family::Sense) => (1, proposal.promise),
            _ => (0, proposal.promise),
        });
        let is_small = corpus.sequence().len() <= LARGEST;
        for proposal in proposals.iter_mut().filter(|proposal| !is_small && proposal.promise < Promise::Unknown) {
            proposal.promise = Promise::Certain;
        }
        let mut own = (!proposals.is_empty()).then(|| Baseline::new(snapshot));
        if !snapshot.is_searching() && proposals.iter().any(|proposal| proposal.promise > Promise::Certain) {
            own = own.map(|own| own.with_faults_of(snapshot));
        }
        let broken_directives = proposals.iter().filter_map(|proposal| {
            let ActionKind::Fix(Code::Syntax, start) = proposal.action.kind else { return None };
            let first = snapshot.text(snapshot.main_file()).byte_slice(start..).chars().find(|c| !c.is_whitespace());
            (first == Some('%')).then_some(start)
        });
        let broken_directives = broken_directives.collect();
        let long_shots = if corpus.indefinite().is_empty() { LONG_SHOTS } else { LONG_SHOTS_BY_SEARCH };
        let long_shots = long_shots.min(LARGEST / corpus.sequence().len().max(1));
        Self { proposals, own, users: Vec::new(), broken_directives, long_shots }
    }

    /// Has each action tried on these other projects too, which hold the file.
    pub fn with_users<'a>(mut self, users: impl Iterator<Item = &'a Snapshot>) -> Self {
        if self.own.is_some() {
            self.users = users.map(Baseline::new).collect();
        }
        self
    }

    /// The actions that work, the best first. Cancelling `monitor` cuts the trials short.
    pub fn try_out(mut self, monitor: &Monitor) -> Vec<Action> {
        let mut offered: Vec<Proposal> = Vec::new();
        let mut long_shots: FxHashMap<bool, usize> = FxHashMap::default();
        for mut proposal in std::mem::take(&mut self.proposals).into_iter().take_while(|_| !monitor.is_cancelled()) {
            let Proposal { action, family, promise } = &proposal;
            let is_alike = |other: &&Proposal| {
                other.family == *family && (other.action.kind == action.kind || *family == Family::Class)
            };
            let is_known = offered.iter().any(|other| other.action.edits == action.edits);
            if is_known || offered.iter().filter(is_alike).count() >= family.most_offered() {
                continue;
            }
            if *promise == Promise::Unknown && family.has_many() {
                let tried = long_shots.entry(matches!(family, Family::KnownSense | Family::Sense)).or_default();
                *tried += 1;
                if *tried > self.long_shots {
                    continue;
                }
            }
            match self.judge(&proposal, monitor) {
                Verdict::Works(checks) if checks.is_empty() => offered.push(proposal),
                Verdict::Works(checks) => {
                    let failing = checks.iter().unique_by(|check| (&check.identity, check.range.start)).count();
                    proposal.action.title += &format!(" but fails {}", count(failing, "more check"));
                    offered.push(proposal);
                }
                Verdict::Undecided if *promise < Promise::Unknown => offered.push(proposal),
                _ => {}
            }
        }
        offered.into_iter().map(|proposal| proposal.action).collect()
    }

    fn judge(&self, proposal: &Proposal, monitor: &Monitor) -> Verdict {
        let Some(own) = &self.own else { return Verdict::Fails };
        let Proposal { action, family, promise } = proposal;
        let revision = Revision::from_iter([(own.identity(), &action.edits[..])]);
        let changes_directive = matches!(family, Family::Directive | Family::Class)
            || matches!(action.kind, ActionKind::Fix(_, start) if self.broken_directives.contains(&start));
        let is_worth_trying = |baseline: &Baseline| changes_directive || baseline.statements <= LARGEST;
        if *family == Family::Syntax {
            // What a line says once it can be read is the writer's affair, so only errors count.
            let breaks =
                |baseline: &Baseline| baseline.try_out(&revision, Depth::Reading, monitor).harm().any(Fault::is_error);
            let fails = std::iter::once(own).chain(&self.users).any(|it| is_worth_trying(it) && breaks(it));
            return if fails { Verdict::Fails } else { Verdict::Works(Vec::new()) };
        }
        let mut verdict = match promise {
            Promise::Certain => Verdict::Works(Vec::new()),
            _ => judge_own(own, proposal, &revision, monitor),
        };
        if matches!(verdict, Verdict::Fails) || !is_worth_trying(own) {
            return verdict;
        }
        for user in &self.users {
            for fault in user.try_out(&revision, Depth::Learning, monitor).harm() {
                let is_check = matches!(fault.code, Code::NotGenerated | Code::Overgenerated);
                match &mut verdict {
                    Verdict::Works(checks) if is_check && *family == Family::Class => checks.push(fault.clone()),
                    _ => return Verdict::Fails,
                }
            }
        }
        verdict
    }
}

impl Family {
    fn most_offered(self) -> usize {
        match self {
            Self::Class => 1,
            _ if self.has_many() => 3,
            _ => usize::MAX,
        }
    }

    /// Whether a statement has one for each of its words or marks.
    fn has_many(self) -> bool {
        matches!(self, Self::Flip | Self::Rebracket | Self::Respell | Self::KnownSense | Self::Sense)
    }
}

/// Whether the action does what it is for, in its own project.
fn judge_own(own: &Baseline, proposal: &Proposal, revision: &Revision, monitor: &Monitor) -> Verdict {
    let Proposal { action, family, .. } = proposal;
    let host = own.read_revised(revision);
    let snapshot = host.snapshot();
    if *family == Family::Class && is_plainly_too_small(snapshot.corpus(), snapshot.settings().class) {
        return Verdict::Fails;
    }
    let mut trial = own.judge(host, revision, Depth::Learning, monitor);
    let is_left_out = |fault: &&Fault| fault.code == Code::NotLearnable;
    let is_fixed = match action.kind {
        // An unusual use is no fault. Its fix takes it away, and need only do no harm.
        ActionKind::Refactor | ActionKind::Fix(Code::Unusual, _) => true,
        ActionKind::Fix(Code::InConflict, _) => {
            trial.gone.iter().copied().filter(is_left_out).count() > trial.new.iter().filter(is_left_out).count()
        }
        ActionKind::Fix(code, start) => trial
            .gone
            .iter()
            .any(|fault| (fault.code, &*fault.identity, fault.range.start) == (code, own.identity(), start)),
    };
    // Any sound sample may be the first to join two kinds, so only the fix for a collapse must make none.
    if !matches!(action.kind, ActionKind::Fix(Code::Collapse, _)) {
        trial.new.retain(|fault| fault.code != Code::Collapse);
    }
    if *family == Family::Class {
        let works = is_fixed && trial.snapshot.outcome().left_out.is_empty();
        return if works { Verdict::Works(trial.new) } else { Verdict::Fails };
    }
    if trial.new.iter().any(Fault::is_error) {
        Verdict::Fails
    } else if trial.new.iter().any(Fault::is_undecided) {
        Verdict::Undecided
    } else if is_fixed && trial.new.is_empty() {
        Verdict::Works(Vec::new())
    } else {
        Verdict::Fails
    }
}

/// Whether the statement that an edit of the main file is in still parses. Flipping `a-<b` would make an arrow.
fn stays_readable(snapshot: &Snapshot, parser: &mut Parser, edit: &Edit) -> bool {
    let file = snapshot.main_file();
    let around = snapshot.statement_range(file, edit.range.start).unwrap_or(edit.range.clone());
    let (start, end) = (around.start.min(edit.range.start), around.end.max(edit.range.end));
    let before = String::from(snapshot.text(file).byte_slice(start..end));
    let after = Edit { range: edit.range.start - start..edit.range.end - start, ..edit.clone() }.apply(&before);
    let mut errors = |text: &str| {
        syntax::statements(text).filter(|extent| parser.statement(&text[extent.range.clone()]).is_err()).count()
    };
    errors(&after) <= errors(&before)
}
