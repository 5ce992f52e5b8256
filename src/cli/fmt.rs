//! `abgram fmt`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::output::{self, Output};
use super::{Status, input, report};
use crate::formats::visible::visible;
use crate::syntax::{self, Parser};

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
            let (printed, own) = self.format(path).unwrap_or_else(|error| {
                report::failure(&error);
                (None, Status::Failed)
            });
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
        let (text, name) = (input::text(path)?, input::shown(path).display());
        let (mut parser, mut status) = (Parser::default(), Status::Clean);
        for extent in syntax::statements(&text) {
            if let Err(error) = parser.statement(&text[extent.range]) {
                report::note(format_args!("{name}:{}: left as it is: {}", extent.first_line + 1, error.message));
                status = Status::Faulty;
            }
        }
        let (mut formatted, mut end) = (String::with_capacity(text.len()), 0);
        for edit in syntax::format(&text) {
            formatted.extend([&text[end..edit.range.start], &edit.text]);
            end = edit.range.end;
        }
        formatted.push_str(&text[end..]);
        if self.check && formatted != text {
            return Ok((Some(format!("{}\n", visible(&name.to_string()))), Status::Faulty));
        } else if !self.check && (input::is_stdin(path) || self.output.is_given()) {
            return Ok((Some(formatted), status));
        } else if formatted != text {
            output::write_file(path, &formatted)?;
        }
        Ok((None, status))
    }
}
