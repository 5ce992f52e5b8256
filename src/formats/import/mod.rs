//! Other programs' corpora and lexicons as `.abg` text.

mod conllu;
mod dependencies;
mod relations;
mod tree;
mod writer;

use writer::Writer;

/// A format that can be imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Dependency treebanks in CoNLL-U
    Conllu,
}

impl Format {
    /// The format that files with this extension usually have.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "conllu" | "conll" => Some(Self::Conllu),
            _ => None,
        }
    }
}

/// What stands for a token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Words {
    /// The word as it is written
    #[default]
    Form,
    /// Its lemma
    Lemma,
    /// Its part of speech
    Tag,
}

/// Which phrases are given a category.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Annotate {
    /// None
    None,
    /// Those that are subjects, objects and other complements
    Arguments,
    /// Every phrase that a functor takes, which settles every word's type
    #[default]
    All,
}

/// How sentences become samples.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Options {
    /// What to take as words; where the input has no lemma or tag, the form
    #[arg(long, value_enum, default_value_t)]
    pub words: Words,
    /// Put words in lower case
    #[arg(long)]
    pub lowercase: bool,
    /// Leave punctuation out
    #[arg(long)]
    pub no_punctuation: bool,
    /// Leave out sentences of more words than this
    #[arg(long, value_name = "WORDS")]
    pub max_length: Option<usize>,
    /// Which phrases to give a category
    #[arg(long, value_enum, default_value_t)]
    pub annotate: Annotate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// A sentence or entry that cannot be read.
    Damaged,
    /// A sentence that the options leave out.
    Filtered,
}

/// Something of the input that the output lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// Counted from 1.
    pub line: usize,
    pub loss: Loss,
    pub message: String,
}

/// The result of an import.
#[derive(Clone, Debug, Default)]
pub struct Imported {
    /// The lines that must stand once at the top of the file.
    pub directives: String,
    pub statements: String,
    /// How many sentences or entries the statements hold.
    pub count: usize,
    pub notes: Vec<Note>,
}

/// Converts one file. Whatever cannot be converted costs only itself, and leaves a note.
pub fn import(format: Format, text: &str, options: Options) -> Imported {
    let mut writer = Writer::new(options);
    match format {
        Format::Conllu => conllu::read(text, &mut writer),
    }
    writer.finish()
}

/// Why a sentence cannot be read, and where.
#[derive(Debug)]
struct Damage {
    line: usize,
    message: String,
}

impl Damage {
    fn new(line: usize, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }
}

/// The lines of a text with their numbers, without a byte-order mark that joining files left at the start.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(crate::syntax::lines(text).map(|range| text[range].trim_start_matches('\u{feff}')))
}
