//! The files and options that most commands share.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::Args;

use super::progress;
use crate::disk::{self, Disk};
use crate::formats::import::Format;
use crate::ide::{self, Host, LoadError, Loader, Overrides, Snapshot, Source};
use crate::learn::Class;

#[derive(Args, Clone, Copy, Debug, Default)]
pub struct Learning {
    /// The class to learn, in place of `%learn`: rigid, N-valued, least-valued, optimal, minimal, minimal-lex or general
    #[arg(long, value_name = "CLASS", value_parser = |text: &str| ide::read_class(text).map_err(|error| error.message))]
    pub class: Option<Class>,
    /// The steps that a search may take, in place of `%budget`
    #[arg(long, value_name = "STEPS", value_parser = |text: &str| ide::read_budget(text).map_err(|error| error.message))]
    pub budget: Option<u64>,
}

/// A project that is left for the end of the process to free, which is quicker.
pub struct Loaded {
    host: ManuallyDrop<Host>,
    /// The paths that were given, and each that a `%use` names, whether it could be read or not.
    pub inputs: Vec<PathBuf>,
}

impl Loaded {
    pub fn into_host(self) -> Host {
        ManuallyDrop::into_inner(self.host)
    }
}

impl Deref for Loaded {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        self.host.snapshot()
    }
}

/// Loads from the disk, and lists the paths that it was asked for.
struct Listing(RefCell<Vec<PathBuf>>);

impl Loader for Listing {
    fn load(&self, path: &Path) -> Result<Source, LoadError> {
        self.0.borrow_mut().push(path.into());
        Disk.load(path)
    }
}

impl Learning {
    /// Reads the files as one problem, and learns nothing yet.
    pub fn read(self, paths: &[PathBuf]) -> Result<Loaded> {
        let sources = paths.iter().map(|path| source(path)).collect::<Result<Vec<Source>>>()?;
        Ok(self.read_sources(paths, &sources))
    }

    /// The same for texts that have come from these paths.
    pub fn read_sources(self, paths: &[PathBuf], sources: &[Source]) -> Loaded {
        let loader = Listing(RefCell::new(paths.to_vec()));
        let host = Host::read(sources, &loader, Overrides { class: self.class, budget: self.budget });
        Loaded { host: ManuallyDrop::new(host), inputs: loader.0.into_inner() }
    }

    pub fn learn(self, paths: &[PathBuf]) -> Result<Loaded> {
        let mut project = self.read(paths)?;
        if let Some(search) = project.host.begin_learning() {
            project.host.finish_learning(progress::watch("searching", search.budget(), |monitor| search.run(monitor)));
        }
        Ok(project)
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The path as messages show it.
pub fn shown(path: &Path) -> &Path {
    if is_stdin(path) { Path::new("<stdin>") } else { path }
}

pub fn text(path: &Path) -> Result<String> {
    let text = if is_stdin(path) { disk::read(std::io::stdin()) } else { disk::read_file(path) };
    text.map_err(|error| {
        anyhow!(
            "cannot read {}: {}{}",
            shown(path).display(),
            error.reason,
            if error.is_limit { " [limit]" } else { "" }
        )
    })
}

fn source(path: &Path) -> Result<Source> {
    // A treebank's lines would be read as strings without any error.
    let format = path.extension().and_then(|extension| Format::of_extension(extension.to_str()?));
    ensure!(
        format.is_none_or(|format| format == Format::Text),
        "{} is named like a file of another format; `abgram import` converts it",
        path.display()
    );
    Ok(disk::source(shown(path), &text(path)?))
}
