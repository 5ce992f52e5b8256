//! Texts that are read as one problem.

use std::cell::RefCell;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::{Class, Error, ImportFormat, Input, Monitor, Note, Options, import};
use crate::budget::Budget;
use crate::grammar::Notation;
use crate::ide::{self, Host, LoadError, Loader, Snapshot, Source};

/// Texts that are learned from together, with all that they `%use`.
#[derive(Debug)]
pub struct Corpus {
    pub(super) host: Host,
    paths: Vec<PathBuf>,
    /// As `.abg` text, if the corpus was imported from derivations.
    pub(super) gold_lexicon: Option<String>,
}

impl Corpus {
    /// Reads `.abg` texts, and learns nothing yet. The options take the place of their directives.
    pub fn read(inputs: &[Input], options: Options) -> Result<Self, Error> {
        let mut sources = Vec::new();
        for (position, input) in inputs.iter().enumerate() {
            // A treebank's lines would be read as strings without any error.
            if import::named_format(input).is_some_and(|format| format != ImportFormat::Text) {
                let name = input.name().display();
                return Err(Error::Invalid(format!(
                    "{name} is named like a file of another format; `abgram import` converts it"
                )));
            }
            sources.push(input.source(&input.read()?, position));
        }
        Self::of_sources(&sources, inputs, options)
    }

    pub(super) fn of_sources(sources: &[Source], inputs: &[Input], options: Options) -> Result<Self, Error> {
        if sources.is_empty() {
            return Err(Error::Invalid("there is no input to read".into()));
        }
        if options.class == Some(Class::Valued(0)) {
            return Err(Error::Invalid("a class must allow a word at least one type".into()));
        }
        let loader = Recording {
            loader: Input::loader(inputs),
            paths: RefCell::new(inputs.iter().filter_map(Input::path).collect()),
        };
        let host = Host::read(sources, &loader, options);
        Ok(Self { host, paths: loader.paths.into_inner(), gold_lexicon: None })
    }

    /// The name of the first input.
    pub fn name(&self) -> &Path {
        self.snapshot().path(self.snapshot().main_file())
    }

    /// The files that were given, with `-` for standard input, and each that a `%use` names, be it there or not.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    pub fn class(&self) -> Class {
        self.snapshot().settings().class
    }

    /// The steps that a long call may take. Its [`Monitor`] counts up to this.
    pub fn budget(&self) -> u64 {
        self.snapshot().settings().budget
    }

    pub(super) fn snapshot(&self) -> &Snapshot {
        self.host.snapshot()
    }

    pub(super) fn notation(&self) -> Notation {
        self.snapshot().notation(self.snapshot().main_file())
    }

    pub(super) fn fresh_budget(&self, monitor: &Monitor) -> Budget {
        Budget::monitored(self.budget(), monitor.clone())
    }

    /// Warns that the budget ran out or was cancelled, with this consequence.
    pub(super) fn cut_short(&self, monitor: &Monitor, consequence: impl Display) -> Note {
        if monitor.is_cancelled() {
            return Note::warning(format!("warning[undecided]: the work was cancelled, so {consequence}"));
        }
        let steps = self.budget();
        Note::warning(format!(
            "warning[undecided]: the budget of {steps} steps was not enough, so {consequence}; `--budget` sets a larger one"
        ))
    }
}

/// Gives `work` an even share of what is left to it and to the `later` tasks after it.
pub(super) fn share<T>(budget: &mut Budget, later: u64, work: impl FnOnce(&mut Budget) -> T) -> T {
    budget.within(budget.left() / (later + 1), work)
}

/// Lists the paths that a loader is asked for.
struct Recording<'a> {
    loader: &'a dyn Loader,
    paths: RefCell<Vec<PathBuf>>,
}

impl Loader for Recording<'_> {
    fn load(&self, path: &Path) -> Result<Source, LoadError> {
        self.paths.borrow_mut().push(path.into());
        self.loader.load(path)
    }
}

/// Reads what `%learn` takes, such as `rigid` or `2-valued`.
impl FromStr for Class {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        ide::read_class(name).map_err(|error| Error::Invalid(error.message))
    }
}
