//! `abgram fmt`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use super::{Status, input, report};
use crate::disk;
use crate::syntax::{self, Parser};

/// Lay files out in the usual way, changing only blanks
#[derive(Args, Debug)]
#[command(after_help = "A statement that cannot be read is reported and left as it is.\n\n\
                        Examples:\n  abgram fmt corpus.abg\n  abgram fmt --check *.abg\n  abgram fmt - < corpus.abg")]
pub struct Fmt {
    /// Each is changed in place; `-` goes from standard input to standard output
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Change nothing, and list the files that are not formatted
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub fn run(self, out: &mut impl Write) -> Result<Status> {
        let mut status = Status::Clean;
        for path in &self.files {
            let (formatted, own) = self.format(path).unwrap_or_else(|error| {
                report::failure(&error);
                (String::new(), Status::Failed)
            });
            out.write_all(formatted.as_bytes())?;
            status = status.max(own);
        }
        Ok(status)
    }

    /// What goes to standard output, and how it went.
    fn format(&self, path: &Path) -> Result<(String, Status)> {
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
            return Ok((format!("{name}\n"), Status::Faulty));
        } else if !self.check && input::is_stdin(path) {
            return Ok((formatted, status));
        } else if formatted != text {
            disk::write_file(path, &formatted).with_context(|| format!("cannot write {name}"))?;
        }
        Ok((String::new(), status))
    }
}
