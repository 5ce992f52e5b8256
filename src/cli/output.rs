//! Where a command's result goes.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use same_file::Handle;

use super::input;
use crate::disk;
use crate::ide::Project;

#[derive(Args, Clone, Debug, Default)]
pub struct Output {
    /// Write to this file, whole or not at all, in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    /// Writes the result, unless that would harm one of the `inputs`.
    pub fn write(&self, text: &str, inputs: &[PathBuf], out: &mut impl Write) -> Result<()> {
        if let Some(path) = self.output.as_deref().filter(|path| path.as_os_str() != "-") {
            return write_file(path, text, inputs);
        }
        refuse_inputs(Handle::stdout().ok(), inputs)?;
        out.write_all(text.as_bytes())?;
        Ok(out.flush()?)
    }
}

/// The paths that were given, and those of all the files that they use.
pub fn inputs_of(project: &Project, given: &[PathBuf]) -> Vec<PathBuf> {
    given.iter().cloned().chain(project.files().map(|file| project.identity(file).into())).collect()
}

/// Writes a file whole or not at all, and never over one of the `inputs`, by whatever name.
pub fn write_file(path: &Path, text: &str, inputs: &[PathBuf]) -> Result<()> {
    refuse_inputs(regular_file(path), inputs)?;
    disk::write_file(path, text).with_context(|| format!("cannot write {}", path.display()))
}

/// Opening a pipe would wait for its other end.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn refuse_inputs(target: Option<Handle>, inputs: &[PathBuf]) -> Result<()> {
    let Some(target) = target.filter(|target| target.as_file().metadata().is_ok_and(|it| it.is_file())) else {
        return Ok(());
    };
    for path in inputs {
        let source = if input::is_stdin(path) { Handle::stdin().ok() } else { regular_file(path) };
        if source.as_ref() == Some(&target) {
            bail!("the output is the same file as the input {}; choose another", input::shown(path).display());
        }
    }
    Ok(())
}
