//! `abgram explain`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::input::Learning;
use super::output::Output;
use super::{Status, report};
use crate::{Error, Monitor};

/// Say why a word has its types, or how a line has fared and what would mend it
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  abgram explain corpus.abg walks\n  abgram explain corpus.abg 12\n  \
                        abgram explain corpus.abg '\"12\"'    the word 12")]
pub struct Explain {
    file: PathBuf,
    /// A word, or the number of a line
    #[arg(value_name = "WORD|LINE", allow_hyphen_values = true)]
    subject: String,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    learning: Learning,
}

impl Explain {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        let grammar = self.learning.learn(&[&self.file])?;
        self.output.refuse_inputs(grammar.corpus().paths())?;
        let line = self.subject.parse().ok().filter(|_| self.subject.bytes().all(|byte| byte.is_ascii_digit()));
        let explained = match line {
            Some(line) => grammar.explain_line(line, &Monitor::default()),
            None => grammar.explain_word(&self.subject),
        };
        let explanation = match explained {
            Err(error @ Error::NoLine { .. }) => bail!("{error}; a word of digits is given in double quotes"),
            Err(error @ Error::UnknownWord { .. }) => {
                report::note(error);
                return Ok(Status::Faulty);
            }
            explained => explained?,
        };
        self.output.write(&explanation.render(self.output.style()), grammar.corpus().paths(), out)?;
        Ok(if line.is_some() { report::status(&explanation.diagnostics) } else { report::in_brief(grammar.corpus()) })
    }
}
