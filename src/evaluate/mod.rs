//! How well a grammar that is learned from some samples does on others.

mod gold;
mod score;
mod weighted;

pub use score::{Score, Share};
pub use weighted::Weighted;

use itertools::Itertools;

use crate::budget::Monitor;
use crate::corpus::{Corpus, Line};
use crate::grammar::{Grammar, Node, Phrase};
use crate::learn::{Settings, learn};
use crate::random::Random;
use crate::weights::Counts;

/// Samples to learn from, in a seeded order of which a learning curve takes prefixes, and phrases to test on.
#[derive(Clone, Debug)]
struct Fold {
    /// Positions in the corpus's sequence of lines.
    training: Vec<usize>,
    held_out: Vec<Phrase>,
}

/// A corpus, divided for training and testing in one way or several.
///
/// ```
/// use abgram::ide::learn_text;
/// use abgram::evaluate::Evaluation;
///
/// let training = learn_text("Ada < sings\nBo < sings\nAda < hums\n");
/// let test = learn_text("Bo < hums\nBo < naps\n");
/// let score = Evaluation::against(training.corpus(), test.corpus(), 0).score(training.settings(), 1.0, &Default::default());
/// assert_eq!((score.judged.count, score.judged.of), (1, 2));
/// assert_eq!((score.strings.count, score.shuffled.count), (1, 0));
/// ```
#[derive(Clone, Debug)]
pub struct Evaluation<'a> {
    corpus: Corpus,
    folds: Vec<Fold>,
    seed: u64,
    /// Shorter held-out phrases are ignored.
    pub min_length: usize,
    /// Longer ones are counted, but not judged.
    pub max_length: usize,
    /// Entries with less than this share of their word's uses are dropped after learning.
    pub min_share: f64,
    /// The lexicon to compare with. Without it, the types that the held-out annotations settle are used.
    pub gold: Option<&'a Grammar>,
}

impl Evaluation<'_> {
    /// Learns from all of `training`, and tests on the samples and checks of `test`.
    pub fn against(training: &Corpus, test: &Corpus, seed: u64) -> Self {
        let mut corpus = training.clone();
        let lines = test.sequence().iter().map(|&id| &test[id]);
        let phrases = lines.filter(|line| !matches!(line, Line::Star(_))).filter_map(Line::phrase).collect_vec();
        let copies = corpus.types_mut().import(test.types(), phrases.iter().flat_map(|phrase| phrase.annotations()));
        let mut copy = |&node: &Node| match node {
            Node::Word(word) => {
                let (text, sense) = test.vocabulary().spelling(word);
                Node::Word(corpus.word(text, sense))
            }
            Node::Annotate(ty) => Node::Annotate(copies[&ty]),
            other => other,
        };
        let held_out = phrases.iter().map(|phrase| Phrase::new(&phrase.nodes().iter().map(&mut copy).collect_vec()));
        let folds = vec![Fold { held_out: held_out.collect(), training: shuffled_samples(training, seed) }];
        Self { corpus, folds, seed, min_length: 1, max_length: usize::MAX, min_share: 0.0, gold: None }
    }

    /// Holds out `percent` of the samples, `folds` times and each time other ones.
    pub fn split(corpus: &Corpus, percent: usize, folds: usize, seed: u64) -> Self {
        let order = shuffled_samples(corpus, seed);
        let edge = |fold: usize| (order.len() * percent * fold).div_ceil(100).min(order.len());
        let fold = |index: usize| {
            let mut training = order.clone();
            let held_out = training.drain(edge(index)..edge(index + 1)).sorted();
            Fold {
                held_out: held_out.filter_map(|at| corpus.sample(corpus.sequence()[at]).cloned()).collect(),
                training,
            }
        };
        Self {
            corpus: corpus.clone(),
            folds: (0..folds).map(fold).collect(),
            seed,
            min_length: 1,
            max_length: usize::MAX,
            min_share: 0.0,
            gold: None,
        }
    }

    /// Learns from this fraction of each fold's training samples, and adds up the results.
    /// Assignments and starred lines always take part.
    pub fn score(&self, settings: Settings, fraction: f64, monitor: &Monitor) -> Score {
        let (mut score, mut rng) = (Score::default(), Random::with_seed(self.seed));
        for fold in &self.folds {
            let mut is_taken = vec![false; self.corpus.sequence().len()];
            let count = (fold.training.len() as f64 * fraction).round() as usize;
            for &at in fold.training.iter().take(count) {
                is_taken[at] = true;
            }
            let lines = self.corpus.sequence().iter().map(|&id| &self.corpus[id]).zip(is_taken);
            let kept =
                lines.filter(|&(line, is_taken)| is_taken || matches!(line, Line::Assignment(_) | Line::Star(_)));
            let training = self.corpus.with_lines(kept.map(|(line, _)| line.clone()));
            let mut outcome = learn(&training, settings, &monitor.inner());
            let learned = outcome.grammar.clone();
            if self.min_share > 0.0 {
                let kept =
                    training.sequence().iter().copied().filter(|&id| outcome.left_out_at(&training, id).is_none());
                let counts = Counts::new(&learned, &training, &kept.collect_vec());
                outcome.grammar = counts.without_rare(&learned, self.min_share).into();
            }
            let held_out =
                fold.held_out.iter().filter(|phrase| phrase.words().count() >= self.min_length).collect_vec();
            let judged = score.add(&training, &outcome, &held_out, self.max_length, &mut rng);
            score.weighted.add(&training, &learned, &held_out, &judged, &mut Random::with_seed(self.seed));
            let settled = self.gold.is_none().then(|| gold::settled_by(&held_out, &self.corpus)).flatten();
            if let Some(gold) = self.gold.or(settled.as_ref()) {
                gold::compare(&outcome.grammar, gold, &mut score);
            }
        }
        if self.gold.is_none() {
            // A few held-out samples cannot show that a type is wrong.
            score.gold_precision = Share::default();
        }
        score
    }
}

fn shuffled_samples(corpus: &Corpus, seed: u64) -> Vec<usize> {
    let mut positions = corpus.samples().map(|(id, _)| corpus.position(id)).sorted().collect_vec();
    Random::with_seed(seed).shuffle(&mut positions);
    positions
}
