//! The files and options that most commands share.

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};

use super::import::ConversionFlags;
use super::{progress, report};
pub use crate::api::choices::Choices;
use crate::theory::LONGEST_SENTENCE;
use crate::{Class, Conversion, Corpus, Grammar, Input, Options, ide};

#[derive(Args, Clone, Debug)]
pub struct Learning {
    /// The class to learn, in place of `%learn`: rigid, N-valued, least-valued, optimal, minimal, minimal-lex or general
    #[arg(long, value_name = "CLASS")]
    pub class: Option<Class>,
    /// The steps that a search may take, in place of `%budget`
    #[arg(long, value_name = "STEPS", value_parser = |text: &str| ide::read_budget(text).map_err(|error| error.message))]
    pub budget: Option<u64>,
    #[command(flatten)]
    conversion: ConversionFlags,
}

impl Learning {
    /// Reads the files as one problem, and learns nothing yet. Leaving it for the end of the process to free is quicker.
    pub fn read(&self, files: &[impl AsRef<Path>]) -> Result<ManuallyDrop<Corpus>> {
        let inputs: Vec<Input> = files.iter().map(|file| at(file.as_ref())).collect();
        let options = Options { class: self.class, budget: self.budget };
        let corpus = Corpus::import(&inputs, &self.conversion.get(), options)?;
        report::notes(corpus.import_notes());
        Ok(ManuallyDrop::new(corpus))
    }

    pub fn learn(&self, files: &[impl AsRef<Path>]) -> Result<ManuallyDrop<Grammar>> {
        let corpus = ManuallyDrop::into_inner(self.read(files)?);
        Ok(ManuallyDrop::new(progress::watch("searching", corpus.budget(), |monitor| corpus.learn(monitor))))
    }

    /// For one of several files that are problems of their own. The import options are for those that are imported,
    /// and a mistake only if none is.
    pub fn for_one_of(&self, file: &Path, all: &[impl AsRef<Path>]) -> Self {
        let all: Vec<Input> = all.iter().map(|file| at(file.as_ref())).collect();
        let is_exempt = self.conversion.get().passes_over(&[at(file)], &all);
        Self { conversion: if is_exempt { ConversionFlags::default() } else { self.conversion.clone() }, ..*self }
    }

    /// For a grammar that a corpus is measured against, which `--class` and `--from` are not about.
    pub fn for_reference(&self, file: &Path) -> Self {
        let is_imported = Conversion::default().applies_to(&at(file));
        let conversion = if is_imported { self.conversion.without_format() } else { ConversionFlags::default() };
        Self { class: None, budget: self.budget, conversion }
    }
}

#[derive(Args, Clone, Copy, Debug)]
pub struct Rarity {
    /// Drop each entry that has less than this share of its word's uses, such as 0.01 or 1%
    #[arg(long, value_name = "SHARE", value_parser = read_share)]
    pub min_share: Option<f64>,
}

fn read_share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().parse::<f64>().ok().map(|number| number / whole);
    share.filter(|share| (0.0..=1.0).contains(share)).ok_or("a share is from 0 to 1, or from 0% to 100%")
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What the output must not overwrite: the corpus's files, and standard input if the phrases come from there.
pub fn paths_read(corpus: &Corpus, has_phrases_on_stdin: bool) -> Vec<PathBuf> {
    let mut paths = corpus.paths().to_vec();
    if has_phrases_on_stdin {
        paths.push("-".into());
    }
    paths
}

pub fn at(path: &Path) -> Input {
    if is_stdin(path) { Input::Stdin } else { Input::File(path.into()) }
}

/// Reads a number of words that a sentence may have.
pub fn sentence_length() -> RangedU64ValueParser<usize> {
    (1..=LONGEST_SENTENCE as u64).into()
}

pub fn one_of<T: Copy + Send + Sync>(choices: Choices<T>) -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(choices.iter().map(|&(name, _, help)| PossibleValue::new(name).help(help)));
    names.map(move |given| choices.iter().find(|(name, ..)| *name == given).expect("clap has checked the name").1)
}
