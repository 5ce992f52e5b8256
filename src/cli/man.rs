//! `abgram man`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, CommandFactory};
use clap_mangen::Man;

use super::output::{self, Output};
use super::{Cli, Status};

/// Print the man page, or write one for every command
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  abgram man | man -l -\n  abgram man --folder ~/.local/share/man/man1")]
pub struct Manual {
    /// Write abgram.1, abgram-learn.1 and the rest to this folder
    #[arg(long, conflicts_with = "output")]
    folder: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Manual {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        let mut command = Cli::command().disable_help_subcommand(true);
        command.build();
        let Some(folder) = self.folder else {
            self.output.write(&page(&Man::new(command))?, &[], out)?;
            return Ok(Status::Clean);
        };
        std::fs::create_dir_all(&folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        for command in command.get_subcommands().chain([&command]) {
            let man = Man::new(command.clone());
            output::write_file(&folder.join(man.get_filename()), &page(&man)?)?;
        }
        Ok(Status::Clean)
    }
}

fn page(man: &Man) -> Result<String> {
    let mut page = Vec::new();
    man.render(&mut page)?;
    Ok(String::from_utf8(page)?)
}
