//! `abgram compare`

use std::cmp::Ordering;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::input::{self, Learning};
use super::meter::Meter;
use super::output::Output;
use super::sentences::{sentence_length, witness};
use super::{Status, report};
use crate::grammar::{Budget, Exhausted, Grammar, Replaceable};
use crate::ide::Snapshot;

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
        let first = self.learning.learn(std::slice::from_ref(&self.a))?;
        let second = self.learning.learn(std::slice::from_ref(&self.b))?;
        let inputs = [&first.inputs[..], &second.inputs].concat();
        self.output.print(&inputs, out, |out| self.compare(&first, &second, out))
    }

    fn compare(&self, first: &Snapshot, second: &Snapshot, out: &mut dyn Write) -> Result<Status> {
        let mut meter = Meter::new("comparing", first);
        let mut grammars = [first, second].map(|project| {
            report::in_brief(project);
            project.grammar().clone()
        });
        let names = [&self.a, &self.b].map(|path| input::shown(path).display().to_string());
        if let [with] = Vec::from_iter((0..2).filter(|&side| grammars[side].has_senses()))[..] {
            report::note(format_args!("note: only {} has senses, so each stands for its word", names[with]));
            grammars[with] = grammars[with].ambiguated().into();
        }
        let pair = Pair { grammars: [&grammars[0], &grammars[1]], names };
        let status = pair.write_languages(self.strings, &mut meter, out)?;
        writeln!(out)?;
        pair.write_grammars(&mut meter, out)?;
        out.flush()?;
        if status == Status::Undecided {
            meter.warn("the languages may or may not differ");
        }
        if first.outcome().is_undecided() || second.outcome().is_undecided() {
            report::note("note: learning did not finish, so this compares the best grammar that it found");
            return Ok(Status::Undecided);
        }
        Ok(status)
    }
}

struct Pair<'a> {
    grammars: [&'a Grammar; 2],
    names: [String; 2],
}

impl Pair<'_> {
    fn write_languages(&self, strings: Option<usize>, meter: &mut Meter, out: &mut dyn Write) -> io::Result<Status> {
        let outside = [0, 1].map(|side| {
            let (own, other) = (self.grammars[side], self.grammars[1 - side]);
            meter.share(2 - side as u64, |budget| match strings {
                Some(longest) => own.string_outside(other, longest, budget),
                None => own.structure_outside(other, budget),
            })
        });
        let [a, b] = &self.names;
        let noun = strings.map_or("structures".into(), |longest| format!("strings of up to {longest} words"));
        let (status, verdict) = match &outside {
            [Ok(None), Ok(None)] => (Status::Clean, format!("equal: {a} and {b} generate the same {noun}")),
            [Ok(None), Ok(Some(_))] => {
                (Status::Faulty, format!("narrower: {a} generates only some of the {noun} of {b}"))
            }
            [Ok(Some(_)), Ok(None)] => {
                (Status::Faulty, format!("wider: {a} generates all the {noun} of {b}, and more"))
            }
            [Ok(Some(_)), Ok(Some(_))] => {
                (Status::Faulty, format!("incomparable: each of {a} and {b} generates {noun} that the other does not"))
            }
            [Ok(Some(_)), _] | [_, Ok(Some(_))] => {
                (Status::Faulty, format!("different: {a} and {b} differ in their {noun}"))
            }
            _ => (Status::Undecided, format!("undecided: {a} and {b} may or may not generate the same {noun}")),
        };
        writeln!(out, "{verdict}")?;
        for ((outside, name), grammar) in outside.iter().zip(&self.names).zip(self.grammars) {
            match outside {
                Ok(None) => {}
                Ok(Some(difference)) => writeln!(out, "only in {name}: {}", witness(difference, grammar))?,
                Err(Exhausted) => writeln!(out, "only in {name}: undecided within the budget")?,
            }
        }
        if let Some(longest) = strings {
            writeln!(out, "the comparison looked no further than length {longest}")?;
        }
        Ok(status)
    }

    fn write_grammars(&self, meter: &mut Meter, out: &mut dyn Write) -> io::Result<()> {
        let ([first, second], [a, b]) = (self.grammars, &self.names);
        let variants = answer(meter, 2, |free, budget| first.is_variant(second, free, budget));
        writeln!(out, "variants: {variants}")?;
        let below = answer(meter, 1, |free, budget| first.is_more_general(second, free, budget));
        writeln!(out, "{a} ⊑ {b}: {below}")?;
        let above = answer(meter, 0, |free, budget| second.is_more_general(first, free, budget));
        writeln!(out, "{b} ⊑ {a}: {above}")?;
        let place = |order| match order {
            Some(Ordering::Less) => format!("{a} ≺ {b}"),
            Some(Ordering::Equal) => format!("{a} ≃ {b}"),
            Some(Ordering::Greater) => format!("{b} ≺ {a}"),
            None => "none, as their words differ".into(),
        };
        writeln!(out, "order under ≼₁: {}", place(Some(first.lexicographic_order(second))))?;
        writeln!(out, "order under ≼₂: {}", place(first.cardinality_order(second)))
    }
}

/// Asks with constants held fixed and, failing that, as the papers would.
fn answer(
    meter: &mut Meter,
    later: u64,
    holds: impl Fn(Replaceable, &mut Budget) -> Result<bool, Exhausted>,
) -> &'static str {
    let answer: Result<_, Exhausted> = meter.share(later, |budget| match holds(Replaceable::Variables, budget)? {
        true => Ok("yes"),
        false if holds(Replaceable::AllButGoal, budget)? => Ok("yes, if named types count as variables"),
        false => Ok("no"),
    });
    answer.unwrap_or("undecided within the budget")
}
