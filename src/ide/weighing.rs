//! The weights of a snapshot. They take a pass over the corpus, so only a small one gets them before an answer.

use std::sync::Arc;

use super::project::reader::Question;
use super::slow::Slow;
use super::snapshot::{Derived, Snapshot};
use crate::budget::Monitor;
use crate::corpus::LineId;
use crate::parse::{Chart, Derivation, Readings};
use crate::weights::{Counts, FEWEST_SAMPLES, Model, Query, Samples};

/// The most words in the samples of a corpus whose weights are learned at once: that takes some 20 ms.
const SMALL: usize = 1_000;

impl Derived for Model {
    const OUTLIVES_CHECKS: bool = true;

    fn derive(snapshot: &Snapshot) -> Self {
        Self::new(Samples::new(snapshot.grammar(), &snapshot.corpus, &kept_lines(snapshot)))
    }
}

impl Derived for Counts {
    const OUTLIVES_CHECKS: bool = true;

    fn derive(snapshot: &Snapshot) -> Self {
        Self::new(snapshot.grammar(), &snapshot.corpus, &kept_lines(snapshot))
    }
}

fn kept_lines(snapshot: &Snapshot) -> Vec<LineId> {
    snapshot.corpus.sequence().iter().copied().filter(|&id| snapshot.left_out(id).is_none()).collect()
}

/// Weights with their slow parts learned, so that no question waits.
pub struct Prepared(Arc<Model>);

impl Derived for Prepared {
    const OUTLIVES_CHECKS: bool = true;

    fn derive(snapshot: &Snapshot) -> Self {
        Self::derive_unless_cancelled(snapshot, &Monitor::default()).expect("nothing cancels it")
    }
}

fn is_small(snapshot: &Snapshot) -> bool {
    let samples = snapshot.corpus.sequence().iter().filter_map(|&id| snapshot.corpus.sample(id));
    snapshot.corpus.sample_count() <= SMALL && samples.flat_map(|phrase| phrase.words()).nth(SMALL).is_none()
}

impl Slow for Prepared {
    fn is_slow(snapshot: &Snapshot) -> bool {
        !is_small(snapshot)
    }

    fn derive_unless_cancelled(snapshot: &Snapshot, monitor: &Monitor) -> Option<Self> {
        let model = model_unless_cancelled(snapshot, monitor)?;
        model.prepare(monitor).then_some(Self(model))
    }
}

/// The part of the weights that the slow ones are learned from.
pub fn model_unless_cancelled(snapshot: &Snapshot, monitor: &Monitor) -> Option<Arc<Model>> {
    if !snapshot.has::<Model>() {
        let samples = Samples::new(snapshot.grammar(), &snapshot.corpus, &kept_lines(snapshot));
        let model = (!monitor.is_cancelled()).then(|| Model::new(samples))?;
        snapshot.memos.get_or_make(|| model);
    }
    (!monitor.is_cancelled()).then(|| snapshot.get())
}

/// Learns all of the snapshot's weights, however long that takes.
pub fn learn_weights(snapshot: &Snapshot) -> Arc<Model> {
    snapshot.get::<Prepared>().0.clone()
}

/// Learns the weights that [`is_odd`] needs, and says whether there are enough samples for anything to be odd.
pub fn learn_oddness(snapshot: &Snapshot) -> bool {
    let has_samples = snapshot.corpus.sample_count() >= FEWEST_SAMPLES;
    if has_samples {
        snapshot.get::<Model>().prepare_scores();
    }
    has_samples
}

/// Whether a question may wait for the weights of a large corpus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    Wait,
    /// It takes the latest that there are, or does without.
    Hurry,
}

/// `None` if there are no samples to learn from, or no time to.
pub fn weights(snapshot: &Snapshot, patience: Patience) -> Option<Arc<Model>> {
    if snapshot.corpus.sample_count() == 0 {
        None
    } else if snapshot.is_learned() && (patience == Patience::Wait || is_small(snapshot)) {
        Some(snapshot.get())
    } else {
        snapshot.latest::<Prepared>().map(|prepared| prepared.0.clone())
    }
}

/// The same for its counts alone, which are ready sooner.
pub fn counted_weights(snapshot: &Snapshot, patience: Patience) -> Option<Arc<Model>> {
    let at_hand = weights(snapshot, patience);
    snapshot.latest::<Model>().or(at_hand)
}

pub fn query<'a>(snapshot: &'a Snapshot, Question { phrase, corpus, .. }: Question<'a>) -> Query<'a> {
    Query { grammar: snapshot.grammar(), phrase, vocabulary: corpus.vocabulary(), written: corpus.types() }
}

/// The first readings of the phrase that `chart` parsed last, the likeliest first.
pub fn readings(snapshot: &Snapshot, chart: &Chart, question: Question, most: usize, patience: Patience) -> Readings {
    match weights_for_choice(snapshot, chart, patience) {
        Some(model) => model.readings(query(snapshot, question), chart, most),
        None => chart.readings(most),
    }
}

/// The likeliest derivation of a sample, a `?` line or a `*` line, by the weights at hand.
pub fn likeliest(snapshot: &Snapshot, id: LineId) -> Option<Derivation> {
    let (phrase, chart) = snapshot.parsed(id)?;
    match weights_for_choice(snapshot, &chart, Patience::Hurry) {
        Some(model) => model.likeliest(query(snapshot, snapshot.question(phrase, snapshot.home(id).0)), &chart),
        None => chart.derivation(),
    }
}

/// Only a choice between derivations calls for the weights.
fn weights_for_choice(snapshot: &Snapshot, chart: &Chart, patience: Patience) -> Option<Arc<Model>> {
    let has_choice = snapshot.corpus.sample_count() > 0 && chart.is_ambiguous();
    // Whoever waits for the likeliest reading asks next whether it is odd, and both parts can be learned at once.
    if has_choice && patience == Patience::Wait && snapshot.is_learned() {
        return Some(learn_weights(snapshot));
    }
    has_choice.then(|| weights(snapshot, patience)).flatten()
}

/// Whether a sentence that the grammar generates is unlike the samples all the same.
pub fn is_odd(snapshot: &Snapshot, question: Question, patience: Patience) -> bool {
    question.phrase.is_sentence()
        && snapshot.corpus.sample_count() >= FEWEST_SAMPLES
        && weights(snapshot, patience).is_some_and(|model| model.score(query(snapshot, question)) < 0.0)
}
