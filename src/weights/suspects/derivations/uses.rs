//! How surprising each use of a word is, by the derivations alone.

use super::variation::{Event, Variation};
use crate::grammar::{Node, Type};
use crate::weights::hash::{Key, key};
use crate::weights::samples::{Samples, Tree};
use crate::weights::structure::Reading;
use crate::weights::tokens::{Token, at};

/// A functor that is more than this share of all words is a function word: its argument heads their phrase.
const FUNCTION_WORD: f64 = 0.001;
/// The parser is never trusted further than this.
const LEAST_CHANCE: f64 = 1e-3;
/// What the parser's surprise is worth beside that of the counts.
const PHRASE_WEIGHT: f64 = 0.5;

/// How a word hangs from another.
#[derive(Clone, Copy)]
struct Link {
    head: usize,
    /// The application that joins their phrases.
    step: usize,
}

pub struct Uses<'a> {
    samples: &'a Samples,
    sentences: &'a [Vec<Token>],
    links: Vec<Vec<Option<Link>>>,
    variation: Variation,
}

impl<'a> Uses<'a> {
    pub fn new(samples: &'a Samples, sentences: &'a [Vec<Token>]) -> Self {
        let common = FUNCTION_WORD * sentences.iter().map(Vec::len).sum::<usize>() as f64;
        let links = samples.trees.iter().zip(sentences).map(|(sample, tokens)| links(sample, tokens, common)).collect();
        let mut uses = Self { samples, sentences, links, variation: Variation::default() };
        let pairs = |sample: usize| (0..=sentences[sample].len()).map(move |place| (sample, place));
        let pairs = (0..sentences.len()).flat_map(pairs).map(|(sample, place)| uses.pair(sample, place));
        uses.variation = Variation::new(pairs.chain((0..sentences.len()).flat_map(|sample| uses.sides(sample))));
        uses
    }

    /// Each word, with the side on which it takes its first argument, if any. The rest of a type varies for good reasons.
    fn sides(&self, sample: usize) -> impl Iterator<Item = Event> {
        let leaves = self.samples.trees[sample].leaves().zip(&self.sentences[sample]);
        leaves.map(|((_, ty), token)| match self.samples.types[ty] {
            Type::Functor { slash, .. } => (token.form, slash as Key + 1),
            _ => (token.form, 0),
        })
    }

    /// The word at a position and the one before it, with whether either hangs from the other.
    fn pair(&self, sample: usize, position: usize) -> Event {
        let (tokens, before) = (&self.sentences[sample], position.wrapping_sub(1));
        let hangs = |word, from| Key::from(at(&self.links[sample], word, 0).is_some_and(|link| link.head == from));
        (
            key([at(tokens, position, -1).form, at(tokens, position, 0).form]),
            key([hangs(before, position), hangs(position, before)]),
        )
    }

    /// For each word, the surprise at its side and at the worst phrase that it heads.
    ///
    /// `reading` is by a parser that has not seen the sample.
    pub fn of_words(&self, sample: usize, reading: &Reading) -> Vec<f64> {
        let phrases = self.worst(sample, |_, link| {
            let step = &self.samples.trees[sample].steps[link.step];
            let Node::Apply(slash) = step.node else { return 0.0 };
            -libm::log(reading.of_phrase(&step.words, slash, Some(step.ty)) + LEAST_CHANCE)
        });
        self.sides(sample)
            .zip(phrases)
            .map(|(side, phrase)| self.variation.surprise(side) + PHRASE_WEIGHT * phrase)
            .collect()
    }

    /// For each word, the worst surprise at how one of its dependents stands to a neighbour.
    pub fn of_dependents(&self, sample: usize) -> Vec<f64> {
        let surprise = |position| self.variation.surprise(self.pair(sample, position));
        self.worst(sample, |dependent, _| surprise(dependent).max(surprise(dependent + 1)))
    }

    fn worst(&self, sample: usize, surprise: impl Fn(usize, Link) -> f64) -> Vec<f64> {
        let mut worst = vec![0.0; self.links[sample].len()];
        for (dependent, link) in self.links[sample].iter().enumerate() {
            if let Some(link) = link.filter(|_| self.sentences[sample][dependent].has_letters) {
                worst[link.head] = surprise(dependent, link).max(worst[link.head]);
            }
        }
        worst
    }
}

/// A functor heads its phrase, unless it is a modifier, a sign, or a word with more uses than `common`.
fn links(sample: &Tree, tokens: &[Token], common: f64) -> Vec<Option<Link>> {
    let (mut links, mut heads) = (vec![None; tokens.len()], Vec::new());
    for (index, step) in sample.steps.iter().enumerate() {
        let Node::Apply(slash) = step.node else {
            heads.push(step.words.start);
            continue;
        };
        let (left, right) = sample.daughters(index);
        let (functor, argument) = slash.orient(left, right);
        let word = &tokens[heads[functor]];
        let is_modifier = sample.steps[argument].ty == step.ty;
        let is_function_word = sample.steps[functor].words.len() == 1 && f64::from(word.count) > common;
        let (head, dependent) = if is_modifier || is_function_word || !word.has_letters {
            (heads[argument], heads[functor])
        } else {
            (heads[functor], heads[argument])
        };
        links[dependent] = Some(Link { head, step: index });
        heads.push(head);
    }
    links
}
