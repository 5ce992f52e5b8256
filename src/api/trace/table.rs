//! A trace as a table.

use std::fmt;

use super::{Hypothesis, Stage, Trace};

/// Where the entries start: two spaces into the last column.
const INDENT: &str = "                                      ";

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.function)?;
        for line in &self.abbreviations {
            writeln!(f, "{line}")?;
        }
        let last_column = if self.is_whole { "hypothesis" } else { "entries that changed" };
        writeln!(f, "\nsample  degree    size  candidates  sample and {last_column}")?;
        for stage in &self.stages {
            write_stage(stage, f)?;
            if self.target.as_ref().is_some_and(|target| target.right_from == Some(stage.sample)) {
                writeln!(f, "{INDENT}(right from here on)")?;
            }
        }
        let changes = || self.stages.iter().filter(|stage| stage.degree.is_some());
        let last =
            changes().next_back().map_or(String::new(), |stage| format!(", the last at sample {}", stage.sample));
        writeln!(f, "\nSamples: {}. Changes of mind: {}{last}.", self.samples, changes().count())?;
        if let Some(target) = &self.target {
            writeln!(f, "{}", target.message)?;
        }
        Ok(())
    }
}

fn write_stage(stage: &Stage, f: &mut fmt::Formatter) -> fmt::Result {
    let candidates = match stage.candidates {
        count if stage.all_counted => count.to_string(),
        0 => "?".into(),
        count => format!("≥{count}"),
    };
    let degree = stage.degree.map_or(String::new(), |degree| degree.to_string());
    let size = match stage.size {
        None => String::new(),
        Some(size @ ..1_000_000) => size.to_string(),
        Some(size) => format!("{size:.0e}"),
    };
    writeln!(f, "{:6}  {degree:>6}  {size:>6}  {candidates:>10}  {}", stage.sample, stage.text)?;
    for entry in &stage.entries {
        writeln!(f, "{INDENT}{} : {}", entry.word, entry.types.join(", "))?;
    }
    let remark = match stage.hypothesis {
        Hypothesis::Changed => return Ok(()),
        Hypothesis::Unproved => "undecided whether this is μ_FL's choice",
        Hypothesis::Kept => "the hypothesis stays",
        Hypothesis::Undefined if stage.all_counted && stage.candidates == 0 => {
            "undefined from here on: no grammar fits"
        }
        Hypothesis::Undefined => "undefined: no candidate's strings are among those of all the others",
        Hypothesis::Undecided => "undecided: the budget ran out",
    };
    writeln!(f, "{INDENT}({remark})")
}
