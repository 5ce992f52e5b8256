//! `abgram analyze`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use itertools::Itertools;

use super::input::Learning;
use super::meter::Meter;
use super::output::Output;
use super::sentences::{saturated, unwritten};
use super::{Status, report};
use crate::grammar::print::{self, TypePrinter};
use crate::grammar::{Exhausted, Extent, Productions, TypeId, Vocabulary};
use crate::ide;
use crate::ide::Snapshot;
use crate::learn;

/// A witness of more words than this is given by its length.
const LONGEST_SHOWN: u64 = 200;
/// A type of more atoms than this is cut short.
const ATOMS_SHOWN: usize = 100;

/// Measure a grammar, and show a phrase and a context for each of its subtypes
#[derive(Args, Debug)]
#[command(after_help = "Example:\n  abgram analyze grammar.abg")]
pub struct Analyze {
    /// A grammar, or a corpus to learn one from
    file: PathBuf,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    learning: Learning,
}

impl Analyze {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        let project = self.learning.learn(std::slice::from_ref(&self.file))?;
        self.output.print(&project.inputs, out, |out| self.describe(&project, out))
    }

    fn describe(&self, project: &Snapshot, out: &mut dyn Write) -> Result<Status> {
        let (status, mut meter) = (report::in_brief(project), Meter::new("analysing", project));
        let grammar = project.grammar();
        let printer = TypePrinter::new(grammar.types(), project.notation(project.main_file()));
        let analysis = Analysis { project, rules: Productions::new(grammar), printer };
        let useless = analysis.rules.usage.useless_types();
        let verdicts =
            [("optimal", analysis.optimality(&useless, &mut meter)), ("reduced form", analysis.reduction(&mut meter))];
        let is_decided = verdicts.iter().all(|(_, verdict)| verdict.is_ok());
        let verdicts = verdicts.map(|(name, verdict)| (name, verdict.unwrap_or_else(|Exhausted| "undecided".into())));
        for (name, value) in analysis.figures(&useless).into_iter().chain(verdicts) {
            writeln!(out, "{:15}{value}", format!("{name}:"))?;
        }
        analysis.write_witnesses(out)?;
        out.flush()?;
        Ok(if is_decided { status } else { meter.warn("a question is left open") })
    }
}

struct Analysis<'a> {
    project: &'a Snapshot,
    rules: Productions<'a>,
    printer: TypePrinter<'a>,
}

impl Analysis<'_> {
    fn written(&self, ty: TypeId) -> String {
        self.printer.within(ty, ATOMS_SHOWN)
    }

    fn figures(&self, useless: &[TypeId]) -> [(&'static str, String); 8] {
        let (grammar, usage) = (self.rules.grammar(), &self.rules.usage);
        let language = match usage.extent() {
            Extent::Empty => "empty".into(),
            Extent::Finite { shortest, longest } if shortest == longest => {
                format!("finite, with sentences of length {}", saturated(shortest))
            }
            Extent::Finite { shortest, longest } => {
                format!("finite, with sentences of length {} to {}", saturated(shortest), saturated(longest))
            }
            Extent::Infinite { shortest } => {
                format!("infinite, with sentences of length {} and up", saturated(shortest))
            }
        };
        let adequacy = match usage.subtypes().iter().filter(|&&ty| !usage.is_used(ty)).count() {
            0 => "yes".into(),
            lacking => {
                format!("no: a phrase or a context is lacking for {lacking} of {} subtypes", usage.subtypes().len())
            }
        };
        let useless =
            if useless.is_empty() { "none".into() } else { useless.iter().map(|&ty| self.written(ty)).join(", ") };
        [
            ("words", grammar.words().count().to_string()),
            ("assignments", grammar.assignments().count().to_string()),
            ("size", saturated(grammar.size())),
            ("degree", grammar.degree(self.project.corpus().word_count()).to_string()),
            ("least k", grammar.least_k().to_string()),
            ("language", language),
            ("adequate", adequacy),
            ("useless types", useless),
        ]
    }

    fn optimality(&self, useless: &[TypeId], meter: &mut Meter) -> Result<String, Exhausted> {
        if !useless.is_empty() {
            return Ok("no: it has useless types".into());
        }
        let grammar = self.rules.grammar();
        let unifiable = meter.share(1, |budget| learn::unifiable_entries(grammar, budget))?;
        Ok(unifiable.map_or("yes".into(), |(word, types)| {
            let ([first, second], word) = (types.map(|ty| self.written(ty)), print::word(grammar.vocabulary(), word));
            format!("no: the types `{first}` and `{second}` of `{word}` unify")
        }))
    }

    fn reduction(&self, meter: &mut Meter) -> Result<String, Exhausted> {
        let is_reduced = meter.run(|budget| learn::is_reduced(self.rules.grammar(), budget))?;
        Ok(if is_reduced {
            "yes"
        } else {
            "no: `abgram reduce` prints a more general grammar with the same structures"
        }
        .into())
    }

    fn write_witnesses(&self, out: &mut dyn Write) -> io::Result<()> {
        let (rules, usage) = (&self.rules, &self.rules.usage);
        let mut vocabulary = Vocabulary::clone(rules.grammar().vocabulary());
        let mut symbol = String::from("$");
        while vocabulary.get(&symbol, None).is_some() {
            symbol.push('$');
        }
        let hole = vocabulary.intern(&symbol, None);
        if !usage.subtypes().is_empty() {
            writeln!(
                out,
                "\nEach subtype, with a shortest phrase of it (U) and a shortest sentence with {symbol} in its place (V):"
            )?;
        }
        let (phrase_gaps, context_gaps) = (usage.phrase_gaps(), usage.context_gaps());
        for &ty in usage.subtypes() {
            writeln!(out, "\n{}", self.written(ty))?;
            let with_hole = usage.context_words(ty).map(|words| words.saturating_add(1));
            for (set, words, gaps) in [('U', usage.phrase_words(ty), &phrase_gaps), ('V', with_hole, &context_gaps)] {
                let shown = words.filter(|&words| words <= LONGEST_SHOWN);
                let witness = shown.and_then(|_| if set == 'U' { rules.phrase(ty) } else { rules.context(ty, hole) });
                let text = match (witness, gaps[ty.index()]) {
                    (Some(witness), _) => print::phrase(&witness, &vocabulary, |_| String::new()),
                    (None, Some(gap)) => {
                        format!("none: {}", ide::describe_gap(self.project, ty, gap, self.project.main_file()))
                    }
                    (None, None) => unwritten(words.unwrap_or_default()),
                };
                writeln!(out, "  {set}  {text}")?;
            }
        }
        Ok(())
    }
}
