//! The sentences of a grammar.

use super::witness::{check_length, sentence};
use super::{Document, Error, Grammar, Listing, Monitor, Note};
use crate::grammar::{Notation, print};
use crate::theory::{self, LONGEST_SENTENCE, LONGEST_WITNESS, Productions, Sentences, TooLarge, Usage};

const DEFAULT_COUNT: usize = 100;
const DEFAULT_RANDOM_LENGTH: usize = 12;
const NO_SENTENCE: &str = "note: the grammar generates no sentence; `abgram analyze` says why";

/// Which sentences to generate. By default, the hundred shortest structures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Generation {
    /// Strings in place of structures.
    pub strings: bool,
    /// At most this many. By default 100, or all that `max_length` lets through in order.
    pub count: Option<usize>,
    /// None of more words than this. At random, the default is 12.
    pub max_length: Option<usize>,
    /// With a seed they are drawn at random, and otherwise the shortest come first.
    pub seed: Option<u64>,
}

impl Grammar {
    /// Sentences of the grammar, each once, as lines of a corpus.
    pub fn generate(&self, generation: Generation, monitor: &Monitor) -> Result<Listing<'_>, Error> {
        let Generation { strings, count, max_length, seed } = generation;
        check_length(max_length)?;
        let (grammar, shortfall) = (self.plain()?, self.describe_shortfall());
        let usage = Usage::new(grammar);
        let Some(shortest) = usage.phrase_words(grammar.goal()) else {
            self.refuse_inexact("no sentence was found, but generation")?;
            return Ok(Listing::new(&self.corpus, monitor, |_| Ok(None), |_| Some(Note::remark(NO_SENTENCE))));
        };
        if shortest > LONGEST_SENTENCE as u64 {
            return Err(Error::Limit(format!(
                "the shortest sentence has {shortest} words, and at most {LONGEST_SENTENCE} are generated"
            )));
        }
        let by_default = if seed.is_some() { DEFAULT_RANDOM_LENGTH.max(shortest as usize) } else { LONGEST_SENTENCE };
        let longest = max_length.unwrap_or(by_default);
        let has_longer = usage.extent().longest() > longest as u64;
        let is_bounded = max_length.is_some() && seed.is_none();
        let most = count.unwrap_or(if is_bounded { usize::MAX } else { DEFAULT_COUNT });
        let remark = move |listed| {
            Some(Note::remark(if let Some(shortfall) = &shortfall {
                format!("note: {shortfall}")
            } else if listed < most && !is_bounded && has_longer {
                format!("note: every other sentence has more than {longest} words")
            } else if listed == 0 && most > 0 {
                format!("note: the shortest sentence has {shortest} words")
            } else if count.is_none() && listed == most && seed.is_none() {
                format!("note: these are the first {most}; `--count` sets how many are printed")
            } else {
                return None;
            }))
        };
        let (mut sentences, mut turns) =
            (Sentences::new(grammar, theory::Generation { strings, longest, seed }), 0..most);
        let next = move |budget: &mut _| match turns.next() {
            Some(_) => Ok(sentences.next(budget)?.map(|phrase| sentence(&phrase, grammar))),
            None => Ok(None),
        };
        Ok(Listing::new(&self.corpus, monitor, next, remark))
    }

    /// The corpus from which learning recovers a rigid grammar: Kanazawa's CS(G).
    pub fn characteristic_sample(&self, monitor: &Monitor) -> Result<Document, Error> {
        self.refuse_unclassical("a characteristic sample")?;
        let (grammar, productions) = (self.learned(), Productions::new(self.learned()));
        if productions.usage.phrase_words(grammar.goal()).is_none() {
            return Ok(Document { text: String::new(), notes: vec![Note::remark(NO_SENTENCE)] });
        }
        let used = |word| grammar.entries(word).iter().filter(|&&ty| productions.usage.is_used(ty)).count();
        if let Some(word) = grammar.sorted_words().into_iter().find(|&word| used(word) > 1) {
            let (text, count) = (print::word(grammar.vocabulary(), word), used(word));
            return Err(Error::Invalid(format!(
                "only a rigid grammar has a characteristic sample, and `{text}` has {count} types"
            )));
        }
        let (mut text, mut notes) = (String::new(), Vec::new());
        if !productions.usage.is_adequate() {
            notes.push(Note::remark(
                "note: the grammar is not adequate, so this is the sample of the one that `abgram reduce` prints",
            ));
        }
        match productions.characteristic_sample(&mut self.corpus.fresh_budget(monitor)) {
            Ok(sample) => {
                // The goal is part of the grammar that is to be recovered.
                text = print::directives(grammar, Notation::Lambek);
                text.extend(sample.iter().map(|structure| sentence(structure, grammar) + "\n"));
            }
            Err(TooLarge::Budget) => notes.push(self.corpus.cut_short(monitor, "no sample was made")),
            Err(TooLarge::Structure) => {
                return Err(Error::Limit(format!("the sample needs a structure of more than {LONGEST_WITNESS} words")));
            }
        }
        Ok(Document { text, notes })
    }
}
