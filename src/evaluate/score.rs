//! What is counted on held-out phrases.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::Weighted;
use crate::corpus::Corpus;
use crate::grammar::{Node, Phrase, WordId};
use crate::learn::Outcome;
use crate::parse::{Chart, Senses};
use crate::random::Random;

/// So many of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Share {
    pub count: usize,
    pub of: usize,
}

impl Share {
    pub fn percent(self) -> Option<f64> {
        (self.of > 0).then(|| 100.0 * self.count as f64 / self.of as f64)
    }

    pub(super) fn record(&mut self, holds: bool) {
        self.count += usize::from(holds);
        self.of += 1;
    }
}

/// Counts that are added up over the folds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Score {
    pub folds: usize,
    /// The training samples that the grammar covers.
    pub learned: Share,
    /// The words of the lexicon.
    pub words: usize,
    pub entries: usize,
    /// The held-out tokens that the grammar lacks.
    pub unknown_words: Share,
    /// The held-out phrases whose words are all known. The next four shares are of these.
    pub judged: Share,
    /// Those whose string is a training sample's too.
    pub seen: Share,
    /// Those that have brackets or marks, and are accepted with them.
    pub structures: Share,
    pub strings: Share,
    /// Those that have another order, and are accepted in one drawn at random.
    pub shuffled: Share,
    /// For the words that both lexicons have: the learned entries that agree with a gold one.
    pub gold_precision: Share,
    /// The gold entries that agree with a learned one.
    pub gold_recall: Share,
    #[serde(flatten)]
    pub weighted: Weighted,
}

impl Score {
    /// By how many points the accepted strings exceed the accepted shuffles.
    pub fn margin(&self) -> Option<f64> {
        Some(self.strings.percent()? - self.shuffled.percent()?)
    }

    /// Gives the phrases that were judged.
    pub(super) fn add<'a>(
        &mut self,
        training: &Corpus,
        outcome: &Outcome,
        held_out: &[&'a Phrase],
        max_length: usize,
        rng: &mut Random,
    ) -> Vec<&'a Phrase> {
        let grammar = &outcome.grammar;
        self.folds += 1;
        self.learned.count += training.sample_count() - outcome.left_out.len();
        self.learned.of += training.sample_count();
        self.words += grammar.words().count();
        self.entries += grammar.assignments().count();
        let seen: FxHashSet<Vec<WordId>> = training.samples().map(|(_, phrase)| phrase.words().collect()).collect();
        let is_known =
            |word: &WordId| grammar.vocabulary().readings(*word).any(|sense| !grammar.entries(sense).is_empty());
        let mut chart = Chart::new(grammar, Senses::Any);
        let mut judged = Vec::new();
        for &phrase in held_out {
            let words = phrase.words().collect_vec();
            for word in &words {
                self.unknown_words.record(!is_known(word));
            }
            let is_judged = words.iter().all(is_known) && words.len() <= max_length;
            self.judged.record(is_judged);
            if !is_judged {
                continue;
            }
            judged.push(phrase);
            // Only the annotation of the whole is kept: it says what the phrase is.
            let whole = phrase.nodes().last().filter(|_| !phrase.is_sentence());
            let bare = |phrase: &Phrase| {
                let nodes = phrase.nodes().iter().filter(|node| !matches!(node, Node::Annotate(_)));
                Phrase::new(&nodes.chain(whole).copied().collect_vec())
            };
            let mut accepts = |phrase: &Phrase| chart.generates(&bare(phrase), training.types());
            let string = Phrase::string(words.iter().copied());
            self.seen.record(seen.contains(&words));
            self.strings.record(accepts(&string));
            if bare(phrase) != bare(&string) {
                self.structures.record(accepts(phrase));
            }
            if let Some(other) = another_order(&words, rng) {
                self.shuffled.record(accepts(&Phrase::string(other)));
            }
        }
        judged
    }
}

pub(super) fn another_order(words: &[WordId], rng: &mut Random) -> Option<Vec<WordId>> {
    let mut other = (!words.iter().all_equal()).then(|| words.to_vec())?;
    while other == words {
        rng.shuffle(&mut other);
    }
    Some(other)
}
