//! The text of one learning problem: some files and all that they use, lowered to a corpus.

mod abbreviations;
mod additions;
pub mod document;
pub mod feature_lists;
pub mod imported;
pub mod loading;
pub mod lower;
mod meanings;
pub mod reader;
pub mod settings;
pub mod statement;

use std::path::{Path, PathBuf};

use ropey::Rope;
use rustc_hash::FxHashMap;

use self::abbreviations::resolve;
use self::document::Unparsed;
use self::loading::{File, LoadError, Loaded, Loader, Site, Source, Written, directives, reachable};
use self::lower::{Lowered, Lowering};
use self::meanings::Meanings;
use self::settings::{Overrides, Precedence};
use super::diagnostic::{Diagnostic, Finding};
use super::location::{FileId, Location, Spot};
use crate::corpus::{Corpus, LineId};
use crate::grammar::Notation;
use crate::learn::Settings;
use crate::syntax::{Directive, ErrorKind, SyntaxError};

/// Edits leave ids, words and types behind. With this many more than are in use, all is read afresh.
const SPARE_IDS: usize = 20_000;

/// An edit cannot be followed, and the files must be read afresh.
pub struct Reread;

/// Files that are learned from together.
#[derive(Clone, Debug)]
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
    /// The statements that are read, but not as they seem to be meant.
    pub(super) doubts: FxHashMap<LineId, SyntaxError>,
    meanings: FxHashMap<LineId, Meanings>,
    /// What is wrong with the scoping directives, and with `%learn` and `%budget`.
    pub(super) problems: [Vec<Finding>; 2],
}

impl Project {
    pub fn read(roots: &[Source], loader: &dyn Loader, overrides: Overrides) -> Self {
        let Loaded { files, unparsed, roots, requests, mut problems, .. } = Loaded::new(roots, loader);
        let directives = directives_of(&files);
        let mut corpus = Corpus::default();
        let lowering =
            resolve(&mut Precedence { files: &files, problems: &mut problems }, &roots, &directives, &mut corpus);
        let mut project = Self {
            files,
            roots,
            requests,
            overrides,
            settings: Settings::default(),
            scoping: scoping(&directives),
            lowering,
            corpus,
            errors: FxHashMap::default(),
            doubts: FxHashMap::default(),
            meanings: FxHashMap::default(),
            problems: Default::default(),
        };
        for (file, unparsed) in unparsed.into_iter().enumerate() {
            project.splice(FileId(file), 0..0, &unparsed);
        }
        project.problems[0] = project.pin(&problems);
        project.read_settings(&directives);
        project
    }

    /// Gives a file a new text, and parses the statements that differ.
    pub fn set_text(&mut self, file: FileId, text: Rope) -> Result<(), Reread> {
        let first = self.first_position(file);
        let is_sound = |statement: usize| {
            let id = &self.corpus.sequence()[first + statement];
            !self.errors.contains_key(id) && !self.doubts.contains_key(id)
        };
        let replacement = self.files[file.0].document.replace(text, is_sound);
        let directives = replacement.touches_directives.then(|| directives_of(&self.files));
        let has_problem = |&id: &LineId| {
            self.problems[0].iter().any(|problem| {
                problem.place.line == id || problem.related.iter().any(|related| related.place.line == id)
            })
        };
        let must_reread = directives.as_ref().is_some_and(|directives| {
            scoping(directives) != self.scoping
                || self.corpus.sequence()[first..][replacement.removed.clone()].iter().any(has_problem)
        });
        if must_reread || self.corpus.ids_used() > 2 * self.corpus.sequence().len() + SPARE_IDS {
            return Err(Reread);
        }
        self.splice(file, replacement.removed, &replacement.added);
        if let Some(directives) = directives {
            self.read_settings(&directives);
        }
        Ok(())
    }

    /// The first used file whose text is no longer what the loader gives, with that text.
    pub fn changed_file(&self, loader: &dyn Loader) -> Result<Option<(FileId, Rope)>, Reread> {
        for (path, before) in &self.requests {
            let source = loader.load(path);
            if source.as_ref().map(|source| &source.identity) != before.as_ref() {
                return Err(Reread);
            }
            if let Ok(source) = source
                && let Some(file) = self.file(&source.identity).filter(|file| !self.roots.contains(file))
                && !self.text(file).is_instance(&source.text)
                && *self.text(file) != source.text
            {
                return Ok(Some((file, source.text)));
            }
        }
        Ok(None)
    }

    /// The same roots with their present texts, and whatever they now use.
    pub fn reread(&self, loader: &dyn Loader) -> Self {
        let source = |file: &File| Source {
            path: file.path.clone(),
            identity: file.identity.clone(),
            text: file.document.text().clone(),
            import: file.import.clone(),
        };
        let roots: Vec<Source> = self.roots.iter().map(|root| source(&self.files[root.0])).collect();
        Self::read(&roots, loader, self.overrides)
    }

    fn splice(&mut self, file: FileId, removed: std::ops::Range<usize>, added: &Unparsed) {
        let first = self.first_position(file) + removed.start;
        for id in &self.corpus.sequence()[first..first + removed.len()] {
            self.errors.remove(id);
            self.doubts.remove(id);
            self.meanings.remove(id);
        }
        let Lowered { lines, errors, meanings } = self.lowering.lines(&mut self.corpus, file, added);
        self.corpus.splice(first..first + removed.len(), lines);
        self.meanings.extend(meanings.into_iter().map(|(index, own)| (self.corpus.sequence()[first + index], own)));
        for (index, error) in errors {
            let found = match error.kind {
                ErrorKind::Syntax | ErrorKind::Limit => &mut self.errors,
                _ => &mut self.doubts,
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

    pub fn corpus(&self) -> &Corpus {
        &self.corpus
    }

    pub fn settings(&self) -> Settings {
        self.settings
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
    pub fn line(&self, file: FileId, statement: usize) -> LineId {
        self.corpus.sequence()[self.first_position(file) + statement]
    }

    /// The file of a statement, and its index there.
    pub fn home(&self, id: LineId) -> (FileId, usize) {
        let (mut file, mut index) = (0, self.corpus.position(id));
        while index >= self.files[file].document.places().len() {
            index -= self.files[file].document.places().len();
            file += 1;
        }
        (FileId(file), index)
    }

    /// The file in which the user sees a statement, and the number of its first line there, from 1.
    pub fn line_number(&self, id: LineId) -> (FileId, usize) {
        let Location { file, range } = self.in_original(&self.locate(&Spot { line: id, range: 0..0 }));
        (file, self.text(file).byte_to_line(range.start) + 1)
    }

    pub fn locate(&self, spot: &Spot) -> Location {
        let (file, statement) = self.home(spot.line);
        let start = self.files[file.0].document.start(statement);
        Location { file, range: start + spot.range.start..start + spot.range.end }
    }

    pub fn directives(&self) -> impl Iterator<Item = Written> {
        self.files().flat_map(|file| directives(file, &self.files[file.0].document))
    }

    /// Whether some `%use` names a file, be it there or not.
    pub fn uses_files(&self) -> bool {
        !self.requests.is_empty()
    }

    /// The file and all that it uses, the nearest first.
    pub fn with_used_files(&self, file: FileId) -> Vec<FileId> {
        reachable(&self.files, &[file])
    }
}

fn directives_of(files: &[File]) -> Vec<Written> {
    files.iter().enumerate().flat_map(|(id, file)| directives(FileId(id), &file.document)).collect()
}

fn scoping(directives: &[Written]) -> Vec<String> {
    let scoping =
        directives.iter().filter(|written| !matches!(written.directive, Directive::Learn(_) | Directive::Budget(_)));
    scoping.map(|written| written.text.clone()).collect()
}
