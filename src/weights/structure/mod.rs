//! Which structure a string is likely to have, by the words around each of its spans.

mod bracketer;
mod features;
mod labels;
mod ranking;
mod reading;
mod row;
mod spans;
mod table;

use self::bracketer::{Bracket, Bracketer};
use self::labels::Labels;
pub use self::ranking::Ranking;
pub use self::reading::Reading;
use super::MOST_WORDS;
use super::tokens::{Token, Tokens};
use crate::budget::Monitor;
use crate::grammar::Node;
use crate::weights::samples::Tree;

pub struct Parser {
    labels: Labels,
    bracketer: Bracketer,
}

impl Parser {
    /// `None` if it was cancelled.
    pub fn learn(tokens: &Tokens, samples: &[&Tree], monitor: &Monitor) -> Option<Self> {
        let labels = Labels::learn(samples);
        let lesson = |sample: &&Tree| (features::words(tokens, &tokens.of_sample(sample)), brackets(sample, &labels));
        let bracketer = Bracketer::learn(&samples.iter().map(lesson).collect::<Vec<_>>(), monitor)?;
        Some(Self { labels, bracketer })
    }

    /// The sentence is not empty.
    pub fn read(&self, tokens: &Tokens, sentence: &[Token]) -> Reading<'_> {
        let phrases =
            (sentence.len() <= MOST_WORDS).then(|| self.bracketer.phrases(&features::words(tokens, sentence)));
        Reading { labels: &self.labels, phrases }
    }
}

fn brackets(sample: &Tree, labels: &Labels) -> Vec<Bracket> {
    let mut brackets = Vec::new();
    for (index, step) in sample.steps.iter().enumerate() {
        if let Node::Apply(slash) = step.node {
            let (start, split, end) = (step.words.start, sample.steps[index - 1].words.start, step.words.end);
            brackets.push(Bracket { start, split, end, label: labels.of_phrase(slash, Some(step.ty)) });
        }
    }
    brackets
}
