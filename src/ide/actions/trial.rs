//! Trying an action: the changed text is learned from afresh, and its faults are compared with those before.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Action, ActionKind, Family, Promise, Proposal};
use crate::ide::{Code, FileId, LoadError, Loader, Overrides, Project, Source, prose};
use crate::learn::{Monitor, is_plainly_too_small};

/// In a project of more statements, an action is only tried against the learned grammar.
const LARGEST: usize = 5_000;
/// Even so a larger class is tried there, if one sample in this many is left out.
const MANY_LEFT_OUT: usize = 100;
/// The steps that a trial's search may take.
const BUDGET: u64 = 3_000_000;
/// How many actions are tried that the learned grammar does not speak for, and fewer if each needs a search
/// or the project is large.
const LONG_SHOTS: usize = 12;
const LONG_SHOTS_BY_SEARCH: usize = 4;

/// How many errors, warnings and collapses of each code there are on lines with each text.
type Faults = FxHashMap<(Code, String), usize>;

/// Actions that have yet to be tried. It owns all that it needs, so that can happen on another thread.
#[derive(Debug)]
pub struct Proposals {
    proposals: Vec<Proposal>,
    before: Option<Snapshot>,
    long_shots: usize,
}

#[derive(Debug)]
struct Snapshot {
    main: Source,
    used: FxHashMap<PathBuf, Result<Source, LoadError>>,
    budget: u64,
    faults: Faults,
}

enum Verdict {
    Works,
    /// A class covers every sample, but this many more checks fail under it.
    Costs(usize),
    Fails,
    Undecided,
}

impl Proposals {
    pub(super) fn new(project: &Project, mut proposals: Vec<Proposal>) -> Self {
        let corpus = project.corpus();
        if corpus.sequence().len() > LARGEST {
            let is_far_off = project.outcome().left_out.len() * MANY_LEFT_OUT >= corpus.sample_count();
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
        proposals
            .iter_mut()
            .filter(|proposal| !is_small && proposal.promise < Promise::Unknown)
            .for_each(|proposal| proposal.promise = Promise::Certain);
        let needs_trial = proposals.iter().any(|proposal| proposal.promise > Promise::Certain);
        let long_shots = if corpus.indefinite().is_empty() { LONG_SHOTS } else { LONG_SHOTS_BY_SEARCH };
        let long_shots = long_shots.min(LARGEST / corpus.sequence().len().max(1));
        Self { proposals, before: needs_trial.then(|| Snapshot::new(project)), long_shots }
    }

    /// The actions that work, the best first. Cancelling `monitor` cuts the trials short.
    pub fn try_out(self, monitor: &Monitor) -> Vec<Action> {
        let mut offered: Vec<Proposal> = Vec::new();
        let mut long_shots: FxHashMap<bool, usize> = FxHashMap::default();
        for mut proposal in self.proposals.into_iter().take_while(|_| !monitor.is_cancelled()) {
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
            let trial = self.before.as_ref().filter(|_| *promise > Promise::Certain);
            match trial.map_or(Verdict::Works, |before| before.judge(&proposal, monitor)) {
                Verdict::Works | Verdict::Costs(0) => offered.push(proposal),
                Verdict::Costs(checks) => {
                    proposal.action.title += &format!(" but fails {}", prose::count(checks, "more check"));
                    offered.push(proposal);
                }
                Verdict::Undecided if *promise < Promise::Unknown => offered.push(proposal),
                _ => {}
            }
        }
        offered.into_iter().map(|proposal| proposal.action).collect()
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

impl Snapshot {
    fn new(project: &Project) -> Self {
        let source = |file: FileId, path: &Path| Source {
            path: path.into(),
            identity: project.identity(file).into(),
            text: project.text(file).clone(),
        };
        let used = project.requests.iter().map(|(path, identity)| {
            let file = identity.clone().map(|identity| project.file(&identity).unwrap_or_default());
            (path.clone(), file.map(|file| source(file, path)))
        });
        Self {
            main: source(project.main_file(), project.path(project.main_file())),
            used: used.collect(),
            budget: project.settings().budget.min(BUDGET),
            faults: faults(project),
        }
    }

    fn judge(&self, Proposal { action, family, .. }: &Proposal, monitor: &Monitor) -> Verdict {
        let mut main = self.main.clone();
        for edit in action.edits.iter().rev() {
            let start = main.text.byte_to_char(edit.range.start);
            main.text.remove(start..main.text.byte_to_char(edit.range.end));
            main.text.insert(start, &edit.text);
        }
        let mut project = Project::read(&[main], self, Overrides { class: None, budget: Some(self.budget) });
        if *family == Family::Class && is_plainly_too_small(project.corpus(), project.settings().class) {
            return Verdict::Fails;
        }
        if let Some(search) = project.begin_learning() {
            project.finish_learning(search.run(monitor));
        }
        let after = faults(&project);
        let count = |faults: &Faults, key: &(Code, String)| faults.get(key).copied().unwrap_or(0);
        let fixed = if let ActionKind::Fix(code, start) = action.kind {
            Some((code, line_at(&self.main.text, start)))
        } else {
            None
        };
        // Any sound sample may be the first to join two kinds, so only the fix for a collapse must make none.
        let matters = |code: Code| code != Code::Collapse || fixed.as_ref().is_some_and(|(own, _)| *own == code);
        let new =
            after.keys().filter(|key| matters(key.0) && count(&after, key) > count(&self.faults, key)).collect_vec();
        let left_out = |faults: &Faults| {
            faults.iter().filter(|(key, _)| key.0 == Code::NotLearnable).map(|(_, count)| count).sum::<usize>()
        };
        let remains = fixed.as_ref().is_some_and(|key| match key.0 {
            Code::InConflict => left_out(&after) >= left_out(&self.faults),
            _ => count(&after, key) >= count(&self.faults, key),
        });
        if *family == Family::Class {
            let works = project.outcome().left_out.is_empty() && !remains;
            return if works { Verdict::Costs(new.len()) } else { Verdict::Fails };
        }
        match new.iter().any(|(code, _)| matches!(code, Code::Undecided | Code::Unproved)) {
            true => Verdict::Undecided,
            false if new.is_empty() && !remains => Verdict::Works,
            false => Verdict::Fails,
        }
    }
}

impl Loader for Snapshot {
    fn load(&self, path: &Path) -> Result<Source, LoadError> {
        self.used.get(path).cloned().unwrap_or_else(|| Err(LoadError::new("it was not used before")))
    }
}

fn faults(project: &Project) -> Faults {
    let mut faults = Faults::default();
    for fault in project
        .diagnostics()
        .iter()
        .filter(|diagnostic| diagnostic.code.severity().is_fault() || diagnostic.code == Code::Collapse)
    {
        *faults.entry((fault.code, line_at(project.text(fault.place.file), fault.place.range.start))).or_default() += 1;
    }
    faults
}

fn line_at(text: &ropey::Rope, offset: usize) -> String {
    text.line(text.byte_to_line(offset)).into()
}
