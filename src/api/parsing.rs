//! Whether the grammar generates a phrase.

use std::fmt;

use serde::Serialize;

use super::witness::sentence;
use super::{Error, Grammar};
use crate::formats::picture::Picture;
use crate::grammar::print::TypePrinter;
use crate::ide::{self, PhraseReader, Verdict};
use crate::syntax;

/// The verdict on a phrase. It prints as `abgram parse` does.
#[derive(Clone, Debug, Serialize)]
pub struct Parse {
    pub phrase: String,
    pub generated: bool,
    /// "generated as `t`, in 2 ways", or why the phrase is not generated and what would mend that.
    pub message: String,
    /// One of the derivations, if there is any.
    pub derivation: Option<Derivation>,
    /// Every type with which the phrase is generated.
    pub types: Vec<String>,
    /// How many derivations there are. It stops at `u64::MAX`.
    pub derivations: u64,
    /// Whether the phrase is one word and no more.
    #[serde(skip)]
    pub is_word: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Derivation {
    /// The phrase with all its brackets and marks.
    pub structure: String,
    #[serde(skip)]
    picture: Picture,
}

/// The verdict on a line, without a derivation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Yes,
    /// With the reason.
    No(String),
    Blank,
}

impl Grammar {
    /// Parses a string or a structure, as written after the `?` of a check.
    pub fn parse(&self, text: &str) -> Result<Parse, Error> {
        let (snapshot, file, notation) = (self.snapshot(), self.snapshot().main_file(), self.corpus.notation());
        let mut reader = PhraseReader::new(snapshot, file);
        let phrase = reader.read(text).map_err(|error| Error::Phrase {
            column: text[..error.range.start].chars().count() + 1,
            message: error.message,
        })?;
        let verdict = ide::judge(snapshot, &mut snapshot.chart(), reader.question(&phrase));
        let (message, derivation, types, derivations) = match verdict {
            Verdict::Generated { derivation, derivations, types } => {
                let structure = sentence(&derivation.structure(), self.learned());
                let picture = Picture::new(&derivation, self.learned(), notation);
                let message = ide::describe_generated(snapshot, &derivation.types, &types, derivations, file);
                let printer = TypePrinter::new(&derivation.types, notation);
                let types = types.into_iter().map(|ty| printer.brief(ty)).collect();
                (message, Some(Derivation { structure, picture }), types, derivations)
            }
            Verdict::Rejected(reason) => (reason, None, Vec::new(), 0),
        };
        Ok(Parse {
            phrase: text.trim().into(),
            generated: derivation.is_some(),
            message: message.to_string(),
            derivation,
            types,
            derivations: derivations.try_into().unwrap_or(u64::MAX),
            is_word: phrase.nodes().len() == 1,
        })
    }

    /// Answers for each line of a text in turn. That is quicker than [`Grammar::parse`] for many phrases.
    pub fn judge_lines(&self, text: &str) -> impl Iterator<Item = Answer> {
        let snapshot = self.snapshot();
        let (mut reader, mut chart) = (PhraseReader::new(snapshot, snapshot.main_file()), snapshot.chart());
        syntax::lines(text).map(|range| &text[range]).map(move |line| {
            if line.trim().is_empty() {
                return Answer::Blank;
            }
            match reader.read(line) {
                Ok(phrase) if chart.parse(&phrase, reader.question(&phrase).corpus.types()) => Answer::Yes,
                Ok(phrase) => Answer::No(ide::why_not_quickly(snapshot, &chart, reader.question(&phrase)).to_string()),
                Err(error) => Answer::No(format!("the line cannot be read: {}", error.message)),
            }
        })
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

    /// A `tabular`, which needs no package.
    pub fn latex(&self) -> String {
        self.picture.latex()
    }
}

impl fmt::Display for Parse {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.derivation {
            Some(it) => write!(f, "yes: `{}` is {}\n\n{}", it.structure, self.message, it.text()),
            None => write!(f, "no: `{}` is not generated: {}", self.phrase, self.message),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Yes => f.write_str("yes"),
            Self::No(reason) => write!(f, "no: {reason}"),
            Self::Blank => f.write_str("no: the line is blank"),
        }
    }
}
