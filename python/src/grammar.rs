//! The questions that are put to a learned grammar.

use std::sync::Arc;

use abgram::{Error, ExportFormat, Generation, Monitor};
use pyo3::prelude::*;

use crate::errors::{number, optional_number};
use crate::rows::{self, AnswerRow, ComparisonRow, DiagnosticRow, EntryRow, NoteRow, ParseRow};
use crate::threads;

/// `usual`, `score` and `structure`.
type RatingRow = (bool, f64, String);

#[pyclass(frozen, module = "_abgram.native")]
pub struct Grammar(pub Arc<abgram::Grammar>);

impl Grammar {
    fn ask<T: Send + 'static>(
        &self,
        py: Python,
        question: impl FnOnce(&abgram::Grammar, &Monitor) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let grammar = self.0.clone();
        threads::run(py, move |monitor| question(&grammar, monitor))
    }
}

#[pymethods]
impl Grammar {
    fn class_name(&self) -> String {
        self.0.corpus().class().to_string()
    }

    fn is_undecided(&self) -> bool {
        self.0.is_undecided()
    }

    fn summary(&self, py: Python) -> PyResult<String> {
        self.ask(py, |grammar, _| Ok(grammar.summary()))
    }

    fn entries(&self, py: Python) -> PyResult<Vec<EntryRow>> {
        self.ask(py, |grammar, _| Ok(rows::entries(grammar.entries())))
    }

    fn look_up(&self, py: Python, word: String) -> PyResult<Vec<EntryRow>> {
        self.ask(py, move |grammar, _| Ok(rows::entries(grammar.look_up(&word))))
    }

    fn diagnostics(&self, py: Python) -> PyResult<Vec<DiagnosticRow>> {
        self.ask(py, |grammar, _| Ok(rows::diagnostics(grammar.diagnostics())))
    }

    fn suspects(&self, py: Python, count: i128) -> PyResult<Vec<DiagnosticRow>> {
        self.ask(py, move |grammar, monitor| Ok(rows::diagnostics(grammar.suspects(number("count", count)?, monitor)?)))
    }

    fn parse(&self, py: Python, phrase: String, all: bool) -> PyResult<ParseRow> {
        self.ask(py, move |grammar, _| {
            if all { grammar.parse_all(&phrase) } else { grammar.parse(&phrase) }.map(rows::parse)
        })
    }

    fn parse_many(&self, py: Python, phrases: Vec<String>, all: bool) -> PyResult<Vec<ParseRow>> {
        self.ask(py, move |grammar, monitor| {
            threads::collect(grammar.parse_lines(&one_a_line(&phrases), all).map(rows::parse), monitor)
        })
    }

    fn judge(&self, py: Python, phrases: Vec<String>) -> PyResult<Vec<AnswerRow>> {
        self.ask(py, move |grammar, monitor| {
            threads::collect(grammar.judge_lines(&one_a_line(&phrases)).map(rows::answer), monitor)
        })
    }

    fn score(&self, py: Python, phrase: String) -> PyResult<RatingRow> {
        self.ask(py, move |grammar, _| grammar.score(&phrase).map(|it| (it.usual, it.score, it.structure)))
    }

    /// A text that is no phrase has `None`, and a note tells of the first.
    fn score_many(&self, py: Python, phrases: Vec<String>) -> PyResult<(Vec<Option<RatingRow>>, Vec<NoteRow>)> {
        self.ask(py, move |grammar, monitor| {
            let ratings = threads::collect(grammar.score_all(phrases.iter().map(String::as_str)), monitor)?;
            let mut faults = ratings.iter().enumerate().filter_map(|(index, it)| Some((index, it.as_ref().err()?)));
            let note = faults.next().map(|(index, error)| {
                let (count, total) = (1 + faults.count(), phrases.len());
                (true, format!("no score for {count} of {total} phrases, first at index {index}: {error}"))
            });
            let ratings = ratings.into_iter().map(|rating| rating.ok().map(|it| (it.usual, it.score, it.structure)));
            Ok((ratings.collect(), Vec::from_iter(note)))
        })
    }

    fn explain_word(&self, py: Python, word: String) -> PyResult<String> {
        self.ask(py, move |grammar, _| Ok(grammar.explain_word(&word)?.to_string()))
    }

    fn explain_line(&self, py: Python, line: i128) -> PyResult<String> {
        self.ask(py, move |grammar, monitor| Ok(grammar.explain_line(number("line", line)?, monitor)?.to_string()))
    }

    fn generate(
        &self,
        py: Python,
        count: Option<i128>,
        strings: bool,
        max_length: Option<i128>,
        seed: Option<i128>,
    ) -> PyResult<(Vec<String>, Vec<NoteRow>)> {
        self.ask(py, move |grammar, monitor| {
            let generation = Generation {
                strings,
                count: optional_number("count", count)?,
                max_length: optional_number("max_length", max_length)?,
                seed: optional_number("seed", seed)?,
            };
            let mut sentences = grammar.generate(generation, monitor)?;
            Ok((sentences.by_ref().collect(), rows::notes(&sentences.notes())))
        })
    }

    fn compare(&self, py: Python, other: &Self, strings: Option<i128>) -> PyResult<(ComparisonRow, Vec<NoteRow>)> {
        let other = other.0.clone();
        self.ask(py, move |grammar, monitor| {
            let mut comparison = grammar.compare(&other, optional_number("strings", strings)?, monitor)?;
            if comparison.names[0] == comparison.names[1] {
                comparison.names = ["the first".into(), "the second".into()];
            }
            let notes = rows::notes(&comparison.notes);
            Ok((rows::comparison(comparison), notes))
        })
    }

    fn export(
        &self,
        py: Python,
        to: Option<String>,
        small: bool,
        whole: bool,
        min_share: Option<f64>,
    ) -> PyResult<(String, Vec<NoteRow>)> {
        self.ask(py, move |grammar, _| {
            let excerpt = min_share.map(|share| grammar.excerpt(share)).transpose()?;
            let mut notes = Vec::from_iter(excerpt.as_ref().map(|excerpt| excerpt.note()));
            let text = match to {
                _ if whole && excerpt.is_some() => {
                    return Err(Error::Invalid("`whole` does not go with `min_share`".into()));
                }
                None if small || whole => return Err(Error::Invalid("`small` and `whole` need a format".into())),
                None => excerpt.map_or_else(|| grammar.to_string(), |excerpt| excerpt.to_string()),
                Some(name) => {
                    let format = name.parse::<ExportFormat>()?.variant(small, whole)?;
                    let document = excerpt.map_or_else(|| grammar.export(format), |excerpt| excerpt.export(format))?;
                    notes.extend(document.notes);
                    document.text
                }
            };
            Ok((text, rows::notes(&notes)))
        })
    }
}

/// A line break within a phrase becomes a blank, so that each phrase gets one answer.
fn one_a_line(phrases: &[String]) -> String {
    phrases.iter().map(|phrase| phrase.replace(['\n', '\r'], " ") + "\n").collect()
}
