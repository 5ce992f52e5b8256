//! Other programs' corpora and lexicons as `.abg` text.
//!
//! ```
//! use abgram::formats::import::{Format, Importer, Options};
//!
//! let mut importer = Importer::new(Options::default());
//! let report = importer.add(Format::Ptb, "(S (NP (NNP Ada)) (VP (VBZ sings)))");
//! assert_eq!((report.count, report.notes.len()), (1, 0));
//! assert_eq!(importer.finish(), "%learn optimal\n%goal s\n\n(Ada : np) < sings\n");
//! ```

mod annotations;
mod auto;
mod basic;
mod body;
mod brackets;
mod category;
mod columns;
mod conllu;
mod dependencies;
mod derivations;
mod dialects;
mod features;
mod functors;
mod gold;
mod headed;
mod heads;
mod labels;
mod lines;
mod nltk;
mod places;
mod ptb;
mod relations;
mod schemata;
mod selection;
mod tree;
mod writer;

use std::path::Path;

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

pub use annotations::Annotation;
pub use places::{Place, SampleSource, SourceMap};
use selection::Selector;
pub use selection::{Condition, Selection};
use writer::Writer;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// A format that can be imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Dependency treebanks (.conllu, .conllup, .conll)
    Conllu,
    /// CCG derivations of CCGbank, EasyCCG or depccg (.auto)
    Auto,
    /// Bracketed trees in the style of the Penn Treebank (.ptb, .mrg, .tree, .psd, .gld)
    Ptb,
    /// A CCG lexicon of NLTK (.ccg, .nltk)
    Nltk,
    /// A sentence a line (.txt)
    Text,
    /// A term a line, such as FA(a, b), f_L(a, b) or (a, b)_1 (.terms)
    Terms,
}

impl Format {
    /// The format that a file's name suggests, be the file compressed or not.
    pub fn of_path(path: &Path) -> Option<Self> {
        Self::of_extension(uncompressed_name(path).extension()?.to_str()?)
    }

    /// The format that files with this extension usually have.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "conllu" | "conllup" | "conll" => Some(Self::Conllu),
            "auto" => Some(Self::Auto),
            "ptb" | "mrg" | "tree" | "psd" | "gld" => Some(Self::Ptb),
            "ccg" | "nltk" => Some(Self::Nltk),
            "txt" | "text" => Some(Self::Text),
            "terms" => Some(Self::Terms),
            _ => None,
        }
    }
}

/// `a.conllu` for `a.conllu.gz`, and any other path as it is.
pub fn uncompressed_name(path: &Path) -> &Path {
    let is_compressed = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    path.file_stem().filter(|_| is_compressed).map_or(path, Path::new)
}

/// What stands for a token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Where the input has no lemma or tag, the form is taken.
    pub words: Words,
    pub lowercase: bool,
    pub no_punctuation: bool,
    /// Sentences of more words are left out.
    pub max_length: Option<usize>,
    /// By default all phrases, but none of a derivation, whose gold categories these would be.
    pub annotate: Option<Annotate>,
    /// Whether derivations become their gold lexicon, with the sentences as its checks.
    pub lexicon: bool,
}

/// What happened to a part of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// It cannot be read, and is left out.
    Damaged,
    /// The options leave it out.
    Filtered,
    /// It is another parse of the sentence before, and is left out.
    Rival,
    /// It is imported without what application cannot express.
    Simplified,
    /// A word of the sentence is joined to another head than its own.
    CrossingArcs,
    /// The roots of the sentence are joined to the first.
    SeveralRoots,
    /// It is a tag, relation or label that the tables lack.
    Unknown,
}

impl Loss {
    pub fn is_left_out(self) -> bool {
        matches!(self, Self::Damaged | Self::Filtered | Self::Rival)
    }
}

/// Something of the input that the output lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// Counted from 1.
    pub line: usize,
    pub loss: Loss,
    pub message: String,
}

impl std::fmt::Display for Note {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}{}", if self.loss.is_left_out() { "left out: " } else { "" }, self.message)
    }
}

/// What became of one file.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// How many sentences or entries were imported.
    pub count: usize,
    pub notes: Vec<Note>,
}

/// Converts files to one `.abg` text.
#[derive(Debug)]
pub struct Importer(Writer);

impl Importer {
    pub fn new(options: Options) -> Self {
        Self(Writer::new(options))
    }

    /// Imports only the sentences that the selection asks for, in its order.
    pub fn selecting(mut self, selection: Selection) -> Self {
        self.0.selector = Selector::new(selection);
        self
    }

    /// A gold lexicon then needs no rule but application, and so can be compared with a learned grammar.
    pub fn by_application_only(mut self) -> Self {
        self.0.is_application_only = true;
        self
    }

    /// Converts one file. Whatever cannot be converted costs only itself, and leaves a note.
    pub fn add(&mut self, format: Format, original: &str) -> Report {
        // Joining files leaves their byte-order marks anywhere.
        let cleaned = original.contains(BYTE_ORDER_MARK).then(|| original.replace(BYTE_ORDER_MARK, ""));
        let (text, writer) = (cleaned.as_deref().unwrap_or(original), &mut self.0);
        writer.open(text);
        match format {
            Format::Conllu => conllu::read(text, writer),
            Format::Auto => auto::read(text, writer),
            Format::Ptb => ptb::read(text, writer),
            Format::Nltk => nltk::read(text, writer),
            Format::Text => lines::read_text(text, writer),
            Format::Terms => lines::read_terms(text, writer),
        }
        writer.end(original)
    }

    /// Says which keys and values the files have, if the selection asks for one that they lack.
    pub fn unmatched(&self) -> Vec<String> {
        self.0.selector.unmatched()
    }

    pub fn finish(self) -> String {
        self.0.finish().0
    }

    /// The text, and where each of its samples comes from.
    pub fn finish_with_map(self) -> (String, SourceMap) {
        self.0.finish()
    }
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

/// The lines of a text with their numbers.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(crate::syntax::lines(text).map(|range| &text[range]))
}

fn is_punctuation(c: char) -> bool {
    !c.is_alphanumeric() && (c == '`' || c.general_category_group() == GeneralCategoryGroup::Punctuation)
}

/// A field's text, unless it is a placeholder.
fn given(field: &str) -> Option<&str> {
    Some(field).filter(|&field| !matches!(field, "" | "_"))
}
