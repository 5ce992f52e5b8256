//! Gathers the files of a problem by following `%use`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ropey::Rope;
use rustc_hash::FxHashMap;

use super::document::{Document, Unparsed};
use super::imported::Import;
use crate::formats::import::Format;
use crate::ide::diagnostic::{Code, Diagnostic};
use crate::ide::location::FileId;
use crate::ide::prose::code;
use crate::syntax::{Directive, Kind, Parser, TextRange, Tree, limits};

/// A text, and the file that it is of.
#[derive(Clone, Debug)]
pub struct Source {
    /// The path as it is shown. `%use` is relative to it.
    pub path: PathBuf,
    /// The same for all paths to one file.
    pub identity: PathBuf,
    pub text: Rope,
    /// Where the text comes from, if it is not the file's own.
    pub import: Option<Arc<Import>>,
}

impl Source {
    /// A text that is in no file.
    pub fn named(name: &str, text: &str) -> Self {
        Self { path: name.into(), identity: name.into(), text: text.into(), import: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError {
    /// Why, in words that can follow "cannot read FILE: ".
    pub reason: String,
    pub is_limit: bool,
}

impl LoadError {
    pub fn new(reason: impl ToString) -> Self {
        Self { reason: reason.to_string(), is_limit: false }
    }
}

/// Where the files that `%use` names come from.
pub trait Loader {
    fn load(&self, path: &Path) -> Result<Source, LoadError>;
}

/// The loader for a text that stands alone.
#[derive(Clone, Copy, Debug)]
pub struct NoFiles;

impl Loader for NoFiles {
    fn load(&self, _: &Path) -> Result<Source, LoadError> {
        Err(LoadError::new("this text is not in a folder"))
    }
}

#[derive(Clone, Debug)]
pub struct File {
    pub path: PathBuf,
    pub identity: PathBuf,
    pub document: Document,
    pub import: Option<Arc<Import>>,
    /// The files that it uses directly.
    pub uses: Vec<FileId>,
}

/// A range within the statement at an index of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    pub file: FileId,
    pub statement: usize,
    pub range: TextRange,
}

/// A directive that parses.
#[derive(Clone, Debug)]
pub struct Written {
    pub file: FileId,
    pub statement: usize,
    pub text: String,
    pub directive: Directive,
    pub tree: Tree,
}

impl Written {
    pub fn site(&self, range: TextRange) -> Site {
        Site { file: self.file, statement: self.statement, range }
    }

    pub fn whole(&self) -> Site {
        self.site(self.tree.range.clone())
    }
}

pub fn directives(file: FileId, document: &Document) -> Vec<Written> {
    let mut parser = Parser::default();
    let marked = document.places().iter().enumerate().filter(|(_, place)| place.is_directive);
    let parsed = marked.filter_map(|(statement, _)| {
        let text = document.statement(statement).into_owned();
        let tree = parser.statement(&text).ok()?;
        let Kind::Directive(directive) = &tree.kind else { return None };
        Some(Written { file, statement, directive: (**directive).clone(), text, tree })
    });
    parsed.collect()
}

/// The files of a problem. A used file comes before the one that uses it.
#[derive(Default)]
pub struct Loaded {
    pub files: Vec<File>,
    pub unparsed: Vec<Unparsed>,
    pub roots: Vec<FileId>,
    /// Every path that a `%use` names, and how loading it ended.
    pub requests: Vec<(PathBuf, Result<PathBuf, LoadError>)>,
    pub problems: Vec<Diagnostic<Site>>,
    /// The identities that each file uses. In a cycle, a file is named before it has an id.
    used: Vec<Vec<PathBuf>>,
    ids: FxHashMap<PathBuf, Option<FileId>>,
    request_of: FxHashMap<PathBuf, usize>,
}

impl Loaded {
    pub fn new(roots: &[Source], loader: &dyn Loader) -> Self {
        let mut loaded = Self::default();
        for root in roots {
            loaded.add(root.clone(), loader, 0);
        }
        for (file, used) in loaded.files.iter_mut().zip(&loaded.used) {
            file.uses = used.iter().filter_map(|identity| loaded.ids[identity]).collect();
        }
        loaded.roots =
            itertools::Itertools::unique(roots.iter().filter_map(|root| loaded.ids[&root.identity])).collect();
        loaded
    }

    fn add(&mut self, Source { path, identity, text, import }: Source, loader: &dyn Loader, depth: usize) {
        if self.ids.contains_key(&identity) {
            return;
        }
        self.ids.insert(identity.clone(), None);
        let (document, unparsed) = Document::new(text);
        let (mut used, mut problems) = (Vec::new(), Vec::new());
        for written in directives(FileId(0), &document) {
            let Directive::Use { path: relative, range } = &written.directive else { continue };
            let wanted = path.parent().unwrap_or(Path::new("")).join(relative);
            match self.follow(wanted, loader, depth) {
                Ok(identity) => used.push(identity),
                Err(error) => problems.push(Diagnostic::new(
                    if error.is_limit { Code::Limit } else { Code::Unreadable },
                    written.site(range.clone()),
                    format!("cannot read {}: {}", code(relative), error.reason),
                )),
            }
        }
        let file = FileId(self.files.len());
        self.problems.extend(problems.iter().map(|problem| problem.moved(|site| Site { file, ..site.clone() })));
        self.ids.insert(identity.clone(), Some(file));
        self.push(File { path, identity, document, import: import.clone(), uses: Vec::new() }, unparsed, used);
        for (original, _) in import.iter().flat_map(|import| &import.originals) {
            let Source { path, identity, text, .. } = original.clone();
            let file = File { path, identity, document: Document::foreign(text), import: None, uses: Vec::new() };
            self.push(file, Unparsed::default(), Vec::new());
        }
    }

    fn push(&mut self, file: File, unparsed: Unparsed, used: Vec<PathBuf>) {
        self.files.push(file);
        self.unparsed.push(unparsed);
        self.used.push(used);
    }

    /// Adds the file at this path, and gives its identity. No path is loaded twice.
    fn follow(&mut self, path: PathBuf, loader: &dyn Loader, depth: usize) -> Result<PathBuf, LoadError> {
        if let Some(&index) = self.request_of.get(&path) {
            return self.requests[index].1.clone();
        }
        if depth >= limits::USE_DEPTH {
            let reason = format!("files use one another deeper than the limit of {}", limits::USE_DEPTH);
            return Err(LoadError { reason, is_limit: true });
        }
        // A treebank's lines would be read as strings without any error.
        if Format::of_path(&path).is_some_and(|format| format != Format::Text) {
            return Err(LoadError::new(
                "it is named like a file of another format, and only .abg text can be used; `abgram import` converts it",
            ));
        }
        let source = loader.load(&path);
        let identity = source.as_ref().map(|source| source.identity.clone()).map_err(Clone::clone);
        self.request_of.insert(path.clone(), self.requests.len());
        self.requests.push((path, identity.clone()));
        self.add(source?, loader, depth + 1);
        identity
    }
}

/// These files and all that they use, the nearest first.
pub fn reachable(files: &[File], from: &[FileId]) -> Vec<FileId> {
    let mut found: indexmap::IndexSet<FileId> = from.iter().copied().collect();
    let mut next = 0;
    while let Some(&file) = found.get_index(next) {
        found.extend(&files[file.0].uses);
        next += 1;
    }
    found.into_iter().collect()
}
