//! Reading texts and files, and what is done with them before there is a grammar.

use std::path::PathBuf;
use std::sync::Arc;

use abgram::{Conversion, Corpus, Error, Experiment, ImportOptions, Input, Selection};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::errors::{self, number, optional_number};
use crate::grammar::Grammar;
use crate::rows::{self, EvaluationRow, NoteRow};
use crate::threads;

/// How a corpus is read and learned.
#[pyclass(frozen, from_py_object, module = "_abgram.native")]
#[derive(Clone)]
pub struct Options {
    learning: abgram::Options,
    conversion: Conversion,
}

#[pymethods]
impl Options {
    #[new]
    #[pyo3(signature = (
        *, cls=None, budget=None, format=None, words=None, lowercase=false, no_punctuation=false, max_length=None,
        annotate=None, r#where=None, order_by=None
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        cls: Option<&str>,
        budget: Option<i128>,
        format: Option<&str>,
        words: Option<&str>,
        lowercase: bool,
        no_punctuation: bool,
        max_length: Option<i128>,
        annotate: Option<&str>,
        r#where: Option<&Bound<PyAny>>,
        order_by: Option<String>,
    ) -> PyResult<Self> {
        let conditions: Vec<String> = match r#where {
            Some(given) => given.extract().map(|only| vec![only]).or_else(|_| given.extract())?,
            None => Vec::new(),
        };
        let read = || {
            let class = cls.map(str::parse).transpose()?;
            let budget = optional_number("budget", budget)?;
            if budget == Some(0) {
                return Err(Error::Invalid("`budget` cannot be 0".into()));
            }
            let options = ImportOptions {
                words: words.map(str::parse).transpose()?.unwrap_or_default(),
                lowercase,
                no_punctuation,
                max_length: optional_number("max_length", max_length)?,
                annotate: annotate.map(str::parse).transpose()?,
                lexicon: false,
            };
            let conditions = conditions.iter().map(|text| {
                text.parse().map_err(|advice| Error::Invalid(format!("cannot read the condition `{text}`: {advice}")))
            });
            let selection = Selection { conditions: conditions.collect::<Result<_, _>>()?, order_by };
            let conversion = Conversion { from: format.map(str::parse).transpose()?, options, selection };
            Ok(Self { learning: abgram::Options { class, budget }, conversion })
        };
        read().map_err(errors::raise)
    }
}

impl Options {
    /// Reads `own`, which is one of the problems in `all`, and adds to `notes` what the command would say of it.
    fn read(&self, own: &[Input], all: &[Input], notes: &mut Vec<NoteRow>) -> Result<Corpus, Error> {
        let is_exempt = own.len() < all.len() && self.conversion.passes_over(own, all);
        let conversion = if is_exempt { Conversion::default() } else { self.conversion.clone() };
        let corpus = Corpus::import(own, &conversion, self.learning)?;
        notes.extend(rows::notes(corpus.import_notes()));
        if let Some(error) = corpus.first_error() {
            notes.push((true, error));
        }
        Ok(corpus)
    }
}

#[derive(FromPyObject)]
pub enum Source {
    /// A name and a text.
    Text(String, String),
    File(PathBuf),
}

fn inputs(sources: Vec<Source>) -> Vec<Input> {
    let input = |source| match source {
        Source::Text(name, text) => Input::Text { name, text },
        Source::File(path) => Input::File(path),
    };
    sources.into_iter().map(input).collect()
}

/// The words as a phrase, with quotes around those that need them.
#[pyfunction]
pub fn spell(words: Vec<PyBackedStr>) -> String {
    words.iter().map(|word| abgram::quote(word)).collect::<Vec<_>>().join(" ")
}

#[pyfunction]
pub fn learn(py: Python, sources: Vec<Source>, options: Options) -> PyResult<(Grammar, Vec<NoteRow>)> {
    threads::run(py, move |monitor| {
        let (inputs, mut notes) = (inputs(sources), Vec::new());
        let grammar = options.read(&inputs, &inputs, &mut notes)?.learn(monitor);
        if grammar.is_undecided() {
            notes.push((
                true,
                "learning ran out of budget, so this is the best grammar so far; `--budget` sets a larger one".into(),
            ));
        }
        Ok((Grammar(Arc::new(grammar)), notes))
    })
}

#[pyfunction]
pub fn convert(py: Python, sources: Vec<Source>, options: Options, lexicon: bool) -> PyResult<(String, Vec<NoteRow>)> {
    threads::run(py, move |monitor| {
        let mut conversion = options.conversion;
        conversion.options.lexicon = lexicon;
        let import = abgram::import(&inputs(sources), &conversion, monitor)?;
        let losses = import.files.iter().flat_map(|file| file.notes.iter().chain(&file.totals));
        let mut notes = rows::notes(losses.chain(&import.notes));
        if import.files.iter().all(|file| file.count == 0) {
            notes.push((true, "nothing was imported".into()));
        }
        Ok((import.text, notes))
    })
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
pub fn evaluate(
    py: Python,
    corpus: Vec<Source>,
    test: Option<Vec<Source>>,
    options: Options,
    held_out: Option<i128>,
    folds: Option<i128>,
    seed: i128,
    min_length: i128,
    min_share: f64,
    gold: Option<&Grammar>,
    sizes: i128,
) -> PyResult<(EvaluationRow, Vec<NoteRow>)> {
    let gold = gold.map(|gold| gold.0.clone());
    threads::run(py, move |monitor| {
        if test.is_some() && (held_out.is_some() || folds.is_some()) {
            return Err(Error::Invalid(
                "`held_out` and `folds` split the corpus, so they do not go with `test`".into(),
            ));
        }
        let of_derivations = gold.as_ref().and_then(|gold| gold.corpus().gold());
        let default = Experiment::default();
        let experiment = Experiment {
            test: None,
            held_out: optional_number("held_out", held_out)?.unwrap_or(default.held_out),
            folds: optional_number("folds", folds)?.unwrap_or(default.folds),
            seed: number("seed", seed)?,
            min_length: number("min_length", min_length)?,
            min_share,
            gold: of_derivations.as_ref().or(gold.as_deref()),
            sizes: number("sizes", sizes)?,
        };
        let (corpus, test, mut notes) = (inputs(corpus), test.map(inputs), Vec::new());
        let all = [&corpus[..], test.as_deref().unwrap_or_default()].concat();
        let corpus = options.read(&corpus, &all, &mut notes)?;
        let test = test.map(|test| options.read(&test, &all, &mut notes)).transpose()?;
        let evaluation = corpus.evaluate(Experiment { test: test.as_ref(), ..experiment }, monitor)?;
        Ok((rows::evaluation(evaluation), notes))
    })
}
