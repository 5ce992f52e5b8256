//! Identification in the limit, one sample at a time.

mod plot;
mod table;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::witness::check_length;
use super::{Class, Corpus, Error, Grammar, Monitor, Note, Witness};
use crate::budget::Exhausted;
use crate::grammar::print::{self, TypePrinter};
use crate::learn::{self, Candidates, Function, Mind, NoFunction};

/// What a trace shows.
#[derive(Clone, Copy, Debug)]
pub struct Tracing<'a> {
    /// Find the sample from which the hypothesis has the language of this grammar.
    pub target: Option<&'a Grammar>,
    /// When learning from strings, compare with the target's strings of up to this many words. By default 12.
    pub strings: usize,
    /// Give the whole of each hypothesis, and not only the entries that changed.
    pub whole: bool,
}

impl Default for Tracing<'_> {
    fn default() -> Self {
        Self { target: None, strings: 12, whole: false }
    }
}

/// It prints as the table of `abgram trace`, and is serialised as its JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Trace {
    /// The learning function's name in the papers, and what it learns.
    pub function: String,
    pub class: String,
    pub samples: usize,
    /// The `%type` lines that the types need.
    pub abbreviations: Vec<String>,
    /// The first sample, and each at which the hypothesis or the number of candidates changed.
    pub stages: Vec<Stage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Convergence>,
    #[serde(skip)]
    pub is_whole: bool,
    #[serde(skip)]
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Stage {
    /// How many samples have been read.
    pub sample: usize,
    pub line: usize,
    pub text: String,
    pub hypothesis: Hypothesis,
    /// This and the size are given if the hypothesis is new.
    pub degree: Option<usize>,
    pub size: Option<u64>,
    /// How many grammars the hypothesis is chosen from.
    pub candidates: usize,
    /// If not, the budget did not reach to counting more.
    pub all_counted: bool,
    /// Whole hypotheses share the entries that they have in common.
    pub entries: Vec<Arc<Assignment>>,
}

/// What became of the hypothesis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Hypothesis {
    Changed,
    /// It changed to a grammar that covers the samples, but the budget did not reach to μ_FL's choice.
    Unproved,
    Kept,
    /// There is no candidate, or no least one.
    Undefined,
    Undecided,
}

/// A word and its types, as the language writes them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Assignment {
    pub word: String,
    pub types: Vec<String>,
}

/// How a trace fared against its target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Convergence {
    /// The sample from which every hypothesis is right.
    pub right_from: Option<usize>,
    /// If so, that is known only for strings of up to this many words.
    pub strings_up_to: Option<usize>,
    pub decided: bool,
    pub message: String,
}

impl Corpus {
    /// Feeds the samples in order to the papers' learning function for the class.
    pub fn trace(&self, tracing: Tracing, monitor: &Monitor) -> Result<Trace, Error> {
        check_length(Some(tracing.strings))?;
        if let Some(target) = tracing.target {
            target.refuse_unclassical("a comparison with the target")?;
        }
        let (corpus, class) = (self.snapshot().corpus(), self.class());
        let trace = learn::trace(corpus, class, &mut self.fresh_budget(monitor)).map_err(|NoFunction(line)| {
            let (file, number) = self.snapshot().line_number(line);
            Error::Invalid(format!(
                "{}:{number}: this sample is not a full structure, and from strings the papers learn only rigid \
                 and k-valued grammars, not {class} ones",
                self.snapshot().path(file).display()
            ))
        })?;
        let target = tracing.target.map(|target| {
            let found = trace.convergence(target.learned(), tracing.strings, &mut self.fresh_budget(monitor));
            Convergence::new(found, &trace, target)
        });
        let mut notes = Vec::new();
        if let Some(stage) = trace.stages.last().filter(|stage| stage.candidates == Candidates::Exactly(0)) {
            let number = stage.sample;
            notes.push(Note::warning(format!(
                "warning[not-learnable]: no {class} grammar covers the samples up to sample {number}"
            )));
        }
        if trace.is_undecided() || target.as_ref().is_some_and(|target| !target.decided) {
            notes.push(self.cut_short(monitor, "part of the trace is undecided"));
        }
        let mut printer = TypePrinter::new(trace.types(), self.notation());
        let entries = trace.changes().flat_map(|(_, change)| &change.entries);
        let abbreviations = printer.abbreviate(entries.flat_map(|(_, types)| types).copied());
        Ok(Trace {
            function: title(trace.function, class),
            class: class.to_string(),
            samples: corpus.sample_count(),
            abbreviations: abbreviations.iter().map(ToString::to_string).collect(),
            stages: self.stages(&trace, &printer, tracing.whole),
            target,
            is_whole: tracing.whole,
            notes,
        })
    }

    fn stages(&self, trace: &learn::Trace, printer: &TypePrinter, is_whole: bool) -> Vec<Stage> {
        let (corpus, vocabulary) = (self.snapshot().corpus(), self.snapshot().corpus().vocabulary());
        let annotations = TypePrinter::new(corpus.types(), self.notation());
        let mut shown = BTreeMap::new();
        let stages = trace.stages.iter().map(|stage| {
            let (hypothesis, change) = match &stage.mind {
                Mind::Changed(change) if change.is_proved => (Hypothesis::Changed, Some(change)),
                Mind::Changed(change) => (Hypothesis::Unproved, Some(change)),
                Mind::Kept => (Hypothesis::Kept, None),
                Mind::Undefined => (Hypothesis::Undefined, None),
                Mind::Undecided => (Hypothesis::Undecided, None),
            };
            if !is_whole {
                shown.clear();
            }
            for (word, types) in change.iter().flat_map(|change| &change.entries) {
                let types = types.iter().map(|&ty| printer.whole(ty)).collect();
                let assignment = Assignment { word: print::word(vocabulary, *word).into(), types };
                shown.insert(vocabulary.spelling(*word), Arc::new(assignment));
            }
            let (Candidates::Exactly(candidates) | Candidates::AtLeast(candidates)) = stage.candidates;
            let written = |phrase| print::phrase(phrase, vocabulary, |ty| annotations.brief(ty));
            Stage {
                sample: stage.sample,
                line: self.snapshot().line_number(stage.line).1,
                text: corpus.sample(stage.line).map(written).unwrap_or_default(),
                hypothesis,
                degree: change.map(|change| change.degree),
                size: change.map(|change| change.size),
                candidates,
                all_counted: stage.candidates == Candidates::Exactly(candidates),
                entries: if change.is_some() { shown.values().cloned().collect() } else { Vec::new() },
            }
        });
        stages.collect()
    }
}

impl Convergence {
    fn new(found: Result<learn::Convergence, Exhausted>, trace: &learn::Trace, target: &Grammar) -> Self {
        let (mut right_from, mut strings_up_to) = (None, None);
        let message = match &found {
            &Ok(learn::Convergence::From { sample, up_to }) => {
                (right_from, strings_up_to) = (Some(sample), up_to);
                let limit =
                    up_to.map(|words| format!(" on strings of up to {words} words; the comparison looked no further"));
                format!("From sample {sample} on the hypothesis is right{}.", limit.unwrap_or_default())
            }
            Ok(learn::Convergence::Lacks(missing)) => {
                format!("The last hypothesis is not right: it lacks `{}`.", Witness::of(missing, target.learned()))
            }
            Ok(learn::Convergence::Exceeds(extra)) => {
                let extra = Witness::of(extra, &trace.hypothesis(0));
                format!("The last hypothesis is not right: the target lacks `{extra}`.")
            }
            Ok(learn::Convergence::NoHypothesis) => "There is no last hypothesis to compare with the target.".into(),
            Err(Exhausted) => "Whether the last hypothesis is right is undecided.".into(),
        };
        Self { right_from, strings_up_to, decided: found.is_ok(), message }
    }
}

fn title(function: Function, class: Class) -> String {
    let name = match (function, class) {
        (Function::Rg, _) => return "φ_RG: rigid grammars from structures".into(),
        (Function::Strings(_), _) => return format!("φ = χ ∘ ψ: {class} grammars from strings"),
        (_, Class::Valued(k)) => &format!("φ_VG{k}"),
        (_, Class::LeastValued) => "φ_LVG",
        (_, Class::Optimal) => "φ_OG",
        (_, Class::Minimal) => "φ_MG under ≼₂",
        (_, Class::MinimalLex) => "φ_MG under ≼₁",
        (_, Class::General) => "φ_GF",
    };
    format!("{name}: {class} grammars from structures, conservatively")
}
