//! `abgram import`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use super::{Status, input, report};
use crate::formats::import::{self, Format, Loss, Options};

/// Convert treebanks to a corpus
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  abgram import treebank.conllu > corpus.abg")]
pub struct Import {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The format of the files, if their extension does not tell
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
    #[command(flatten)]
    options: Options,
}

impl Import {
    pub fn run(self, out: &mut impl Write) -> Result<Status> {
        let mut status = Status::Clean;
        for (index, path) in self.files.iter().enumerate() {
            let imported = import::import(self.format(path)?, &input::text(path)?, self.options);
            if index == 0 {
                writeln!(out, "{}", imported.directives)?;
            }
            out.write_all(imported.statements.as_bytes())?;
            for note in imported.notes.iter().filter(|note| note.loss == Loss::Damaged) {
                let file = input::shown(path).display();
                report::note(format_args!("{file}:{}: warning: left out: {}", note.line, note.message));
                status = Status::Faulty;
            }
        }
        Ok(status)
    }

    fn format(&self, path: &Path) -> Result<Format> {
        (self.from.or_else(|| Format::of_extension(path.extension()?.to_str()?))).with_context(|| {
            format!("cannot tell the format of {}; name it with `--from`", input::shown(path).display())
        })
    }
}
