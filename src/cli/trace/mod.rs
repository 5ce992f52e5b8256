//! `abgram trace`

mod json;
mod plot;
mod table;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use super::input::{self, Learning};
use super::meter::Meter;
use super::output::Output;
use super::sentences::{sentence_length, witness};
use super::{Status, report};
use crate::grammar::print::{self, TypePrinter};
use crate::grammar::{Exhausted, Grammar, TypeId, WordId};
use crate::ide::Snapshot;
use crate::learn::{self, Candidates, Class, Convergence, Function, Mind, NoFunction, Stage};

/// Feed the samples in order to the papers' learning function, and show each change of mind
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  abgram trace corpus.abg --target grammar.abg\n  \
                        abgram trace corpus.abg --class minimal --whole\n  abgram trace corpus.abg --format svg -o trace.svg")]
pub struct Trace {
    file: PathBuf,
    /// Mark the sample from which the hypothesis has the language of this grammar
    #[arg(long, value_name = "GRAMMAR")]
    target: Option<PathBuf>,
    /// When learning from strings, compare with the target's strings of up to this many words
    #[arg(long, value_name = "WORDS", default_value = "12", requires = "target", value_parser = sentence_length())]
    strings: usize,
    /// Show the whole of each hypothesis, and not only the entries that changed
    #[arg(long)]
    whole: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    learning: Learning,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
enum Format {
    /// A table
    #[default]
    Text,
    /// One object
    Json,
    /// A plot of degree, size and number of candidates against samples
    Svg,
}

impl Trace {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        if input::is_stdin(&self.file) && self.target.as_deref().is_some_and(input::is_stdin) {
            bail!("standard input can hold the corpus or the target, but not both");
        }
        let project = self.learning.read(std::slice::from_ref(&self.file))?;
        let as_written = Learning { class: None, ..self.learning };
        let target = self.target.as_ref().map(|path| as_written.learn(std::slice::from_ref(path))).transpose()?;
        let inputs: Vec<_> = target.iter().chain([&project]).flat_map(|loaded| loaded.inputs.clone()).collect();
        self.output.print(&inputs, out, |out| self.trace(&project, target.as_deref(), out))
    }

    fn trace(&self, project: &Snapshot, target: Option<&Snapshot>, out: &mut dyn Write) -> Result<Status> {
        let mut status = report::in_brief(project).max(target.map_or(Status::Clean, report::in_brief));
        let (class, mut meter) = (project.settings().class, Meter::new("tracing", project));
        let trace = match meter.run(|budget| learn::trace(project.corpus(), class, budget)) {
            Ok(trace) => trace,
            Err(NoFunction(line)) => {
                let (file, number) = project.line_number(line);
                bail!(
                    "{}:{number}: this sample is not a full structure, and from strings the papers learn only rigid \
                     and k-valued grammars, not {class} ones",
                    project.path(file).display()
                );
            }
        };
        let target = target.map(|target| {
            let judge = |budget: &mut _| trace.convergence(target.grammar(), self.strings, budget);
            Judgement::new(Meter::new("comparing", project).run(judge), &trace, target.grammar())
        });
        let view = View::new(project, &trace, target, self.whole);
        match self.format {
            Format::Text => table::write(&view, out)?,
            Format::Json => json::write(&view, out)?,
            Format::Svg => out.write_all(plot::plot(&view).svg().as_bytes())?,
        }
        out.flush()?;
        if let Some(stage) = trace.stages.last().filter(|stage| stage.candidates == Candidates::Exactly(0)) {
            let number = stage.sample;
            report::note(format_args!(
                "warning[not-learnable]: no {class} grammar covers the samples up to sample {number}"
            ));
            status = Status::Faulty;
        }
        if trace.is_undecided() || view.target.as_ref().is_some_and(|target| !target.is_decided) {
            status = meter.warn("part of the trace is undecided");
        }
        Ok(status)
    }
}

/// How the trace fared against the target.
struct Judgement {
    right_from: Option<usize>,
    up_to: Option<usize>,
    is_decided: bool,
    text: String,
}

impl Judgement {
    fn new(convergence: Result<Convergence, Exhausted>, trace: &learn::Trace, target: &Grammar) -> Self {
        let (mut right_from, mut up_to) = (None, None);
        let text = match &convergence {
            &Ok(Convergence::From { sample, up_to: bound }) => {
                (right_from, up_to) = (Some(sample), bound);
                let limit =
                    bound.map(|words| format!(" on strings of up to {words} words; the comparison looked no further"));
                format!("From sample {sample} on the hypothesis is right{}.", limit.unwrap_or_default())
            }
            Ok(Convergence::Lacks(missing)) => {
                format!("The last hypothesis is not right: it lacks `{}`.", witness(missing, target))
            }
            Ok(Convergence::Exceeds(extra)) => {
                format!(
                    "The last hypothesis is not right: the target lacks `{}`.",
                    witness(extra, &trace.hypothesis(0))
                )
            }
            Ok(Convergence::NoHypothesis) => "There is no last hypothesis to compare with the target.".into(),
            Err(Exhausted) => "Whether the last hypothesis is right is undecided.".into(),
        };
        Self { right_from, up_to, is_decided: convergence.is_ok(), text }
    }
}

/// What each format shows.
struct View<'a> {
    project: &'a Snapshot,
    trace: &'a learn::Trace,
    target: Option<Judgement>,
    is_whole: bool,
    printer: TypePrinter<'a>,
    /// The `%type` lines that the types need.
    abbreviations: Vec<String>,
}

impl<'a> View<'a> {
    fn new(project: &'a Snapshot, trace: &'a learn::Trace, target: Option<Judgement>, is_whole: bool) -> Self {
        let mut printer = TypePrinter::new(trace.types(), project.notation(project.main_file()));
        let entries = trace.changes().flat_map(|(_, change)| &change.entries);
        let abbreviations = printer.abbreviate(entries.flat_map(|(_, types)| types).copied());
        let abbreviations = abbreviations.iter().map(ToString::to_string).collect();
        Self { project, trace, target, is_whole, printer, abbreviations }
    }

    fn title(&self) -> String {
        let class = self.project.settings().class;
        match self.trace.function {
            Function::Rg => "φ_RG: rigid grammars from structures".into(),
            Function::Strings(_) => format!("φ = χ ∘ ψ: {class} grammars from strings"),
            Function::Conservative(_) => {
                let name = match class {
                    Class::Valued(k) => format!("φ_VG{k}"),
                    Class::LeastValued => "φ_LVG".into(),
                    Class::Optimal => "φ_OG".into(),
                    Class::Minimal => "φ_MG under ≼₂".into(),
                    Class::MinimalLex => "φ_MG under ≼₁".into(),
                    Class::General => "φ_GF".into(),
                };
                format!("{name}: {class} grammars from structures, conservatively")
            }
        }
    }

    fn sample(&self, stage: &Stage) -> String {
        let corpus = self.project.corpus();
        let printer = TypePrinter::new(corpus.types(), self.project.notation(self.project.main_file()));
        let written = |phrase| print::phrase(phrase, corpus.vocabulary(), |ty| printer.brief(ty));
        corpus.sample(stage.line).map(written).unwrap_or_default()
    }

    /// Each stage, with the entries to show at it.
    fn stages(&self) -> impl Iterator<Item = (&'a Stage, Vec<(WordId, Vec<TypeId>)>)> + use<'a> {
        let mut whole = self.is_whole.then(|| self.trace.hypothesis(0));
        self.trace.stages.iter().map(move |stage| {
            let entries = match (&stage.mind, &mut whole) {
                (Mind::Changed(change), Some(grammar)) => {
                    change.apply(grammar);
                    grammar.sorted_words().into_iter().map(|word| (word, grammar.entries(word).to_vec())).collect()
                }
                (Mind::Changed(change), None) => {
                    change.entries.iter().map(|(word, types)| (*word, types.to_vec())).collect()
                }
                _ => Vec::new(),
            };
            (stage, entries)
        })
    }
}
