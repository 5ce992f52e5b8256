//! `abgram learn`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::input::Learning;
use super::{Status, report};
use crate::grammar::print;

/// Print the grammar learned from all the files together
#[derive(Args, Debug)]
#[command(
    after_help = "Examples:\n  abgram learn corpus.abg > grammar.abg\n  abgram learn --class 2-valued corpus.abg"
)]
pub struct Learn {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    learning: Learning,
}

impl Learn {
    pub fn run(self, out: &mut impl Write) -> Result<Status> {
        let project = self.learning.learn(&self.files)?;
        out.write_all(print::grammar(project.grammar(), project.notation(project.main_file())).as_bytes())?;
        out.flush()?;
        Ok(report::aside(&project))
    }
}
