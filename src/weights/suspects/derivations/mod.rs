//! Suspects by the derivations alone: a word has a rare type, where one that it often has would do.

mod retyping;
mod uses;
mod variation;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::retyping::Slip;
use self::retyping::{Places, Retyping};
use self::uses::Uses;
use super::{Suspect, Use, fold_of};
use crate::budget::Monitor;
use crate::parallel;
use crate::weights::structure::Parser;
use crate::weights::{MOST_WORDS, Model};

/// Each sample is read by a parser that has learned from the other folds.
const FOLDS: usize = 2;
/// Punctuation has many rare types through no fault, so its surprise counts for this much.
const SIGN_WEIGHT: f64 = 0.3;
/// From this surprise on, a use is worth a note that nobody has asked for.
const STRIKING: f64 = 4.0;

/// The first `count` suspects that `accepts`, at most one for each sample and the worst first.
///
/// Only the samples that are `judged` can have one. `None` if it was cancelled.
pub fn suspects(
    model: &Model,
    judged: &[usize],
    count: usize,
    accepts: impl Fn(&Suspect<Slip>) -> bool,
    monitor: &Monitor,
) -> Option<Vec<Suspect<Slip>>> {
    let (samples, tokens) = (model.samples(), model.tokens());
    let places = Places::new(samples);
    let has_rare_type =
        |&sample: &usize| samples.trees[sample].entries.len() <= MOST_WORDS && places.rare_in(sample).next().is_some();
    let judged = judged.iter().copied().filter(has_rare_type).collect_vec();
    if judged.is_empty() {
        return Some(Vec::new());
    }
    let trees = samples.trees.iter().collect_vec();
    let learn_without = |fold| {
        let others = (0..trees.len()).filter(|&sample| fold_of(sample, FOLDS) != fold);
        Parser::learn(tokens, &others.map(|sample| trees[sample]).collect_vec(), monitor)
    };
    let parsers: Vec<Parser> = parallel::jobs(FOLDS, learn_without).into_iter().collect::<Option<_>>()?;
    let sentences = trees.iter().map(|tree| tokens.of_sample(tree)).collect_vec();
    let read = |sample: usize| parsers[fold_of(sample, FOLDS)].read(tokens, &sentences[sample]);

    let uses = Uses::new(samples, &sentences);
    let doubts = |&sample: &usize| {
        if monitor.is_cancelled() {
            return Vec::new();
        }
        let (own, dependents) = (uses.of_words(sample, &read(sample)), uses.of_dependents(sample));
        let doubt = |at: Use| {
            let weight = if sentences[sample][at.position].has_letters { 1.0 } else { SIGN_WEIGHT };
            (weight * (own[at.position] + dependents[at.position]) / STRIKING, at)
        };
        places.rare_in(sample).map(doubt).collect()
    };
    let mut ranked = parallel::map(&judged, doubts).concat();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));

    let retyping = Retyping::new(&places, tokens, &sentences);
    let (mut suspects, mut named, mut rivals) = (Vec::new(), FxHashSet::default(), FxHashMap::default());
    for (doubt, at) in ranked {
        if suspects.len() == count || monitor.is_cancelled() {
            break;
        }
        if named.contains(&at.sample) {
            continue;
        }
        let rival = rivals.entry(at.sample).or_insert_with(|| retyping.rival(at.sample, &read(at.sample)));
        if let Some(suspect) = retyping.suspect(at, doubt, rival).filter(&accepts) {
            named.insert(at.sample);
            suspects.push(suspect);
        }
    }
    (!monitor.is_cancelled()).then_some(suspects)
}
