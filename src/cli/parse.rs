//! `abgram parse`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use super::input::{self, Learning};
use super::output::Output;
use super::{Status, report};
use crate::{Answer, Grammar, Input};

/// Derive phrases with the grammar of a file, or say why there is no derivation
#[derive(Args, Debug)]
#[command(
    after_help = "The exit status is 0 if every phrase is generated, 1 if one is not, and 3 if that is undecided.\n\n\
                        Examples:\n  abgram parse grammar.abg 'every man walks'\n  abgram parse grammar.abg 'every > man : _'\n  \
                        abgram parse grammar.abg --format svg 'John walks' -o walks.svg\n  \
                        abgram parse grammar.abg - < sentences.txt"
)]
pub struct Parse {
    /// A grammar, or a corpus to learn one from
    file: PathBuf,
    /// Strings or structures; `-` answers `yes` or `no` for each line of standard input
    #[arg(required = true, value_name = "PHRASE")]
    phrases: Vec<String>,
    /// How to draw a derivation
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    learning: Learning,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
enum Format {
    /// The verdict, and a picture for a terminal
    #[default]
    Text,
    /// An image of one phrase
    Svg,
    /// A `tabular` for each phrase, which needs no package
    Latex,
}

impl Parse {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        let from_stdin = self.phrases == ["-"];
        if from_stdin && input::is_stdin(&self.file) {
            bail!("standard input can hold the grammar or the phrases, but not both");
        }
        if from_stdin && self.format != Format::Text {
            bail!("phrases from standard input are answered with `yes` or `no`; give a phrase itself to draw it");
        }
        if self.format == Format::Svg && self.phrases.len() > 1 {
            bail!("an SVG image holds one derivation; put quotes around a phrase of several words");
        }
        let grammar = self.learning.learn(&[&self.file])?;
        let mut paths = grammar.corpus().paths().to_vec();
        if from_stdin {
            paths.push("-".into());
        }
        self.output.print(&paths, out, |out| {
            report::in_brief(grammar.corpus());
            let all_generated = if from_stdin { answer_lines(&grammar, out)? } else { self.derive(&grammar, out)? };
            // A grammar that covered the undecided samples might generate more.
            Ok(match (all_generated, grammar.is_undecided()) {
                (true, _) => Status::Clean,
                (false, false) => Status::Faulty,
                (false, true) => Status::Undecided,
            })
        })
    }

    fn derive(&self, grammar: &Grammar, out: &mut dyn Write) -> Result<bool> {
        let parses = self.phrases.iter().map(|phrase| grammar.parse(phrase)).collect::<Result<Vec<_>, _>>()?;
        for (index, parse) in parses.iter().enumerate() {
            if index > 0 {
                writeln!(out)?;
            }
            match (self.format, &parse.derivation) {
                (Format::Text, _) => writeln!(out, "{parse}")?,
                (Format::Svg, Some(derivation)) => writeln!(out, "{}", derivation.svg())?,
                (Format::Latex, Some(derivation)) => writeln!(out, "{}", derivation.latex())?,
                (_, None) => report::note(parse),
            }
        }
        let all_generated = parses.iter().all(|parse| parse.generated);
        if !all_generated && parses.len() > 1 && parses.iter().all(|parse| parse.is_word) {
            out.flush()?;
            report::note("\nnote: each argument is a phrase of its own; put quotes around a phrase of several words");
        }
        Ok(all_generated)
    }
}

fn answer_lines(grammar: &Grammar, out: &mut dyn Write) -> Result<bool> {
    let mut all_generated = true;
    for answer in grammar.judge_lines(&Input::Stdin.read()?) {
        // A blank line keeps its place among the answers, but is no phrase that failed.
        all_generated &= !matches!(answer, Answer::No(_));
        writeln!(out, "{answer}")?;
    }
    Ok(all_generated)
}
