//! The few labels that stand for all the kinds of phrase in a corpus.

use super::spans::LABELS;
use crate::grammar::{Node, Slash, TypeId};
use crate::weights::ranked::ranked;
use crate::weights::samples::Tree;

/// The first two labels are for any phrase of either slash. The others are for the commonest slashes with types.
pub struct Labels(Vec<(Slash, Option<TypeId>)>);

impl Labels {
    pub fn learn(samples: &[&Tree]) -> Self {
        let kinds = samples.iter().flat_map(|sample| &sample.steps).filter_map(|step| match step.node {
            Node::Apply(slash) => Some((slash, Some(step.ty))),
            _ => None,
        });
        let spare = [(Slash::Forward, None), (Slash::Backward, None)];
        Self(spare.into_iter().chain(ranked(kinds).into_iter().map(|(kind, _)| kind)).take(LABELS).collect())
    }

    pub fn of_phrase(&self, slash: Slash, ty: Option<TypeId>) -> usize {
        self.0.iter().position(|&kind| kind == (slash, ty)).unwrap_or(slash as usize)
    }

    /// The slash of each label that is in use.
    pub fn slashes(&self) -> impl Iterator<Item = Slash> {
        self.0.iter().map(|&(slash, _)| slash)
    }
}
