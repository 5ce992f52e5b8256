//! A trace as a table.

use std::io::{self, Write};

use itertools::Itertools;

use super::View;
use crate::grammar::print;
use crate::learn::{Candidates, Mind};

/// Where the entries start: two spaces into the last column.
const INDENT: &str = "                                      ";

pub(super) fn write(view: &View, out: &mut dyn Write) -> io::Result<()> {
    let (corpus, right_from) = (view.project.corpus(), view.target.as_ref().and_then(|target| target.right_from));
    let last_column = if view.is_whole { "hypothesis" } else { "entries that changed" };
    writeln!(
        out,
        "{}\n{}\nsample  degree    size  candidates  sample and {last_column}",
        view.title(),
        view.abbreviations.iter().flat_map(|line| [line, "\n"]).collect::<String>()
    )?;
    for (stage, entries) in view.stages() {
        let candidates = match stage.candidates {
            Candidates::Exactly(count) => count.to_string(),
            Candidates::AtLeast(0) => "?".into(),
            Candidates::AtLeast(count) => format!("≥{count}"),
        };
        let [degree, size] = match &stage.mind {
            Mind::Changed(change) if change.size > 999_999 => {
                [change.degree.to_string(), format!("{:.0e}", change.size)]
            }
            Mind::Changed(change) => [change.degree.to_string(), change.size.to_string()],
            _ => Default::default(),
        };
        writeln!(out, "{:6}  {degree:>6}  {size:>6}  {candidates:>10}  {}", stage.sample, view.sample(stage))?;
        for (word, types) in entries {
            let types = types.into_iter().map(|ty| view.printer.whole(ty)).format(", ");
            writeln!(out, "{INDENT}{} : {types}", print::word(corpus.vocabulary(), word))?;
        }
        let remark = match &stage.mind {
            Mind::Changed(change) if !change.is_proved => Some("undecided whether this is μ_FL's choice"),
            Mind::Changed(_) => None,
            Mind::Kept => Some("the hypothesis stays"),
            Mind::Undefined if stage.candidates == Candidates::Exactly(0) => {
                Some("undefined from here on: no grammar fits")
            }
            Mind::Undefined => Some("undefined: no candidate's strings are among those of all the others"),
            Mind::Undecided => Some("undecided: the budget ran out"),
        };
        let mark = (right_from == Some(stage.sample)).then_some("right from here on");
        remark.into_iter().chain(mark).try_for_each(|remark| writeln!(out, "{INDENT}({remark})"))?;
    }
    let (changes, samples) = (view.trace.changes().count(), corpus.sample_count());
    let last = view.trace.changes().last().map(|(sample, _)| format!(", the last at sample {sample}"));
    writeln!(out, "\nSamples: {samples}. Changes of mind: {changes}{}.", last.unwrap_or_default())?;
    view.target.iter().try_for_each(|target| writeln!(out, "{}", target.text))
}
