//! The conflicts of a corpus that is far from its class, which can be tens of thousands.
//!
//! An editor shows only some, so they are explained on request. What one cites does not depend on which others are
//! asked for: it is the sample's nearest neighbours, or failing those the basis of the kept samples in the order of the text.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::basis::TextBasis;
use crate::corpus::{Corpus, LineId};
use crate::learn::blame::{Causes, Conflict};
use crate::learn::outcome::{LeftOut, Why};
use crate::learn::tuning::NEAR_AMONG_MANY;
use crate::parallel;
use crate::unify::OneType;

/// Speed only. More conflicts than this are no screenful, so they are shared among threads and not remembered.
const REMEMBERED: usize = 1_000;

/// Explains deferred conflicts, and remembers the last ones while their corpus is edited.
#[derive(Debug, Default)]
pub struct Explainer {
    causes: Option<Causes>,
    basis: Option<TextBasis>,
}

impl Explainer {
    /// Each of `wanted` with its reason worked out. `all` are the samples that the corpus leaves out.
    pub fn explain(&mut self, corpus: &Corpus, all: &[LeftOut], wanted: &[LeftOut]) -> Vec<LeftOut> {
        let mut explained = wanted.to_vec();
        let mut deferred = explained.iter_mut().filter(|it| matches!(it.why, Why::Deferred(_))).collect_vec();
        let Some(&Why::Deferred(one_type)) = deferred.first().map(|first| &first.why) else { return explained };
        if self.causes.as_ref().is_some_and(|causes| causes.one_type() != one_type) {
            *self = Self::default();
        }
        let is_left_out = left_out_by_id(corpus, all);
        let is_kept = |id: LineId| !is_left_out[id.index()] && corpus.is_definite(id);

        let lines = deferred.iter().map(|left_out| left_out.line).collect_vec();
        let near = self.explain_near(corpus, one_type, &lines, is_kept);
        let distant = lines.iter().zip(&near).filter(|(_, near)| near.is_none()).map(|(&id, _)| id).collect_vec();
        let mut distant = self.explain_distant(corpus, one_type, &distant, is_kept).into_iter();
        for (left_out, near) in deferred.iter_mut().zip(near) {
            left_out.why = Why::Conflict(near.or_else(|| distant.next()).expect("it is near or distant"));
        }
        explained
    }

    fn explain_near(
        &mut self,
        corpus: &Corpus,
        one_type: OneType,
        lines: &[LineId],
        is_kept: impl Fn(LineId) -> bool + Sync,
    ) -> Vec<Option<Arc<Conflict>>> {
        let start = || Causes::new(one_type).reading(NEAR_AMONG_MANY);
        let causes = self.causes.get_or_insert_with(start);
        if lines.len() > REMEMBERED {
            return parallel::map_with(lines, start, |causes, &id| causes.read_near(corpus, &[id], &is_kept).conflict);
        }
        let wanted: FxHashSet<LineId> = lines.iter().copied().collect();
        causes.retain(corpus, |id| wanted.contains(&id));
        lines.iter().map(|&id| causes.find_near(corpus, &[id], &is_kept)).collect()
    }

    fn explain_distant(
        &mut self,
        corpus: &Corpus,
        one_type: OneType,
        lines: &[LineId],
        is_kept: impl Fn(LineId) -> bool,
    ) -> Vec<Arc<Conflict>> {
        if lines.is_empty() {
            return Vec::new();
        }
        let basis = self.basis.get_or_insert_with(|| TextBasis::new(corpus, one_type));
        basis.catch_up(corpus, is_kept);
        basis.explain(corpus, lines)
    }
}

/// Whether each line is among the left-out samples, by its index.
pub fn left_out_by_id(corpus: &Corpus, all: &[LeftOut]) -> Vec<bool> {
    let mut is_left_out = vec![false; corpus.ids_used()];
    for left_out in all {
        is_left_out[left_out.line.index()] = true;
    }
    is_left_out
}
