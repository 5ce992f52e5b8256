//! The weights of a snapshot. They take a pass over the corpus, so only a small one gets them before an answer.

use std::sync::Arc;

use super::project::reader::Question;
use super::snapshot::{Derived, Snapshot};
use crate::parse::{Chart, Derivation};
use crate::weights::{FEWEST_SAMPLES, Model, Query, Samples};

/// The most words in the samples of a corpus whose weights are learned at once: that takes some 20 ms.
const SMALL: usize = 1_000;

impl Derived for Model {
    fn derive(snapshot: &Snapshot) -> Self {
        let kept = snapshot.corpus.sequence().iter().copied().filter(|&id| snapshot.left_out(id).is_none());
        Self::new(Samples::new(snapshot.grammar(), &snapshot.corpus, &Vec::from_iter(kept)))
    }
}

/// Weights with their slow parts learned, so that no question waits.
struct Prepared(Arc<Model>);

impl Derived for Prepared {
    fn derive(snapshot: &Snapshot) -> Self {
        let model = snapshot.get::<Model>();
        model.prepare();
        Self(model)
    }
}

fn is_small(snapshot: &Snapshot) -> bool {
    let samples = snapshot.corpus.sequence().iter().filter_map(|&id| snapshot.corpus.sample(id));
    snapshot.corpus.sample_count() <= SMALL && samples.flat_map(|phrase| phrase.words()).nth(SMALL).is_none()
}

/// Whether the weights at hand are missing or of an earlier text, and too slow to learn before an answer.
pub fn needs_weights(snapshot: &Snapshot) -> bool {
    snapshot.is_learned() && !snapshot.has::<Prepared>() && !is_small(snapshot)
}

/// Learns all of the snapshot's weights, however long that takes.
pub fn learn_weights(snapshot: &Snapshot) -> Arc<Model> {
    snapshot.get::<Prepared>().0.clone()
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

pub fn query<'a>(snapshot: &'a Snapshot, Question { phrase, corpus, .. }: Question<'a>) -> Query<'a> {
    Query { grammar: snapshot.grammar(), phrase, vocabulary: corpus.vocabulary(), written: corpus.types() }
}

/// The likeliest derivation of the phrase that `chart` parsed last. Only a choice calls for the weights.
pub fn likeliest(snapshot: &Snapshot, chart: &Chart, question: Question, patience: Patience) -> Option<Derivation> {
    let has_choice = snapshot.corpus.sample_count() > 0 && chart.count() > 1;
    match has_choice.then(|| weights(snapshot, patience)).flatten() {
        Some(model) => model.likeliest(query(snapshot, question), chart),
        None => chart.derivation(),
    }
}

/// Whether a phrase that the grammar generates is unlike the samples all the same.
pub fn is_odd(snapshot: &Snapshot, question: Question, patience: Patience) -> bool {
    snapshot.corpus.sample_count() >= FEWEST_SAMPLES
        && weights(snapshot, patience).is_some_and(|model| model.score(query(snapshot, question)) < 0.0)
}
