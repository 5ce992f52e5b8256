//! Where a command's result goes.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, bail};
use clap::Args;
use same_file::Handle;

use super::{Status, input, interrupt, report};
use crate::Corpus;
use crate::formats::visible::visible;
use crate::{Style, disk};

#[derive(Args, Clone, Debug, Default)]
pub struct Output {
    /// Write to this file, whole or not at all, in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    pub fn to(path: impl Into<PathBuf>) -> Self {
        Self { output: Some(path.into()) }
    }

    /// Writes the result as it is, unless that would harm one of the `inputs`.
    pub fn write(&self, text: &str, inputs: &[PathBuf], out: &mut dyn Write) -> Result<()> {
        self.refuse_inputs(inputs)?;
        if let Some(path) = self.path() {
            return write_file(path, text);
        }
        out.write_all(text.as_bytes())?;
        Ok(out.flush()?)
    }

    /// Writes what `command` prints, with its control characters made visible. Standard output gets it as it comes.
    /// A file gets it at the end, and is left alone if the command fails or prints nothing.
    pub fn print(
        &self,
        inputs: &[PathBuf],
        out: &mut dyn Write,
        command: impl FnOnce(&mut dyn Write) -> Result<Status>,
    ) -> Result<Status> {
        self.refuse_inputs(inputs)?;
        let Some(path) = self.path() else { return command(&mut Visible(out)) };
        let mut printed = Vec::new();
        let status = command(&mut Visible(&mut printed))?;
        let text = String::from_utf8(printed)?;
        if text.trim().is_empty() {
            report::note(format_args!("warning: the result is empty, so {} is not written", path.display()));
            return Ok(status.max(Status::Faulty));
        }
        write_file(path, &text)?;
        Ok(status)
    }

    /// Whether to print a grammar of the corpus. One with no words is not worth the file that it would replace,
    /// and one that lacks what could not be read must not replace a whole one.
    pub fn takes(&self, corpus: &Corpus, is_empty: bool) -> Result<bool> {
        let Some(path) = self.path() else { return Ok(true) };
        if let Some(error) = corpus.first_error().filter(|_| path.is_file() && !disk::is_stream(path)) {
            bail!("{} is not replaced, as the grammar would be partial: there is an {error}", path.display());
        }
        Ok(!is_empty)
    }

    /// Fails if the result would go to one of the `inputs`, by whatever name.
    pub fn refuse_inputs(&self, inputs: &[PathBuf]) -> Result<()> {
        let Some(target) = self.file() else { return Ok(()) };
        for path in inputs {
            let source = if input::is_stdin(path) { Handle::stdin().ok() } else { regular_file(path) };
            if source.as_ref() == Some(&target) {
                let is_emptied = self.path().is_none() && target.as_file().metadata()?.len() == 0;
                let remark = if is_emptied { ", and a shell empties the file after `>` at once" } else { "" };
                let name = input::at(path).name().display().to_string();
                bail!("the output is the same file as the input {name}{remark}; choose another");
            }
        }
        Ok(())
    }

    /// Whether both would write one file, be it there yet or not.
    pub fn is_same_file(&self, other: &Self) -> bool {
        let place = |output: &Self| output.path().filter(|path| !disk::is_stream(path)).map(disk::written_path);
        match self.file() {
            Some(file) => other.file() == Some(file),
            None => place(self).is_some_and(|own| place(other) == Some(own)),
        }
    }

    pub fn is_given(&self) -> bool {
        self.output.is_some()
    }

    pub fn is_terminal(&self) -> bool {
        self.path().is_none() && io::stdout().is_terminal()
    }

    /// For diagnostics: in colour if they go to a terminal.
    pub fn style(&self) -> Style {
        let is_plain = self.path().is_some() || AutoStream::choice(&io::stdout()) == ColorChoice::Never;
        if is_plain { Style::Plain } else { Style::Coloured }
    }

    /// None for standard output under any name, as the shell may have opened that to add to a file.
    fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-" && !is_open_as(path, Handle::stdout()))
    }

    /// The regular file that the result goes to, if it is there.
    fn file(&self) -> Option<Handle> {
        match self.path() {
            Some(path) => regular_file(path),
            None => Handle::stdout().ok().filter(|out| out.as_file().metadata().is_ok_and(|it| it.is_file())),
        }
    }
}

/// Writes a file whole or not at all, or adds to a stream.
pub fn write_file(path: &Path, text: &str) -> Result<()> {
    let written = if is_open_as(path, Handle::stderr()) {
        io::stderr().write_all(text.as_bytes())
    } else if disk::is_stream(path) {
        disk::write_stream(path, text)
    } else {
        interrupt::deferred(|| disk::write_file(path, text))
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

fn is_open_as(path: &Path, stream: io::Result<Handle>) -> bool {
    regular_file(path).is_some_and(|file| stream.is_ok_and(|stream| stream == file))
}

/// Opening a pipe would wait for its other end.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Passes text on with its control characters made visible. Each write must hold whole characters.
struct Visible<'a>(&'a mut dyn Write);

impl Write for Visible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = str::from_utf8(bytes).map_err(io::Error::other)?;
        self.0.write_all(visible(text).as_bytes())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
