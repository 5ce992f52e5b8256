//! Trying edits: a project's texts are changed and read afresh, and the faults are compared with those before.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::budget::Monitor;
use crate::corpus::LineId;
use crate::ide::diagnostic::{Code, Diagnostic, Severity};
use crate::ide::diagnostics::report::diagnostics;
use crate::ide::host::Host;
use crate::ide::location::{FileId, Spot};
use crate::ide::project::loading::{LoadError, Loader, Source};
use crate::ide::project::settings::Overrides;
use crate::ide::prose::{Prose, code};
use crate::ide::snapshot::Snapshot;
use crate::syntax::{Edit, TextRange};

/// The steps that a trial's search may take.
const BUDGET: u64 = 3_000_000;

/// The edits to each file, by its identity. They are in order and disjoint.
pub type Revision<'a> = FxHashMap<&'a Path, &'a [Edit]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Finds the errors, the lookalikes, and the directives that disagree.
    Reading,
    Learning,
}

/// An error, a warning or a collapse.
#[derive(Clone, Debug)]
pub struct Fault {
    pub code: Code,
    pub identity: PathBuf,
    /// Its whole statement.
    pub range: TextRange,
    place: String,
    message: Prose,
}

/// The texts of a project. It owns them, so that it can be tried on another thread.
#[derive(Clone, Debug)]
pub struct Baseline {
    main: Source,
    used: FxHashMap<PathBuf, Result<Source, LoadError>>,
    budget: u64,
    pub statements: usize,
    /// The faults that reading finds.
    read: Vec<Fault>,
    /// All the faults, once they are needed.
    learned: OnceLock<Vec<Fault>>,
}

/// A changed project, and how its faults compare.
pub struct Trial<'a> {
    pub snapshot: Snapshot,
    pub new: Vec<Fault>,
    pub gone: Vec<&'a Fault>,
    /// Whether the learning, if any, ended within its budget, both before and after.
    is_decided: bool,
}

impl Baseline {
    pub fn new(snapshot: &Snapshot) -> Self {
        let source = |file: FileId, path: &Path| Source {
            path: path.into(),
            identity: snapshot.identity(file).into(),
            text: snapshot.text(file).clone(),
            import: None,
        };
        let used = snapshot.requests.iter().map(|(path, identity)| {
            let file = identity.clone().map(|identity| snapshot.file(&identity).unwrap_or_default());
            (path.clone(), file.map(|file| source(file, path)))
        });
        Self {
            main: source(snapshot.main_file(), snapshot.path(snapshot.main_file())),
            used: used.collect(),
            budget: snapshot.settings().budget.min(BUDGET),
            statements: snapshot.corpus().sequence().len(),
            read: faults(snapshot, Depth::Reading),
            learned: OnceLock::new(),
        }
    }

    /// Compares with the faults that the project shows, and not with those found within a trial's budget.
    pub fn with_faults_of(self, snapshot: &Snapshot) -> Self {
        Self { learned: faults(snapshot, Depth::Learning).into(), ..self }
    }

    pub fn identity(&self) -> &Path {
        &self.main.identity
    }

    pub fn try_out(&self, revision: &Revision, depth: Depth, monitor: &Monitor) -> Trial<'_> {
        self.judge(self.read_revised(revision), revision, depth, monitor)
    }

    pub fn read_revised(&self, revision: &Revision) -> Host {
        let revised = Revised { baseline: self, revision };
        Host::read(&[revised.source(&self.main)], &revised, Overrides { class: None, budget: Some(self.budget) })
    }

    /// Compares a project from [`Baseline::read_revised`] with this one.
    pub fn judge(&self, mut host: Host, revision: &Revision, depth: Depth, monitor: &Monitor) -> Trial<'_> {
        let before = match depth {
            Depth::Reading => &self.read,
            Depth::Learning => {
                learn(&mut host, monitor);
                self.learned.get_or_init(|| {
                    let mut unchanged = self.read_revised(&Revision::default());
                    learn(&mut unchanged, monitor);
                    faults(unchanged.snapshot(), depth)
                })
            }
        };
        let snapshot = host.into_snapshot();
        let after = faults(&snapshot, depth);
        let is_decided = !before.iter().chain(&after).any(Fault::is_undecided);
        let origins: FxHashMap<&Path, Origins> =
            revision.iter().map(|(&identity, edits)| (identity, Origins::new(edits))).collect();
        let (mut stays, mut new) = (vec![false; before.len()], Vec::new());
        for fault in after {
            let start = origins.get(&*fault.identity).map_or(fault.range.start, |it| it.of(fault.range.start));
            let first = before.partition_point(|old| (&old.identity, old.range.end) < (&fault.identity, start));
            let mut here = (first..before.len())
                .take_while(|&old| before[old].identity == fault.identity && before[old].range.start <= start);
            match here.find(|&old| !stays[old] && before[old].is_like(&fault)) {
                Some(old) => stays[old] = true,
                None => new.push(fault),
            }
        }
        let gone = before.iter().zip(stays).filter(|(_, stays)| !stays).map(|(fault, _)| fault).collect();
        Trial { snapshot, new, gone, is_decided }
    }
}

fn learn(host: &mut Host, monitor: &Monitor) {
    if let Some(search) = host.begin_learning() {
        host.finish_learning(search.run(monitor));
    }
}

impl Trial<'_> {
    /// The new errors and warnings, without those that a search which was cut short may be the cause of.
    pub fn harm(&self) -> impl Iterator<Item = &Fault> {
        let is_certain = |fault: &&Fault| self.is_decided || fault.is_error() || fault.code == Code::Disagreement;
        self.new.iter().filter(|fault| fault.code.severity().is_fault()).filter(is_certain)
    }
}

impl Fault {
    pub fn is_error(&self) -> bool {
        self.code.severity() == Severity::Error
    }

    pub fn is_undecided(&self) -> bool {
        matches!(self.code, Code::Undecided | Code::Unproved)
    }

    /// A statement shows only its first error, so another in its place is not new.
    fn is_like(&self, other: &Self) -> bool {
        self.code == other.code || (self.is_error() && other.is_error())
    }

    /// "error on line 3 of `a.abg`: …".
    pub fn describe(&self) -> Prose {
        format!("{} {}: {}", self.code.severity().name(), self.place, self.message.marked()).into()
    }
}

struct Revised<'a> {
    baseline: &'a Baseline,
    revision: &'a Revision<'a>,
}

impl Revised<'_> {
    fn source(&self, source: &Source) -> Source {
        let Some(edits) = self.revision.get(&*source.identity) else { return source.clone() };
        Source { text: Edit::apply_all(edits, &String::from(&source.text)).into(), ..source.clone() }
    }
}

impl Loader for Revised<'_> {
    fn load(&self, path: &Path) -> Result<Source, LoadError> {
        let source = self.baseline.used.get(path).ok_or_else(|| LoadError::new("it was not used before"))?;
        source.as_ref().map(|source| self.source(source)).map_err(Clone::clone)
    }
}

/// For each edit, the range of its new text and the range that this replaced.
struct Origins(Vec<(TextRange, TextRange)>);

impl Origins {
    fn new(edits: &[Edit]) -> Self {
        let mut ranges: Vec<(TextRange, TextRange)> = Vec::new();
        for Edit { range, text } in edits {
            let start = ranges.last().map_or(range.start, |(new, old)| new.end + range.start - old.end);
            ranges.push((start..start + text.len(), range.clone()));
        }
        Self(ranges)
    }

    /// Where an offset of the edited text was before.
    fn of(&self, offset: usize) -> usize {
        match self.0[..self.0.partition_point(|(new, _)| new.start <= offset)].last() {
            Some((new, old)) if offset < new.end => old.start,
            Some((new, old)) => old.end + offset - new.end,
            None => offset,
        }
    }
}

/// "error on line 3 of `a.abg`: …", if some text could not be read, and so teaches nothing.
pub fn first_error(snapshot: &Snapshot) -> Option<Prose> {
    faults(snapshot, Depth::Reading).iter().find(|fault| fault.is_error()).map(Fault::describe)
}

/// By identity and position.
fn faults(snapshot: &Snapshot, depth: Depth) -> Vec<Fault> {
    let diagnostics = match depth {
        Depth::Learning => diagnostics(snapshot),
        Depth::Reading => {
            let findings = snapshot
                .errors
                .iter()
                .chain(&snapshot.doubts)
                .map(|(&line, error)| Diagnostic::from_syntax(error, Spot { line, range: error.range.clone() }));
            let findings = findings.chain(snapshot.problems.iter().flatten().cloned());
            findings.map(|finding| finding.moved(|spot| snapshot.locate(spot))).collect()
        }
    };
    let mut faults = Vec::new();
    for Diagnostic { code, place, message, .. } in diagnostics {
        let start = place.range.start;
        if (code.severity().is_fault() || code == Code::Collapse)
            && let Some(id) = snapshot.lines_in(place.file, start..start).next()
        {
            let (start, text) = snapshot.source(id);
            let (identity, range) = (snapshot.identity(place.file).into(), start..start + text.len());
            faults.push(Fault { code, identity, range, place: on_line(snapshot, id), message });
        }
    }
    faults.sort_by(|a, b| (&a.identity, a.range.start).cmp(&(&b.identity, b.range.start)));
    faults
}

/// "on line 3 of `a.abg`".
pub fn on_line(snapshot: &Snapshot, id: LineId) -> String {
    let (file, line) = snapshot.line_number(id);
    format!("on line {line} of {}", file_name(snapshot, file))
}

pub fn file_name(snapshot: &Snapshot, file: FileId) -> String {
    code(snapshot.path(file).file_name().unwrap_or_default().display())
}
