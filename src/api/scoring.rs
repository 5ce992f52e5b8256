//! Whether a phrase is like the samples, and which structure it is likely to have.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::parsing::{batches, read_phrase};
use super::{Error, Grammar};
use crate::grammar::print;
use crate::ide::{self, PhraseReader};
use crate::parallel;

/// What the weights make of a phrase. It prints as a line of `abgram score`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Rating {
    pub usual: bool,
    /// It is finite, higher for a likelier phrase, and below zero for an odd one.
    pub score: f64,
    /// The likeliest full structure that fits the phrase, without annotations. The grammar may not generate it.
    pub structure: String,
}

impl Rating {
    /// Holds the place of text that is no phrase. Its score is below that of any phrase.
    pub const NO_PHRASE: Self = Self { usual: false, score: -9999.0, structure: String::new() };
}

impl Grammar {
    /// Rates a string or a structure, which may have unknown words. The first call learns the weights.
    pub fn score(&self, text: &str) -> Result<Rating, Error> {
        self.score_all([text]).next().expect("each text gets an answer")
    }

    /// The same for each text in turn, which is quicker for many.
    pub fn score_all<'a>(
        &self,
        texts: impl IntoIterator<Item = &'a str>,
    ) -> impl Iterator<Item = Result<Rating, Error>> {
        batches(texts).flat_map(|batch| self.score_batch(&batch))
    }

    fn score_batch(&self, texts: &[&str]) -> Vec<Result<Rating, Error>> {
        let (snapshot, model) = (self.snapshot(), ide::learn_weights(self.snapshot()));
        let mut reader = PhraseReader::new(snapshot, snapshot.main_file());
        let phrases = texts.iter().map(|text| read_phrase(&mut reader, text)).collect_vec();
        parallel::map(&phrases, |phrase| {
            let query = ide::query(snapshot, reader.question(phrase.as_ref().map_err(Clone::clone)?));
            let score = model.score(query);
            let structure = print::phrase(&model.structure(query), query.vocabulary, |_| String::new());
            Ok(Rating { usual: score > 0.0, score, structure })
        })
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\t{:.4}\t{}", if self.usual { "usual" } else { "odd" }, self.score, self.structure)
    }
}
