//! Sentences of a grammar, and their lengths, as several commands read and write them.

use clap::builder::RangedU64ValueParser;

use crate::grammar::{Difference, Grammar, LONGEST_SENTENCE, Phrase, print};

/// Reads a number of words that a sentence may have.
pub fn sentence_length() -> RangedU64ValueParser<usize> {
    (1..=LONGEST_SENTENCE as u64).into()
}

/// A sentence of the grammar as a line of a corpus.
pub fn sentence(phrase: &Phrase, grammar: &Grammar) -> String {
    print::phrase(phrase, grammar.vocabulary(), |_| String::new())
}

/// The sentence, or its length if it is too long to write.
pub fn witness(difference: &Difference, grammar: &Grammar) -> String {
    match &difference.sentence {
        Some(phrase) => sentence(phrase, grammar),
        None => unwritten(difference.words),
    }
}

/// A count that stops at the largest `u64`.
pub fn saturated(number: u64) -> String {
    format!("{}{number}", if number == u64::MAX { "at least " } else { "" })
}

/// What stands for a structure that is too long to write.
pub fn unwritten(words: u64) -> String {
    format!("a structure of {} words", saturated(words))
}
