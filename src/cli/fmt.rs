//! `abgram fmt`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::output::{self, Output};
use super::{Status, input, report};
use crate::formats::visible::visible;

/// Lay files out in the usual way, changing only blanks
#[derive(Args, Debug)]
#[command(after_help = "A statement that cannot be read is reported and left as it is.\n\n\
                        Examples:\n  abgram fmt corpus.abg\n  abgram fmt --check *.abg\n  abgram fmt - < corpus.abg")]
pub struct Fmt {
    /// Each is changed in place; `-` goes from standard input to standard output. With `-o` the one file
    /// stays as it is
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Change nothing, and list the files that are not formatted
    #[arg(long, conflicts_with = "output")]
    check: bool,
    #[command(flatten)]
    output: Output,
}

impl Fmt {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        ensure!(!self.output.is_given() || self.files.len() == 1, "`-o` takes the layout of one file only");
        self.output.refuse_inputs(&self.files)?;
        let mut status = Status::Clean;
        for path in &self.files {
            let (printed, own) = self.format(path).unwrap_or_else(|error| (None, report::failure(&error)));
            if let Some(text) = printed {
                // Only blanks may change on the way to a file or an editor.
                let text = if self.output.is_terminal() { visible(&text) } else { text.as_str().into() };
                self.output.write(&text, &[], out)?;
            }
            status = status.max(own);
        }
        Ok(status)
    }

    /// What goes to the output, and how it went.
    fn format(&self, path: &Path) -> Result<(Option<String>, Status)> {
        let input = input::at(path);
        let layout = crate::format(&input)?;
        let status = report::notes(&layout.notes);
        if self.check && layout.is_changed {
            return Ok((Some(format!("{}\n", visible(&input.name().to_string_lossy()))), Status::Faulty));
        } else if !self.check && (input::is_stdin(path) || self.output.is_given()) {
            return Ok((Some(layout.text), status));
        } else if layout.is_changed {
            output::write_file(path, &layout.text)?;
        }
        Ok((None, status))
    }
}
