//! Texts that are read as one problem.

use std::cell::RefCell;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::import::Imported;
use super::{Class, Conversion, Error, ImportFormat, Input, Monitor, Note, Options};
use crate::budget::Budget;
use crate::grammar::Notation;
use crate::ide::{self, Host, LoadError, Loader, Snapshot, Source};

/// Texts that are learned from together, with all that they `%use`.
#[derive(Debug)]
pub struct Corpus {
    pub(super) host: Host,
    paths: Vec<PathBuf>,
    import_notes: Vec<Note>,
    /// How the inputs were read, if all are derivations.
    pub(super) derivations: Option<Conversion>,
}

impl Corpus {
    /// Reads `.abg` texts and any input that is named like a file of another format, and learns nothing yet. The
    /// options take the place of their directives.
    pub fn read(inputs: &[Input], options: Options) -> Result<Self, Error> {
        Self::import(inputs, &Conversion::default(), options)
    }

    /// The same, with a say in how the inputs that are not `.abg` text are imported.
    pub fn import(inputs: &[Input], conversion: &Conversion, options: Options) -> Result<Self, Error> {
        let Some(first) = inputs.first() else { return Err(Error::Invalid("there is no input to read".into())) };
        if options.class == Some(Class::Valued(0)) {
            return Err(Error::Invalid("a class must allow a word at least one type".into()));
        }
        let (foreign, own): (Vec<_>, Vec<_>) = inputs.iter().enumerate().partition(|it| conversion.applies_to(it.1));
        let mut sources = Vec::new();
        for &(position, input) in &own {
            sources.push(input.source(&input.read()?, position));
        }
        let mut import_notes = Vec::new();
        if let Some(&(position, _)) = foreign.first() {
            let Imported { source, notes } = Imported::new(&foreign, conversion)?;
            sources.insert(position, source);
            import_notes = notes;
        } else if *conversion != Conversion::default() {
            let advice =
                if first.is_named_abg() { "" } else { "; name its format with `--from` if it is no .abg file" };
            let name = first.name().display();
            return Err(Error::Invalid(format!("the import options do not apply to {name}{advice}")));
        }
        let loader = Recording {
            loader: Input::loader(inputs),
            paths: RefCell::new(inputs.iter().filter_map(Input::path).collect()),
        };
        let host = Host::read(&sources, &loader, options);
        let is_derived = own.is_empty() && inputs.iter().all(|it| conversion.format(it) == Some(ImportFormat::Auto));
        let derivations = is_derived.then(|| conversion.clone());
        Ok(Self { host, paths: loader.paths.into_inner(), import_notes, derivations })
    }

    #[cfg(feature = "playground")]
    pub(super) fn of_host(host: Host) -> Self {
        Self { host, paths: Vec::new(), import_notes: Vec::new(), derivations: None }
    }

    /// How much an import has lost, in a line for each input, and what its selection has asked for in vain.
    pub fn import_notes(&self) -> &[Note] {
        &self.import_notes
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
