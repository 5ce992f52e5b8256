//! Whether the grammar generates a phrase.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::witness::sentence;
use super::{Error, Grammar};
use crate::formats::picture::Picture;
use crate::grammar::Phrase;
use crate::grammar::print::TypePrinter;
use crate::ide::{self, BUT_ODD, Patience, PhraseReader, Verdict};
use crate::parse::Chart;
use crate::{parallel, parse, syntax};

/// The most readings that [`Grammar::parse_all`] lists.
pub const MOST_READINGS: usize = 10_000;
/// A reading's type is cut short after this many atoms.
const TYPE_ATOMS: usize = 1_000;
/// Speed only. So many lines are answered together, and a thread takes at least so many of them.
const BATCH: usize = 4_096;
const LEAST_SHARE: usize = 256;

/// The verdict on a phrase. It prints as `abgram parse` does.
#[derive(Clone, Debug, Serialize)]
pub struct Parse {
    pub phrase: String,
    pub generated: bool,
    /// Whether it is a sentence that is generated, but [scores](Grammar::score) as odd.
    pub odd: bool,
    /// "generated as `t`, in 2 ways", or why the phrase is not generated and what would mend that.
    pub message: String,
    /// Whether parsing ran into a limit, so that a phrase which is not `generated` may be so after all.
    pub undecided: bool,
    /// The likeliest reading, or from [`Grammar::parse_all`] all of them, the likeliest first.
    pub readings: Vec<Derivation>,
    /// Every type with which the phrase is generated.
    pub types: Vec<String>,
    /// How many readings there are. It stops at `u64::MAX`.
    pub count: u64,
    /// Whether there may be more readings than `count`.
    pub at_least: bool,
    /// Whether the phrase is one word and no more.
    #[serde(skip)]
    pub is_word: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Derivation {
    /// The phrase with all its brackets and marks.
    pub structure: String,
    #[serde(rename = "type")]
    pub ty: String,
    /// In the notation of NLTK's logic package. `None` if working it out runs into a limit.
    pub meaning: Option<String>,
    #[serde(skip)]
    picture: Picture,
}

/// The verdict on a line, without a derivation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Yes,
    /// Generated, but unlike the samples.
    Odd,
    /// With the reason.
    No(String),
    Undecided(String),
    Blank,
}

impl Grammar {
    /// Parses a string or a structure, as written after the `?` of a check.
    pub fn parse(&self, text: &str) -> Result<Parse, Error> {
        self.parse_with(&mut self.reader(), text, 1)
    }

    /// The same with every reading, up to [`MOST_READINGS`].
    pub fn parse_all(&self, text: &str) -> Result<Parse, Error> {
        self.parse_with(&mut self.reader(), text, MOST_READINGS)
    }

    /// Parses each line of a text in turn, with every reading if `all` is set.
    pub fn parse_lines(&self, text: &str, all: bool) -> impl Iterator<Item = Parse> {
        let (mut reader, most) = (self.reader(), if all { MOST_READINGS } else { 1 });
        syntax::lines(text).map(|range| &text[range]).map(move |line| {
            self.parse_with(&mut reader, line, most).unwrap_or_else(|error| Parse::failure(line, error.to_string()))
        })
    }

    fn reader(&self) -> PhraseReader {
        PhraseReader::new(self.snapshot(), self.snapshot().main_file())
    }

    fn parse_with(&self, reader: &mut PhraseReader, text: &str, most: usize) -> Result<Parse, Error> {
        let (snapshot, file) = (self.snapshot(), self.snapshot().main_file());
        let phrase = read_phrase(reader, text)?;
        let parse = match ide::judge(snapshot, &mut snapshot.chart(), reader.question(&phrase), most, Patience::Wait) {
            Verdict::Generated { readings, types } => {
                let printer = TypePrinter::new(&readings.listed[0].types, self.corpus.notation());
                Parse {
                    generated: true,
                    odd: ide::is_odd(snapshot, reader.question(&phrase), Patience::Wait),
                    readings: readings.listed.iter().map(|reading| self.describe(reading)).collect(),
                    types: types.iter().map(|&ty| printer.brief(ty)).collect(),
                    count: readings.count.try_into().unwrap_or(u64::MAX),
                    at_least: readings.is_partial || readings.count > u64::MAX.into(),
                    ..Parse::failure(text, ide::describe_generated(snapshot, &readings, &types, file).to_string())
                }
            }
            Verdict::Rejected(reason) => Parse::failure(text, reason.to_string()),
            Verdict::Undecided(reason) | Verdict::PastLimit(reason) => {
                Parse { undecided: true, ..Parse::failure(text, reason.to_string()) }
            }
        };
        Ok(Parse { is_word: phrase.nodes().len() == 1, ..parse })
    }

    fn describe(&self, derivation: &parse::Derivation) -> Derivation {
        let notation = self.corpus.notation();
        Derivation {
            structure: sentence(&derivation.structure(), self.learned()),
            ty: TypePrinter::new(&derivation.types, notation).within(derivation.root().last_type(), TYPE_ATOMS),
            meaning: derivation.meaning(self.learned().vocabulary()).ok().map(|meaning| meaning.to_string()),
            picture: ide::picture(self.snapshot(), derivation, self.snapshot().main_file()),
        }
    }

    /// Answers for each line of a text in turn. That is quicker than [`Grammar::parse`] for many phrases.
    pub fn judge_lines(&self, text: &str) -> impl Iterator<Item = Answer> {
        let lines = syntax::lines(text).map(|range| &text[range]);
        batches(lines).flat_map(|lines| self.judge_batch(&lines))
    }

    fn judge_batch(&self, lines: &[&str]) -> Vec<Answer> {
        let snapshot = self.snapshot();
        let start = || (self.reader(), snapshot.chart());
        let mut answers =
            parallel::map_in_shares(lines, LEAST_SHARE, start, |(reader, chart), line| self.judge(reader, chart, line));
        // Only a yes calls for the weights, which must be learned before several threads ask for them.
        let generated = answers.iter().positions(|answer| *answer == Answer::Yes).collect_vec();
        if !generated.is_empty() && ide::learn_oddness(snapshot) {
            let is_odd = |reader: &mut PhraseReader, &index: &usize| {
                let phrase = reader.read(lines[index]);
                phrase.is_ok_and(|phrase| ide::is_odd(snapshot, reader.question(&phrase), Patience::Wait))
            };
            for (&index, is_odd) in generated.iter().zip(parallel::map_with(&generated, || self.reader(), is_odd)) {
                if is_odd {
                    answers[index] = Answer::Odd;
                }
            }
        }
        answers
    }

    /// The answer of the grammar alone, which is never [`Answer::Odd`].
    fn judge(&self, reader: &mut PhraseReader, chart: &mut Chart, line: &str) -> Answer {
        if line.trim().is_empty() {
            return Answer::Blank;
        }
        let phrase = match reader.read(line) {
            Ok(phrase) => phrase,
            Err(error) => return Answer::No(format!("the line cannot be read: {}", error.message)),
        };
        let (snapshot, question) = (self.snapshot(), reader.question(&phrase));
        if ide::holds_plainly(chart, question) {
            return Answer::Yes;
        }
        if !chart.parse(&phrase, question.corpus.types()) && !chart.is_cut_short() {
            return Answer::No(ide::why_not_quickly(snapshot, chart, question).into_plain());
        }
        match ide::examine(snapshot, chart, question) {
            Ok(_) | Err(Verdict::Generated { .. }) => Answer::Yes,
            Err(Verdict::Rejected(reason)) => Answer::No(reason.into_plain()),
            Err(Verdict::Undecided(reason) | Verdict::PastLimit(reason)) => Answer::Undecided(reason.into_plain()),
        }
    }
}

/// The texts in batches, each to be worked on by all cores.
pub(super) fn batches<'a>(texts: impl IntoIterator<Item = &'a str>) -> impl Iterator<Item = Vec<&'a str>> {
    let mut texts = texts.into_iter();
    std::iter::from_fn(move || Some(texts.by_ref().take(BATCH).collect_vec())).take_while(|batch| !batch.is_empty())
}

pub(super) fn read_phrase(reader: &mut PhraseReader, text: &str) -> Result<Phrase, Error> {
    reader.read(text).map_err(|error| Error::Phrase {
        column: text[..error.range.start].chars().count() + 1,
        message: error.message,
    })
}

impl Parse {
    fn failure(phrase: &str, message: String) -> Self {
        let (readings, types) = Default::default();
        let phrase = phrase.trim().into();
        Self {
            phrase,
            generated: false,
            odd: false,
            message,
            undecided: false,
            readings,
            types,
            count: 0,
            at_least: false,
            is_word: false,
        }
    }
}

impl Derivation {
    /// A picture for a terminal.
    pub fn text(&self) -> String {
        self.picture.text()
    }

    pub fn svg(&self) -> String {
        self.picture.svg()
    }

    /// A `tabular`, or several if one would not fit the page. It needs no package.
    pub fn latex(&self) -> String {
        self.picture.latex()
    }
}

impl fmt::Display for Parse {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { phrase, message, .. } = self;
        let odd = if self.odd { format!("; {BUT_ODD}") } else { String::new() };
        match &self.readings[..] {
            [] if self.undecided => write!(f, "undecided: `{phrase}` may be generated or not: {message}"),
            [] => write!(f, "no: `{phrase}` is not generated: {message}"),
            [only] => write!(f, "yes: `{}` is {message}{odd}\n\n{}", only.structure, only.text()),
            several => {
                write!(f, "yes: `{phrase}` is {message}{odd}")?;
                for (number, reading) in (1..).zip(several) {
                    write!(f, "\n\n{number}. `{}`\n\n{}", reading.structure, reading.text())?;
                }
                Ok(())
            }
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Yes => f.write_str("yes"),
            Self::Odd => write!(f, "yes: it is generated, {BUT_ODD}"),
            Self::No(reason) => write!(f, "no: {reason}"),
            Self::Undecided(reason) => write!(f, "undecided: {reason}"),
            Self::Blank => f.write_str("no: the line is blank"),
        }
    }
}
