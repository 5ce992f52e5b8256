//! What the weights make of held-out phrases.

use std::ops::Range;

use itertools::Itertools;
use serde::Serialize;

use super::Share;
use super::score::another_order;
use crate::budget::Monitor;
use crate::corpus::Corpus;
use crate::grammar::{Grammar, Node, Phrase, WordId};
use crate::parallel;
use crate::random::Random;
use crate::weights::{MOST_WORDS, Model, Query, Samples};

/// The measures of `abgram score`. The first three are of the held-out phrases whose words are all known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Weighted {
    /// Those that are usual as strings.
    pub usual: Share,
    /// Those that have another order, and are usual in one drawn at random.
    pub shuffles_usual: Share,
    /// Those that score no higher than with two different neighbours swapped.
    pub swaps_preferred: Share,
    /// The brackets of all held-out phrases that are also in the likeliest structures of their strings.
    pub phrases_found: Share,
}

impl Weighted {
    /// By how many points the usual strings exceed the usual shuffles.
    pub fn margin(&self) -> Option<f64> {
        Some(self.usual.percent()? - self.shuffles_usual.percent()?)
    }

    /// `judged` are the held-out phrases of known words.
    pub(super) fn add(
        &mut self,
        training: &Corpus,
        grammar: &Grammar,
        held_out: &[&Phrase],
        judged: &[&Phrase],
        rng: &mut Random,
    ) {
        let model = Model::new(Samples::new(grammar, training, training.sequence()));
        model.prepare(&Monitor::default());
        let (vocabulary, written) = (&**training.vocabulary(), training.types());
        let score = |words: &Vec<WordId>| {
            model.score(Query { grammar, phrase: &Phrase::string(words.iter().copied()), vocabulary, written })
        };
        let strings = judged.iter().map(|phrase| phrase.words().collect_vec()).filter(|it| it.len() <= MOST_WORDS);
        let trials = strings.map(|words| (another_order(&words, rng), with_a_swap(&words, rng), words)).collect_vec();
        let scores = parallel::map(&trials, |(shuffle, swap, real)| {
            (score(real), shuffle.as_ref().map(score), swap.as_ref().map(score))
        });
        for (real, shuffle, swap) in scores {
            self.usual.record(real > 0.0);
            if let Some((shuffle, swap)) = shuffle.zip(swap) {
                self.shuffles_usual.record(shuffle > 0.0);
                self.swaps_preferred.record(swap >= real);
            }
        }
        let found = parallel::map(held_out, |phrase| {
            let wanted = brackets(phrase);
            if wanted.is_empty() || phrase.words().count() > MOST_WORDS {
                return Vec::new();
            }
            let string = Phrase::string(phrase.words());
            let given = brackets(&model.structure(Query { grammar, phrase: &string, vocabulary, written }));
            wanted.iter().map(|words| given.contains(words)).collect()
        });
        for is_found in found.into_iter().flatten() {
            self.phrases_found.record(is_found);
        }
    }
}

fn with_a_swap(words: &[WordId], rng: &mut Random) -> Option<Vec<WordId>> {
    let places = words.iter().tuple_windows().positions(|(left, right)| left != right).collect_vec();
    let (&place, mut swapped) = (rng.choice(&places)?, words.to_vec());
    swapped.swap(place, place + 1);
    Some(swapped)
}

/// The constituents of two or more words, but for the whole.
fn brackets(phrase: &Phrase) -> Vec<Range<usize>> {
    let (nodes, length) = (phrase.nodes().iter().zip(phrase.word_ranges()), phrase.words().count());
    let compounds = nodes.filter(|(node, _)| matches!(node, Node::Apply(_) | Node::Open(_)));
    compounds.map(|(_, words)| words).filter(|words| words.len() < length).collect()
}
