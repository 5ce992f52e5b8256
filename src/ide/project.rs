//! One learning problem: some files, all that they use, and what was learned from them.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ropey::Rope;
use rustc_hash::FxHashMap;

use super::checks::Checks;
use super::collapses::Collapses;
use super::conflicts::Wordings;
use super::diagnostic::{Finding, Spot};
use super::document::Unparsed;
use super::guess::Census;
use super::loading::{self, File, Loaded, Site, Written};
use super::lower::Lowering;
use super::settings::Precedence;
use super::typos::Typos;
use super::{Diagnostic, LoadError, Loader, NoFiles, Overrides, Source, abbreviations};
use crate::grammar::{Grammar, Notation, Phrase};
use crate::learn::{Corpus, Learner, Learning, LeftOut, LineId, Monitor, Outcome, Search, Settings};
use crate::syntax::{Directive, ErrorKind, Parser, SyntaxError, TextRange, limits};

/// A file of a project. Ids hold until the project's text next changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(pub(super) usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: FileId,
    pub range: TextRange,
}

/// Edits leave ids, words and types behind. With this many more than are in use, all is read afresh.
const SPARE_IDS: usize = 20_000;

/// Files that are learned from together.
///
/// Edit it with [`Project::set_text`], call [`Project::relearn`], and then ask it questions.
#[derive(Debug)]
pub struct Project {
    pub(super) files: Vec<File>,
    roots: Vec<FileId>,
    pub(super) requests: Vec<(PathBuf, Result<PathBuf, LoadError>)>,
    overrides: Overrides,
    settings: Settings,
    /// The directives that decide what other lines mean.
    pub(super) scoping: Vec<String>,
    pub(super) lowering: Lowering,
    pub(super) corpus: Corpus,
    pub(super) errors: FxHashMap<LineId, SyntaxError>,
    /// The statements that are read, but with a word where a sign seems to be meant.
    pub(super) lookalikes: FxHashMap<LineId, SyntaxError>,
    /// What is wrong with the scoping directives, and with `%learn` and `%budget`.
    pub(super) problems: [Vec<Finding>; 2],
    learner: Learner,
    is_searching: bool,
    is_learned: bool,
    pub(super) outcome: Outcome,
    pub(super) checks: Checks,
    pub(super) wordings: Wordings,
    pub(super) collapses: Collapses,
    pub(super) typos: Typos,
    pub(super) census: OnceLock<Census>,
}

impl Project {
    /// Reads and learns from a text that uses no other.
    pub fn from_text(text: &str) -> Self {
        let mut project = Self::read(&[Source::named("text", text)], &NoFiles, Overrides::default());
        project.relearn();
        project
    }

    /// Reads the files, and learns nothing yet.
    pub fn read(roots: &[Source], loader: &dyn Loader, overrides: Overrides) -> Self {
        let Loaded { files, unparsed, roots, requests, mut problems, .. } = Loaded::new(roots, loader);
        let directives = directives_of(&files);
        let mut corpus = Corpus::default();
        let lowering = abbreviations::resolve(
            &mut Precedence { files: &files, problems: &mut problems },
            &roots,
            &directives,
            &mut corpus,
        );
        let mut project = Self {
            files,
            roots,
            requests,
            overrides,
            settings: Settings::default(),
            scoping: scoping(&directives),
            lowering,
            outcome: Outcome::empty(&corpus),
            corpus,
            errors: FxHashMap::default(),
            lookalikes: FxHashMap::default(),
            problems: Default::default(),
            learner: Learner::default(),
            is_searching: false,
            is_learned: false,
            checks: Checks::default(),
            wordings: Wordings::default(),
            collapses: Collapses::default(),
            typos: Typos::default(),
            census: OnceLock::new(),
        };
        for (file, unparsed) in unparsed.into_iter().enumerate() {
            project.splice(FileId(file), 0..0, &unparsed);
        }
        project.problems[0] = project.pin(&problems);
        project.read_settings(&directives);
        project
    }

    /// Gives a file a new text, and parses the statements that differ.
    pub fn set_text(&mut self, file: FileId, text: Rope, loader: &dyn Loader) {
        let replacement = self.files[file.0].document.replace(text);
        let directives = replacement.touches_directives.then(|| directives_of(&self.files));
        let has_problem = |&id: &LineId| {
            self.problems[0].iter().any(|problem| {
                problem.place.line == id || problem.related.iter().any(|related| related.place.line == id)
            })
        };
        let first = self.first_position(file);
        let must_reread = directives.as_ref().is_some_and(|directives| {
            scoping(directives) != self.scoping
                || self.corpus.sequence()[first..][replacement.removed.clone()].iter().any(has_problem)
        });
        if must_reread || self.corpus.ids_used() > 2 * self.corpus.sequence().len() + SPARE_IDS {
            return self.reread(loader);
        }
        self.splice(file, replacement.removed, &replacement.added);
        directives.inspect(|directives| self.read_settings(directives));
    }

    /// Loads the used files again, and says whether any has changed.
    pub fn refresh(&mut self, loader: &dyn Loader) -> bool {
        let mut changed = false;
        for (path, before) in self.requests.clone() {
            let source = loader.load(&path);
            if source.as_ref().map(|source| &source.identity) != before.as_ref() {
                self.reread(loader);
                return true;
            }
            if let Ok(source) = source
                && let Some(file) = self.file(&source.identity).filter(|file| !self.roots.contains(file))
                && !self.text(file).is_instance(&source.text)
                && *self.text(file) != source.text
            {
                self.set_text(file, source.text, loader);
                changed = true;
            }
        }
        changed
    }

    fn reread(&mut self, loader: &dyn Loader) {
        let source = |file: &File| Source {
            path: file.path.clone(),
            identity: file.identity.clone(),
            text: file.document.text().clone(),
        };
        let roots: Vec<Source> = self.roots.iter().map(|root| source(&self.files[root.0])).collect();
        *self = Self::read(&roots, loader, self.overrides);
    }

    fn splice(&mut self, file: FileId, removed: std::ops::Range<usize>, added: &Unparsed) {
        self.is_learned &= removed.is_empty() && added.ranges.is_empty();
        let first = self.first_position(file) + removed.start;
        for id in &self.corpus.sequence()[first..first + removed.len()] {
            self.errors.remove(id);
            self.lookalikes.remove(id);
        }
        self.typos.forget();
        let (lines, errors) = self.lowering.lines(&mut self.corpus, file, added);
        self.corpus.splice(first..first + removed.len(), lines);
        for (index, error) in errors {
            let found = match error.kind {
                ErrorKind::Syntax | ErrorKind::Limit => &mut self.errors,
                ErrorKind::Lookalike | ErrorKind::DoubtfulLookalike => &mut self.lookalikes,
            };
            found.insert(self.corpus.sequence()[first + index], error);
        }
    }

    fn read_settings(&mut self, directives: &[Written]) {
        let mut problems = Vec::new();
        self.settings = Precedence { files: &self.files, problems: &mut problems }.settings(
            &self.roots,
            directives,
            self.overrides,
        );
        self.problems[1] = self.pin(&problems);
    }

    fn pin(&self, problems: &[Diagnostic<Site>]) -> Vec<Finding> {
        problems
            .iter()
            .map(|problem| {
                problem.moved(|site| Spot { line: self.line(site.file, site.statement), range: site.range.clone() })
            })
            .collect()
    }

    /// Brings the grammar and the diagnostics up to date with the text.
    pub fn relearn(&mut self) {
        if let Some(search) = self.begin_learning() {
            self.finish_learning(search.run(&Monitor::default()));
        }
    }

    /// The same, except that a search is handed back to be run. Until its outcome is given to
    /// [`Project::finish_learning`], the project answers from its last result. An edit makes the search void.
    pub fn begin_learning(&mut self) -> Option<Search> {
        let changes = self.corpus.take_changes();
        match self.learner.relearn(&self.corpus, &changes, self.settings) {
            Learning::Done(outcome) => {
                self.finish_learning(outcome);
                None
            }
            Learning::Needs(search) => {
                self.outcome.left_out.retain(|left_out| self.corpus.contains(left_out.line));
                (self.is_searching, self.is_learned) = (true, false);
                Some(*search)
            }
        }
    }

    /// After learning, does what the next edit would otherwise wait for.
    pub fn prepare_for_edits(&mut self) {
        self.learner.prepare_for_edits(&self.corpus);
    }

    /// Whether the grammar is still that of an earlier text.
    pub fn is_searching(&self) -> bool {
        self.is_searching
    }

    /// Whether the grammar is that of the text as it now is.
    pub fn is_learned(&self) -> bool {
        self.is_learned
    }

    pub fn finish_learning(&mut self, outcome: Outcome) {
        (self.outcome, self.is_searching, self.is_learned) = (outcome, false, true);
        self.census.take();
        self.typos.forget();
        let (mut checks, mut wordings) = (std::mem::take(&mut self.checks), std::mem::take(&mut self.wordings));
        checks.update(self);
        wordings.update(self);
        (self.checks, self.wordings) = (checks, wordings);
        self.update_collapses();
    }

    /// Reads a phrase in the terms of the first file, as a `?` line of it would be read.
    pub fn read_phrase(&mut self, text: &str) -> Result<Phrase, SyntaxError> {
        // Most phrases are plain words, and reading thousands of them should cost less than parsing them.
        let is_plain = text.len() <= limits::STRING_WORDS && text.chars().all(|c| c == ' ' || c.is_alphanumeric());
        if is_plain && !text.trim().is_empty() {
            return Ok(Phrase::string(text.split_ascii_whitespace().map(|word| self.corpus.word(word, None))));
        }
        let tree = Parser::default().phrase(text)?;
        let line = self.lowering.line(&mut self.corpus, self.lowering.main, text, &tree)?;
        Ok(line.phrase().expect("a phrase is lowered to one").clone())
    }

    pub fn corpus(&self) -> &Corpus {
        &self.corpus
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    pub fn grammar(&self) -> &Arc<Grammar> {
        &self.outcome.grammar
    }

    pub fn left_out(&self, id: LineId) -> Option<&LeftOut> {
        self.outcome.left_out_at(&self.corpus, id)
    }

    /// The first of the files that were given.
    pub fn main_file(&self) -> FileId {
        self.lowering.main
    }

    pub fn files(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len()).map(FileId)
    }

    pub fn file(&self, identity: &Path) -> Option<FileId> {
        self.files.iter().position(|file| file.identity == identity).map(FileId)
    }

    pub fn path(&self, file: FileId) -> &Path {
        &self.files[file.0].path
    }

    pub fn identity(&self, file: FileId) -> &Path {
        &self.files[file.0].identity
    }

    pub fn text(&self, file: FileId) -> &Rope {
        self.files[file.0].document.text()
    }

    pub fn notation(&self, file: FileId) -> Notation {
        self.lowering.scopes[file.0].notation
    }

    fn first_position(&self, file: FileId) -> usize {
        self.files[..file.0].iter().map(|file| file.document.places().len()).sum()
    }

    /// The id of the statement at this index of a file.
    pub(super) fn line(&self, file: FileId, statement: usize) -> LineId {
        self.corpus.sequence()[self.first_position(file) + statement]
    }

    /// The file of a statement, and its index there.
    pub(super) fn home(&self, id: LineId) -> (FileId, usize) {
        let (mut file, mut index) = (0, self.corpus.position(id));
        while index >= self.files[file].document.places().len() {
            index -= self.files[file].document.places().len();
            file += 1;
        }
        (FileId(file), index)
    }

    /// The file of a statement, and the number of its first line, from 1.
    pub fn line_number(&self, id: LineId) -> (FileId, usize) {
        let (file, statement) = self.home(id);
        (file, self.files[file.0].document.places()[statement].lines().start + 1)
    }

    pub(super) fn locate(&self, spot: &Spot) -> Location {
        let (file, statement) = self.home(spot.line);
        let start = self.files[file.0].document.start(statement);
        Location { file, range: start + spot.range.start..start + spot.range.end }
    }
}

fn directives_of(files: &[File]) -> Vec<Written> {
    files.iter().enumerate().flat_map(|(id, file)| loading::directives(FileId(id), &file.document)).collect()
}

fn scoping(directives: &[Written]) -> Vec<String> {
    let scoping =
        directives.iter().filter(|written| !matches!(written.directive, Directive::Learn(_) | Directive::Budget(_)));
    scoping.map(|written| written.text.clone()).collect()
}
