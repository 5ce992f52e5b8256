//! The names by which users choose a format or an option.

use std::str::FromStr;

use itertools::Itertools;

use super::{Annotate, Error, ExportFormat, ImportFormat, Words};

/// The name, value and help of each choice.
pub type Choices<T> = &'static [(&'static str, T, &'static str)];

pub const IMPORT_FORMATS: Choices<ImportFormat> = &[
    ("conllu", ImportFormat::Conllu, "Dependency treebanks (.conllu, .conllup, .conll)"),
    ("auto", ImportFormat::Auto, "CCG derivations of CCGbank, EasyCCG or depccg (.auto)"),
    ("ptb", ImportFormat::Ptb, "Bracketed trees in the style of the Penn Treebank (.ptb, .mrg, .tree, .psd, .gld)"),
    ("nltk", ImportFormat::Nltk, "A CCG lexicon of NLTK (.ccg, .nltk)"),
    ("text", ImportFormat::Text, "A sentence a line (.txt)"),
    ("terms", ImportFormat::Terms, "A term a line, such as FA(a, b), f_L(a, b) or (a, b)_1 (.terms)"),
];
pub const WORDS: Choices<Words> = &[
    ("form", Words::Form, "The word as it is written"),
    ("lemma", Words::Lemma, "Its lemma"),
    ("tag", Words::Tag, "Its part of speech"),
];
pub const ANNOTATIONS: Choices<Annotate> = &[
    ("none", Annotate::None, "None"),
    ("arguments", Annotate::Arguments, "Those that are subjects, objects and other complements"),
    ("all", Annotate::All, "Every phrase that a functor takes, which settles every word's type"),
];
pub const EXPORT_FORMATS: Choices<ExportFormat> = &[
    ("nltk", ExportFormat::Nltk, "A lexicon for NLTK's CCG parser"),
    ("cfg", ExportFormat::Cfg, "A context-free grammar with the same strings, as NLTK reads them"),
    ("json", ExportFormat::Json, "The lexicon as one object"),
    ("tsv", ExportFormat::Tsv, "The lexicon with an entry a row"),
    ("latex", ExportFormat::Latex, "The lexicon as a document; with `--whole`, the whole file"),
    ("html", ExportFormat::Html, "The same as a web page"),
    ("auto", ExportFormat::Auto, "A derivation of each sample or, if there are none, of each check"),
];

/// Reads what `--from` takes.
impl FromStr for ImportFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        choose(IMPORT_FORMATS, name, "format to import")
    }
}

/// Reads what `--words` takes.
impl FromStr for Words {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        choose(WORDS, name, "kind of word")
    }
}

/// Reads what `--annotate` takes.
impl FromStr for Annotate {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        choose(ANNOTATIONS, name, "choice of annotations")
    }
}

/// Reads what `--to` takes.
impl FromStr for ExportFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        choose(EXPORT_FORMATS, name, "format to export")
    }
}

fn choose<T: Copy>(choices: Choices<T>, given: &str, noun: &str) -> Result<T, Error> {
    match choices.iter().find(|(name, ..)| *name == given) {
        Some(&(_, value, _)) => Ok(value),
        None => {
            let names = choices.iter().map(|(name, ..)| name).join(", ");
            Err(Error::Invalid(format!("`{given}` is no {noun}; choose from {names}")))
        }
    }
}
