//! The importer's options on the command line.

use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{ArgMatches, Args, Command, FromArgMatches};

use crate::formats::import::{Annotate, Format, Options, Words};

/// The name, value and help of each choice.
type Choices<T> = &'static [(&'static str, T, &'static str)];

const FORMATS: Choices<Format> = &[
    ("conllu", Format::Conllu, "Dependency treebanks (.conllu, .conllup, .conll)"),
    ("auto", Format::Auto, "CCG derivations of CCGbank, EasyCCG or depccg (.auto)"),
    ("ptb", Format::Ptb, "Bracketed trees in the style of the Penn Treebank (.ptb, .mrg, .tree, .psd, .gld)"),
    ("nltk", Format::Nltk, "A CCG lexicon of NLTK (.ccg, .nltk)"),
    ("text", Format::Text, "A sentence a line (.txt)"),
    ("terms", Format::Terms, "A term a line, such as FA(a, b), f_L(a, b) or (a, b)_1 (.terms)"),
];
const WORDS: Choices<Words> = &[
    ("form", Words::Form, "The word as it is written"),
    ("lemma", Words::Lemma, "Its lemma"),
    ("tag", Words::Tag, "Its part of speech"),
];
const ANNOTATIONS: Choices<Annotate> = &[
    ("none", Annotate::None, "None"),
    ("arguments", Annotate::Arguments, "Those that are subjects, objects and other complements"),
    ("all", Annotate::All, "Every phrase that a functor takes, which settles every word's type"),
];

fn one_of<T: Copy + Send + Sync>(choices: Choices<T>) -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(choices.iter().map(|&(name, _, help)| PossibleValue::new(name).help(help)));
    names.map(move |given| choices.iter().find(|(name, ..)| *name == given).expect("clap has checked the name").1)
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Import options")]
struct Flags {
    /// The format of the files, in place of the one that their extension suggests
    #[arg(long, value_name = "FORMAT", value_parser = one_of(FORMATS))]
    from: Option<Format>,
    /// What to take as words; where the input has no lemma or tag, the form
    #[arg(long, value_parser = one_of(WORDS), default_value = "form")]
    words: Words,
    /// Put words in lower case
    #[arg(long)]
    lowercase: bool,
    /// Leave punctuation out
    #[arg(long)]
    no_punctuation: bool,
    /// Leave out sentences of more words than this
    #[arg(long, value_name = "WORDS")]
    max_length: Option<usize>,
    /// Which phrases to give a category [default: all; for auto, whose gold categories these are, none]
    #[arg(long, value_name = "WHICH", value_parser = one_of(ANNOTATIONS))]
    annotate: Option<Annotate>,
}

/// How files of other formats are read. Its arguments are those of `Flags`.
#[derive(Clone, Copy, Debug)]
pub struct Conversion {
    pub from: Option<Format>,
    pub options: Options,
}

impl Conversion {
    pub fn format(self, path: &Path) -> Option<Format> {
        self.from.or_else(|| Format::of_extension(path.extension()?.to_str()?))
    }
}

impl FromArgMatches for Conversion {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let Flags { from, words, lowercase, no_punctuation, max_length, annotate } = Flags::from_arg_matches(matches)?;
        Ok(Self { from, options: Options { words, lowercase, no_punctuation, max_length, annotate, lexicon: false } })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Args for Conversion {
    fn augment_args(command: Command) -> Command {
        Flags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Flags::augment_args_for_update(command)
    }
}
