//! How well a grammar that is learned from some samples does on others.

mod show;

use serde::{Serialize, Serializer};

use super::excerpt::checked_share;
use super::{Conversion, Corpus, Error, Grammar, ImportFormat, ImportOptions, Monitor, Score, learn};
use crate::budget::Budget;
use crate::evaluate;
use crate::syntax::limits;

/// What to learn from and what to test on. By default a tenth of the samples is held out, once.
#[derive(Clone, Copy, Debug)]
pub struct Experiment<'a> {
    /// The samples and checks to test on, in place of a part of the corpus.
    pub test: Option<&'a Corpus>,
    /// How many of every hundred samples to hold out.
    pub held_out: u8,
    /// How many times to do that, each time with other samples. The results are added up.
    pub folds: u8,
    /// The seed of the split and of the shuffles.
    pub seed: u64,
    /// Held-out phrases of fewer words are ignored.
    pub min_length: usize,
    /// Entries with less than this share of their word's uses are [dropped](Grammar::excerpt) after learning.
    pub min_share: f64,
    /// A lexicon to compare with, in place of the categories of the held-out samples.
    pub gold: Option<&'a Grammar>,
    /// How many sizes of training set to learn from, evenly spaced. More than one make a learning curve.
    pub sizes: u8,
}

impl Default for Experiment<'_> {
    fn default() -> Self {
        Self { test: None, held_out: 10, folds: 1, seed: 0, min_length: 1, min_share: 0.0, gold: None, sizes: 1 }
    }
}

/// It prints as the table of `abgram eval`, and is serialised as its JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Evaluation {
    pub class: String,
    /// With all the training samples.
    #[serde(flatten)]
    pub score: Score,
    /// By how many points the accepted strings exceed the accepted shuffles.
    pub margin: Option<f64>,
    /// The same for the strings and shuffles that are usual.
    pub usual_margin: Option<f64>,
    /// The score at each size, if there are several.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "with_margins")]
    pub curve: Vec<Score>,
}

fn with_margins<S: Serializer>(curve: &[Score], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Point<'a> {
        #[serde(flatten)]
        score: &'a Score,
        margin: Option<f64>,
        usual_margin: Option<f64>,
    }
    let point = |score| Point { score, margin: Score::margin(score), usual_margin: score.weighted.margin() };
    serializer.collect_seq(curve.iter().map(point))
}

impl Corpus {
    /// Learns from this corpus or a part of it, and tests on other phrases. The monitor counts the sizes.
    pub fn evaluate(&self, experiment: Experiment, monitor: &Monitor) -> Result<Evaluation, Error> {
        let Experiment { test, held_out, folds, seed, min_length, min_share, gold, sizes } = experiment;
        if folds == 0 || sizes == 0 || !(1..100).contains(&held_out) {
            return Err(Error::Invalid("an experiment needs a fold, a size, and 1% to 99% held out".into()));
        }
        let (corpus, percent, folds) = (self.snapshot().corpus(), usize::from(held_out), usize::from(folds));
        let mut plan = match test {
            Some(test) => evaluate::Evaluation::against(corpus, test.snapshot().corpus(), seed),
            None if percent * folds > 100 => {
                let reason = format!("{folds} folds cannot each hold out another {percent}% of the samples");
                return Err(Error::Invalid(reason));
            }
            None if corpus.sample_count() < 2 => {
                let name = self.name().display();
                let reason = format!("{name} has too few samples to split; name a second file to test on");
                return Err(Error::Invalid(reason));
            }
            None => evaluate::Evaluation::split(corpus, percent, folds, seed),
        };
        let of_derivations = if gold.is_none() { test.unwrap_or(self).gold() } else { None };
        plan.gold = gold.or(of_derivations.as_ref()).map(Grammar::learned);
        plan.min_length = min_length;
        plan.min_share = checked_share(min_share)?;
        plan.max_length = limits::STRING_WORDS;

        let (mut curve, mut progress) = (Vec::new(), Budget::monitored(sizes.into(), monitor.clone()));
        for size in 1..=sizes {
            curve.push(plan.score(self.snapshot().settings(), f64::from(size) / f64::from(sizes), monitor));
            progress.spend(1).map_err(|_| Error::Cancelled)?;
        }
        let score = curve[curve.len() - 1].clone();
        if sizes == 1 {
            curve.clear();
        }
        Ok(Evaluation {
            class: self.class().to_string(),
            margin: score.margin(),
            usual_margin: score.weighted.margin(),
            score,
            curve,
        })
    }

    /// The lexicon that the derivations use, if the corpus was [imported](Corpus::import) from AUTO.
    pub fn gold(&self) -> Option<Grammar> {
        let (snapshot, conversion) = (self.snapshot(), self.derivations.clone()?);
        let options = ImportOptions { lexicon: true, annotate: None, ..conversion.options };
        let mut importer = Conversion { options, ..conversion }.importer().by_application_only();
        for original in snapshot.originals(snapshot.main_file()) {
            importer.add(ImportFormat::Auto, &String::from(snapshot.text(original)));
        }
        Some(learn(&importer.finish()))
    }
}
