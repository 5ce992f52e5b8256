//! Where usual ends and odd begins: below all but a few of the samples, each scored by a model that has not seen it.

use super::Scorer;
use crate::budget::Monitor;
use crate::parallel;
use crate::weights::entries::Entries;
use crate::weights::samples::{Samples, Tree};
use crate::weights::tokens::{Token, Tokens};

/// The share of real sentences that may be called odd.
const MOST_ODD: f64 = 0.1;
/// The share aimed at is lower by so many standard errors of its estimate.
const CAUTION: f64 = 1.5;
/// With a tenth held out, the share of real sentences that pass would vary by two in 100 with the choice of tenth.
const FOLDS: usize = 5;
/// Neighbouring samples share their topic, which a new sentence may not, so they are held out in runs of this many.
const RUN: usize = 20;
/// Folds are held out until there are so many scores, or until the models have read so many words.
const ENOUGH_SCORES: usize = 3000;
const BUDGET: usize = 200_000;
/// Fewer scores than this say too little.
pub const FEWEST_SAMPLES: usize = 40;
/// A string of fewer words gives little evidence either way.
const SHORT: usize = 4;
/// A string of more words gathers so much that it would set too high a threshold for the others.
const LONG: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Length {
    Short,
    Medium,
    Long,
}

/// Strings that are short, or have an unknown word, score lower through no fault. Each kind has its own threshold.
#[derive(Clone, Copy, PartialEq)]
struct Kind {
    length: Length,
    has_unknown: bool,
}

impl Kind {
    fn of(sentence: &[Token]) -> Self {
        let length = match sentence.len() {
            ..SHORT => Length::Short,
            SHORT..=LONG => Length::Medium,
            _ => Length::Long,
        };
        Self { length, has_unknown: sentence.iter().any(|token| token.count == 0) }
    }
}

/// By whether a word is unknown, and by length.
pub struct Thresholds([[f64; 3]; 2]);

impl Thresholds {
    /// `None` if there are too few samples, or if it was cancelled.
    pub fn learn(corpus: &Samples, monitor: &Monitor) -> Option<Self> {
        let count = corpus.trees.len();
        if count < FEWEST_SAMPLES {
            return None;
        }
        let words: usize = corpus.trees.iter().map(|sample| sample.root().words.len()).sum();
        let folds = (ENOUGH_SCORES * FOLDS).div_ceil(count).min(BUDGET / words).clamp(1, FOLDS);
        let folds = parallel::jobs(folds, |fold| held_out_scores(corpus, fold, monitor));
        let scores = folds.into_iter().collect::<Option<Vec<_>>>()?.concat();
        let of_all = threshold(scores.iter().map(|&(_, score)| score).collect());
        let of_kind = |wanted: Kind| {
            let own: Vec<_> = scores.iter().filter(|&&(kind, _)| kind == wanted).map(|&(_, score)| score).collect();
            if own.len() < FEWEST_SAMPLES { of_all } else { threshold(own) }
        };
        Some(Self([false, true].map(|has_unknown| {
            let [short, medium, long] =
                [Length::Short, Length::Medium, Length::Long].map(|length| of_kind(Kind { length, has_unknown }));
            // Where long sentences stand far above nonsense, there is no need to turn a tenth of them away.
            [short, medium, long.min(medium)]
        })))
    }

    pub fn of(&self, sentence: &[Token]) -> f64 {
        let kind = Kind::of(sentence);
        self.0[usize::from(kind.has_unknown)][kind.length as usize]
    }
}

fn held_out_scores(corpus: &Samples, fold: usize, monitor: &Monitor) -> Option<Vec<(Kind, f64)>> {
    let run = (corpus.trees.len() / FOLDS).min(RUN);
    let (mut held, mut kept): (Vec<&Tree>, Vec<_>) = Default::default();
    for (index, sample) in corpus.trees.iter().enumerate() {
        if index / run % FOLDS == fold { held.push(sample) } else { kept.push(sample) }
    }
    let tokens = Tokens::learn(&corpus.vocabulary, &kept);
    let entries = Entries::learn(&tokens, &kept, &corpus.assignments);
    let scorer = Scorer::learn(corpus, &tokens, &kept, monitor)?;
    let scored: Vec<&Tree> = held.iter().copied().step_by((held.len() / ENOUGH_SCORES).max(1)).collect();
    let score = |sample: &&Tree| {
        let sentence = (!monitor.is_cancelled()).then(|| tokens.of_sample(sample))?;
        Some((Kind::of(&sentence), Scorer::score(scorer.gain(&corpus.types, &entries, &sentence), &sentence)))
    };
    parallel::map(&scored, score).into_iter().collect()
}

fn threshold(mut scores: Vec<f64>) -> f64 {
    scores.sort_by(f64::total_cmp);
    let count = scores.len() as f64;
    let odd = MOST_ODD * count - CAUTION * (MOST_ODD * (1.0 - MOST_ODD) * count).sqrt();
    scores[odd.max(0.0) as usize]
}
