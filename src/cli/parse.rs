//! `abgram parse`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use super::input::{self, Learning};
use super::output::Output;
use super::sentences::sentence;
use super::{Status, report};
use crate::formats::picture::Picture;
use crate::ide;

use crate::ide::{PhraseReader, Snapshot, Verdict};
use crate::syntax;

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
        let project = self.learning.learn(std::slice::from_ref(&self.file))?;
        let mut inputs = project.inputs.clone();
        if from_stdin {
            inputs.push("-".into());
        }
        self.output.print(&inputs, out, |out| self.answer(&project, from_stdin, out))
    }

    fn answer(&self, project: &Snapshot, from_stdin: bool, out: &mut dyn Write) -> Result<Status> {
        report::in_brief(project);
        let all_generated = if from_stdin { answer_lines(project, out)? } else { self.derive(project, out)? };
        // A grammar that covered the undecided samples might generate more.
        Ok(match (all_generated, project.outcome().is_undecided()) {
            (true, _) => Status::Clean,
            (false, false) => Status::Faulty,
            (false, true) => Status::Undecided,
        })
    }

    fn derive(&self, project: &Snapshot, out: &mut dyn Write) -> Result<bool> {
        let (mut reader, mut phrases) = (PhraseReader::new(project, project.main_file()), Vec::new());
        for text in &self.phrases {
            match reader.read(text) {
                Ok(phrase) => phrases.push(phrase),
                Err(error) => bail!(
                    "cannot read the phrase at column {}: {}",
                    text[..error.range.start].chars().count() + 1,
                    error.message
                ),
            }
        }
        let (file, mut chart, mut all_generated) = (project.main_file(), project.chart(), true);
        for (index, (text, phrase)) in self.phrases.iter().zip(&phrases).enumerate() {
            if index > 0 {
                writeln!(out)?;
            }
            match ide::judge(project, &mut chart, reader.question(phrase)) {
                Verdict::Generated { derivation, derivations, types } => {
                    let structure = sentence(&derivation.structure(), project.grammar());
                    let picture = Picture::new(&derivation, project.grammar(), project.notation(file));
                    let generated = ide::describe_generated(project, &types, derivations, file);
                    match self.format {
                        Format::Text => writeln!(out, "yes: `{structure}` is {generated}\n\n{}", picture.text())?,
                        Format::Svg => writeln!(out, "{}", picture.svg())?,
                        Format::Latex => writeln!(out, "{}", picture.latex())?,
                    }
                }
                Verdict::Rejected(reason) => {
                    all_generated = false;
                    let answer = format!("no: `{}` is not generated: {reason}", text.trim());
                    if self.format == Format::Text { writeln!(out, "{answer}")? } else { report::note(answer) }
                }
            }
        }
        if !all_generated && phrases.len() > 1 && phrases.iter().all(|phrase| phrase.nodes().len() == 1) {
            out.flush()?;
            report::note("\nnote: each argument is a phrase of its own; put quotes around a phrase of several words");
        }
        Ok(all_generated)
    }
}

fn answer_lines(project: &Snapshot, out: &mut dyn Write) -> Result<bool> {
    let text = input::text(Path::new("-"))?;
    let lines = syntax::lines(&text).map(|line| Some(&text[line]).filter(|line| !line.trim().is_empty()));
    let mut reader = PhraseReader::new(project, project.main_file());
    let phrases: Vec<_> = lines.map(|line| Some(reader.read(line?))).collect();
    let (mut chart, mut all_generated) = (project.chart(), true);
    for phrase in phrases {
        // A blank line keeps its place among the answers, but is no phrase that failed.
        let Some(phrase) = phrase else {
            writeln!(out, "no: the line is blank")?;
            continue;
        };
        let reason = match phrase {
            Ok(phrase) if chart.parse(&phrase, reader.question(&phrase).corpus.types()) => {
                writeln!(out, "yes")?;
                continue;
            }
            Ok(phrase) => ide::why_not(project, &chart, reader.question(&phrase)).to_string(),
            Err(error) => format!("the line cannot be read: {}", error.message),
        };
        all_generated = false;
        writeln!(out, "no: {reason}")?;
    }
    Ok(all_generated)
}
