//! `abgram parse`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use itertools::Itertools;

use super::input::{self, Learning};
use super::output::Output;
use super::{Status, report};
use crate::{Answer, Derivation, Grammar, Input};

/// Derive phrases with the grammar of a file, or say why there is no derivation
#[derive(Args, Debug)]
#[command(
    after_help = "The exit status is 0 if every phrase is generated, 1 if one is not, and 3 if that is undecided.\n\n\
                        Examples:\n  abgram parse grammar.abg 'every man walks'\n  abgram parse grammar.abg 'every > man : _'\n  \
                        abgram parse grammar.abg --format svg 'John walks' -o walks.svg\n  \
                        abgram parse grammar.abg --all --format json 'John sees the man in the park'\n  \
                        abgram parse grammar.abg - < sentences.txt"
)]
pub struct Parse {
    /// A grammar, or a corpus to learn one from
    file: PathBuf,
    /// Strings or structures; `-` answers `yes` or `no` for each line of standard input
    #[arg(required = true, value_name = "PHRASE")]
    phrases: Vec<String>,
    /// Give every reading, the likeliest first, and not only that one
    #[arg(long)]
    all: bool,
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
    /// A `tabular` for each phrase, or several if it is too wide for a page
    Latex,
    /// An object a line for each phrase, with the structure, type and meaning of its readings
    Json,
}

impl Parse {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        let from_stdin = self.phrases == ["-"];
        if from_stdin && input::is_stdin(&self.file) {
            bail!("standard input can hold the grammar or the phrases, but not both");
        }
        if from_stdin && self.format != Format::Json && (self.format != Format::Text || self.all) {
            bail!(
                "phrases from standard input are answered with `yes` or `no`, or with `--format json`; give a phrase itself to draw it"
            );
        }
        if self.format == Format::Svg && self.all {
            bail!("an SVG image holds one derivation; `--all` goes with `text`, `latex` or `json`");
        }
        if self.format == Format::Svg && self.phrases.len() > 1 {
            bail!("an SVG image holds one derivation; put quotes around a phrase of several words");
        }
        let grammar = self.learning.learn(&[&self.file])?;
        self.output.print(&input::paths_read(grammar.corpus(), from_stdin), out, |out| {
            report::in_brief(grammar.corpus());
            let mut tally = Tally::default();
            match (from_stdin, self.format) {
                (true, Format::Json) => {
                    for parse in grammar.parse_lines(&Input::Stdin.read()?, self.all) {
                        self.show(&parse, &mut tally, out)?;
                    }
                }
                (true, _) => answer_lines(&grammar, &mut tally, out)?,
                (false, _) => self.derive(&grammar, &mut tally, out)?,
            }
            // A grammar that covered the undecided samples might generate more.
            Ok(match (tally.has_failed, tally.is_undecided) {
                (true, _) if !grammar.is_undecided() => Status::Faulty,
                (false, false) => Status::Clean,
                _ => Status::Undecided,
            })
        })
    }

    fn derive(&self, grammar: &Grammar, tally: &mut Tally, out: &mut dyn Write) -> Result<()> {
        let parse = |phrase: &String| if self.all { grammar.parse_all(phrase) } else { grammar.parse(phrase) };
        let parses = self.phrases.iter().map(parse).collect::<Result<Vec<_>, _>>()?;
        for (index, parse) in parses.iter().enumerate() {
            if index > 0 && self.format != Format::Json {
                writeln!(out)?;
            }
            self.show(parse, tally, out)?;
        }
        if tally.has_failed && parses.len() > 1 && parses.iter().all(|parse| parse.is_word) {
            out.flush()?;
            report::note("\nnote: each argument is a phrase of its own; put quotes around a phrase of several words");
        }
        Ok(())
    }

    fn show(&self, parse: &crate::Parse, tally: &mut Tally, out: &mut dyn Write) -> Result<()> {
        // A blank line keeps its place among the answers, but is no phrase that failed.
        tally.has_failed |= !parse.generated && !parse.undecided && !parse.phrase.is_empty();
        tally.is_undecided |= parse.undecided;
        match self.format {
            Format::Text => writeln!(out, "{parse}")?,
            Format::Json => writeln!(out, "{}", serde_json::to_string(parse)?)?,
            _ if !parse.generated => report::note(parse),
            Format::Svg => writeln!(out, "{}", parse.readings[0].svg())?,
            Format::Latex => writeln!(out, "{}", parse.readings.iter().map(Derivation::latex).join("\n\n"))?,
        }
        if self.all && (parse.at_least || parse.count > parse.readings.len() as u64) {
            out.flush()?;
            report::note(format!(
                "note: `{}` may have more readings than the {} listed",
                parse.phrase,
                parse.readings.len()
            ));
        }
        Ok(())
    }
}

/// How the phrases have fared so far.
#[derive(Default)]
struct Tally {
    has_failed: bool,
    is_undecided: bool,
}

fn answer_lines(grammar: &Grammar, tally: &mut Tally, out: &mut dyn Write) -> Result<()> {
    for answer in grammar.judge_lines(&Input::Stdin.read()?) {
        tally.has_failed |= matches!(answer, Answer::No(_));
        tally.is_undecided |= matches!(answer, Answer::Undecided(_));
        writeln!(out, "{answer}")?;
    }
    Ok(())
}
