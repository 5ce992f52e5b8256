//! `abgram compare`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::input::{self, Learning, sentence_length};
use super::output::Output;
use super::{Status, progress, report};
use crate::Relation;

/// Say how the languages of two grammars relate, with a shortest sentence for each difference
#[derive(Args, Debug)]
#[command(after_help = "The exit status is 0 if the languages are equal, 1 if not, and 3 if that is undecided.\n\n\
                        Examples:\n  abgram compare corpus.abg target.abg\n  abgram compare --strings 10 a.abg b.abg")]
pub struct Compare {
    /// A grammar, or a corpus to learn one from
    a: PathBuf,
    /// Another
    b: PathBuf,
    /// Compare the strings of up to this many words, in place of all structures
    #[arg(long, value_name = "WORDS", value_parser = sentence_length())]
    strings: Option<usize>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    learning: Learning,
}

impl Compare {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        if input::is_stdin(&self.a) && input::is_stdin(&self.b) {
            bail!("standard input can hold one of the grammars, but not both");
        }
        let learn = |file: &PathBuf| self.learning.for_one_of(file, &[&self.a, &self.b]).learn(&[file]);
        let (first, second) = (learn(&self.a)?, learn(&self.b)?);
        self.output.print(&[first.corpus().paths(), second.corpus().paths()].concat(), out, |out| {
            report::in_brief(first.corpus());
            report::in_brief(second.corpus());
            let compare = |monitor: &_| first.compare(&second, self.strings, monitor);
            let comparison = progress::watch("comparing", first.corpus().budget(), compare)?;
            report::result(&comparison, &comparison.notes, out)?;
            Ok(match comparison.relation {
                _ if first.is_undecided() || second.is_undecided() => Status::Undecided,
                Relation::Undecided => Status::Undecided,
                Relation::Equal => Status::Clean,
                _ => Status::Faulty,
            })
        })
    }
}
