//! `abgram man`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, CommandFactory};
use clap_mangen::Man;

use super::{Cli, Status, output};

/// Print the man page, or write one for every command
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  abgram man | man -l -\n  abgram man --folder ~/.local/share/man/man1")]
pub struct Manual {
    /// Write abgram.1, abgram-learn.1 and the rest to this folder
    #[arg(long)]
    folder: Option<PathBuf>,
}

impl Manual {
    pub fn run(self, out: &mut impl Write) -> Result<Status> {
        let mut command = Cli::command().disable_help_subcommand(true);
        command.build();
        let Some(folder) = self.folder else {
            Man::new(command).render(out)?;
            return Ok(Status::Clean);
        };
        std::fs::create_dir_all(&folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        for command in command.get_subcommands().chain([&command]) {
            let (man, mut page) = (Man::new(command.clone()), Vec::new());
            man.render(&mut page)?;
            output::write_file(&folder.join(man.get_filename()), &String::from_utf8(page)?, &[])?;
        }
        Ok(Status::Clean)
    }
}
