//! `abgram completions`

use std::io::Write;

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::output::Output;
use super::{Cli, Status};

/// Print the script that completes these commands in a shell
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  abgram completions bash > ~/.local/share/bash-completion/completions/abgram\n  \
    abgram completions fish > ~/.config/fish/completions/abgram.fish")]
pub struct Completions {
    shell: Shell,
    #[command(flatten)]
    output: Output,
}

impl Completions {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        // The generator panics if a write fails, as one to a closed pipe does.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
        self.output.write(&String::from_utf8(script)?, &[], out)?;
        Ok(Status::Clean)
    }
}
