//! The derivations of a statement, to be shown beside the text.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::corpus::LineId;
use crate::formats::picture::Picture;
use crate::grammar::print::TypePrinter;
use crate::grammar::{Entry, Type, TypeId};
use crate::ide::diagnostics::conflicts::warning_on;
use crate::ide::location::FileId;
use crate::ide::prose::{Prose, code};
use crate::ide::snapshot::Snapshot;
use crate::ide::weighing::{self, Patience};
use crate::ide::wording::phrases::excerpt;
use crate::ide::wording::verdict::{Verdict, examine, why_not};
use crate::parse::{Chart, Derivation, Origin, Readings};
use crate::syntax::TextRange;

/// How many readings can be stepped through.
const STEPPED: usize = 1_000;

#[derive(Clone, Debug)]
pub struct Drawing {
    /// The statement's words.
    pub title: String,
    pub range: TextRange,
    /// The derivation, or why there is none.
    pub picture: Result<Picture, Prose>,
    /// Why the line fails although it has a derivation.
    pub failure: Option<Prose>,
    /// The index of the reading that is drawn, and how many can be.
    pub reading: usize,
    pub readings: usize,
    /// "Reading 2 of 5", unless there is only one.
    pub label: Option<String>,
    /// The position in the phrase of the word at the offset, or else of the last before it.
    pub word: usize,
}

/// For the sample, `?` line or `*` line that has a part in the line at this offset. Past its last reading, that one.
pub fn drawing(snapshot: &Snapshot, file: FileId, offset: usize, reading: usize) -> Option<Drawing> {
    let statement = snapshot.statement_at(file, offset)?;
    let (phrase, chart) = snapshot.parsed(statement.id)?;
    let title = excerpt(&snapshot.corpus, phrase, 0..phrase.words().count());
    let question = snapshot.question(phrase, file);
    let readings = weighing::readings(snapshot, &chart, question, reading.min(STEPPED - 1) + 1, Patience::Hurry);
    let reading = readings.listed.len().saturating_sub(1);
    let picture = match (readings.listed.last(), warning_on(snapshot, statement.id)) {
        (Some(derivation), _) => Ok(picture(snapshot, derivation, file)),
        (None, _) if snapshot.is_searching() => Err(format!("a search is running, which may cover {}", code(&title))),
        (None, Some(finding)) => Err(format!("this sample is left out: {}", finding.message.marked())),
        (None, None) if chart.is_cut_short() => {
            Err(format!("undecided: {}", why_not(snapshot, &chart, question).marked()))
        }
        (None, None) => {
            let praise = if snapshot.is_starred(statement.id) { ", as it should be" } else { "" };
            Err(format!("not generated{praise}: {}", why_not(snapshot, &chart, question).marked()))
        }
    };
    Some(Drawing {
        failure: picture.is_ok().then(|| failure(snapshot, statement.id, &chart)).flatten(),
        title,
        range: statement.location(statement.tree.range.clone()).range,
        picture: picture.map_err(|reason| Prose::from(reason).sentence()),
        reading,
        readings: readings.count.min(STEPPED as u128) as usize,
        label: label(&readings, reading),
        word: statement.words().take_while(|word| statement.start + word.start <= offset).count().saturating_sub(1),
    })
}

/// For a line whose words are generated.
fn failure(snapshot: &Snapshot, id: LineId, chart: &Chart) -> Option<Prose> {
    let verdict = examine(snapshot, chart, snapshot.question_on(id)?);
    let why = match (snapshot.is_starred(id), &verdict) {
        (true, Ok(None)) => "it is starred, but the grammar generates it",
        (true, Ok(Some(_))) => "it is starred, but a reading has that meaning",
        (false, Err(Verdict::Rejected(reason))) => reason.marked(),
        _ => return None,
    };
    Some(Prose::from(format!("this line fails: {why}")).sentence())
}

/// "Reading 2 of 5", unless there is only one.
pub(super) fn label(readings: &Readings, index: usize) -> Option<String> {
    let least = if readings.is_partial || readings.count == u128::MAX { "at least " } else { "" };
    (readings.count > 1).then(|| format!("Reading {} of {least}{}", index + 1, readings.count))
}

/// The derivation in the file's notation, with the names that its `%type` lines give to functors.
pub fn picture(snapshot: &Snapshot, derivation: &Derivation, file: FileId) -> Picture {
    let (mut derivation, grammar) = (derivation.clone(), snapshot.grammar());
    let written = &snapshot.lowering.scopes[file.0].abbreviations;
    let copies = derivation.types.import_with(snapshot.corpus.types(), written.values().copied(), |ty| match ty {
        Type::Variable(variable) => grammar.binding(variable),
        _ => None,
    });
    let types = &derivation.types;
    // Of two names for one type the first in the alphabet goes in last, and so stays.
    let mut names: FxHashMap<TypeId, &String> =
        written.iter().sorted().rev().map(|(name, ty)| (copies[ty], name)).collect();
    names.retain(|&ty, _| matches!(types[ty], Type::Functor { .. }));
    // The features that a derivation fills in would hide the names in an entry.
    for step in &mut derivation.steps {
        if let Origin::Entry(Entry { ty, .. }) = step.origin
            && ty != step.ty
            && types.subtypes([ty]).iter().any(|part| names.contains_key(part))
        {
            step.ty = ty;
        }
    }
    let mut printer = TypePrinter::new(types, snapshot.notation(file));
    for (ty, name) in names {
        printer.alias(ty, name.clone());
    }
    Picture::new(&derivation, grammar.vocabulary(), &printer)
}
