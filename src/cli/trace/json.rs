//! A trace as JSON.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::View;
use crate::grammar::print;
use crate::learn::{Candidates, Mind};

#[derive(Serialize)]
struct Record<'a> {
    function: String,
    class: String,
    samples: usize,
    abbreviations: &'a [String],
    #[serde(serialize_with = "stages")]
    stages: &'a View<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<Target<'a>>,
}

#[derive(Serialize)]
struct Target<'a> {
    right_from: Option<usize>,
    strings_up_to: Option<usize>,
    decided: bool,
    message: &'a str,
}

#[derive(Serialize)]
struct Stage<'a> {
    sample: usize,
    line: usize,
    text: String,
    hypothesis: &'static str,
    degree: Option<usize>,
    size: Option<u64>,
    candidates: usize,
    all_counted: bool,
    entries: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    word: Cow<'a, str>,
    types: Vec<String>,
}

pub(super) fn write(view: &View, out: &mut dyn Write) -> io::Result<()> {
    let record = Record {
        function: view.title(),
        class: view.project.settings().class.to_string(),
        samples: view.project.corpus().sample_count(),
        abbreviations: &view.abbreviations,
        stages: view,
        target: view.target.as_ref().map(|target| Target {
            right_from: target.right_from,
            strings_up_to: target.up_to,
            decided: target.is_decided,
            message: &target.text,
        }),
    };
    serde_json::to_writer_pretty(&mut *out, &record)?;
    writeln!(out)
}

fn stages<S: Serializer>(view: &&View, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(view.stages().map(|(stage, entries)| {
        let (hypothesis, change) = match &stage.mind {
            Mind::Changed(change) => (if change.is_proved { "changed" } else { "unproved" }, Some(change)),
            Mind::Kept => ("kept", None),
            Mind::Undefined => ("undefined", None),
            Mind::Undecided => ("undecided", None),
        };
        let (Candidates::Exactly(candidates) | Candidates::AtLeast(candidates)) = stage.candidates;
        let entries = entries.into_iter().map(|(word, types)| Entry {
            word: print::word(view.project.corpus().vocabulary(), word),
            types: types.into_iter().map(|ty| view.printer.whole(ty)).collect(),
        });
        Stage {
            sample: stage.sample,
            line: view.project.line_number(stage.line).1,
            text: view.sample(stage),
            hypothesis,
            degree: change.map(|change| change.degree),
            size: change.map(|change| change.size),
            candidates,
            all_counted: stage.candidates == Candidates::Exactly(candidates),
            entries: entries.collect(),
        }
    }))
}
