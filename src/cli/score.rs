//! `abgram score`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::input::{self, Learning};
use super::output::Output;
use super::{Status, report};
use crate::{Input, Rating, syntax};

/// How many phrases that cannot be read are named.
const FAULTS_SHOWN: usize = 20;

/// Say whether phrases are like the samples of a corpus, and give each its likeliest structure
#[derive(Args, Debug)]
#[command(after_help = "Each phrase gets a line of three fields, with tabs between them: `usual` or `odd`; a number \
    that is higher for a likelier phrase; and a structure. The exit status is 1 if a phrase cannot be read.\n\n\
    Examples:\n  abgram score corpus.abg 'you want the ball' 'ball the want you'\n  \
    abgram score corpus.abg - < sentences.txt")]
pub struct Score {
    /// A corpus, or a grammar
    file: PathBuf,
    /// Strings or structures, which may have unknown words; `-` reads one from each line of standard input
    #[arg(required = true, value_name = "PHRASE")]
    phrases: Vec<String>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    learning: Learning,
}

impl Score {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        let from_stdin = self.phrases == ["-"];
        if from_stdin && input::is_stdin(&self.file) {
            bail!("standard input can hold the corpus or the phrases, but not both");
        }
        let grammar = self.learning.learn(&[&self.file])?;
        self.output.print(&input::paths_read(grammar.corpus(), from_stdin), out, |out| {
            report::in_brief(grammar.corpus());
            let lines = from_stdin.then(|| Input::Stdin.read()).transpose()?;
            let (texts, unit): (Vec<&str>, _) = match &lines {
                Some(lines) => (syntax::lines(lines).map(|range| &lines[range]).collect(), "line"),
                None => (self.phrases.iter().map(String::as_str).collect(), "phrase"),
            };
            let mut faults = Vec::new();
            for (index, rating) in grammar.score_all(texts.iter().copied()).enumerate() {
                writeln!(out, "{}", rating.as_ref().unwrap_or(&Rating::NO_PHRASE))?;
                // A blank line keeps its place among the answers, but is no fault.
                if let Some(error) = rating.err().filter(|_| !texts[index].trim().is_empty()) {
                    faults.push(format!("warning: {unit} {}: {error}", index + 1));
                }
            }
            out.flush()?;
            for fault in faults.iter().take(FAULTS_SHOWN) {
                report::note(fault);
            }
            if faults.len() > FAULTS_SHOWN {
                report::note(format_args!("… and {} more", faults.len() - FAULTS_SHOWN));
            }
            Ok(if faults.is_empty() { Status::Clean } else { Status::Faulty })
        })
    }
}
