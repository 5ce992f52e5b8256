//! The runs that take some culprit's plaintiffs first. They are kept, since the next edit mostly needs the same ones.

use std::cell::OnceCell;

use itertools::Itertools;

use super::run::{Run, most_to_mend};
use crate::corpus::{Changes, Corpus, LineId};
use crate::learn::blame::{Causes, Ranks, Retrial, Retried, promising, reconsider};
use crate::learn::tuning::{CULPRITS, PLAINTIFFS};

#[derive(Debug, Default)]
pub struct Reruns {
    /// The one that leaves out the fewest, if that is fewer than the first run does.
    pub best: Option<Run>,
    others: Vec<Run>,
}

impl Reruns {
    pub fn runs(&mut self) -> impl Iterator<Item = &mut Run> {
        self.others.iter_mut().chain(&mut self.best)
    }

    /// The runs for the corpus as it now is. Those that were also made before the `changes` are mended.
    pub fn update(
        self,
        corpus: &Corpus,
        changes: &Changes,
        ranks: &Ranks,
        causes: &mut Causes,
        first: &mut Run,
    ) -> Self {
        let earlier = self.others.into_iter().chain(self.best).collect();
        let (reruns, order, tried) = Default::default();
        let mut retrial = Rerunning { corpus, changes, ranks, causes, first, earlier, reruns, order, tried };
        reconsider(corpus, ranks, &mut retrial, CULPRITS);
        retrial.reruns
    }
}

struct Rerunning<'a> {
    corpus: &'a Corpus,
    changes: &'a Changes,
    ranks: &'a Ranks,
    causes: &'a mut Causes,
    first: &'a mut Run,
    /// The runs from before the changes.
    earlier: Vec<Run>,
    reruns: Reruns,
    /// The samples by rank.
    order: OnceCell<Vec<LineId>>,
    /// Several culprits can have the same plaintiffs.
    tried: Vec<Vec<LineId>>,
}

impl Retrial for Rerunning<'_> {
    fn complaints(&mut self) -> Vec<(LineId, Vec<LineId>)> {
        let (corpus, best) = (self.corpus, self.reruns.best.as_mut().unwrap_or(self.first));
        let plaintiffs = best.left_out().map(|id| (self.ranks.of(corpus, id), id)).k_smallest(PLAINTIFFS);
        plaintiffs.map(|(_, id)| (id, best.explain(corpus, id, self.causes).lines.clone())).collect()
    }

    fn copies(&self, culprit: LineId) -> Option<usize> {
        self.corpus.sample(culprit).map(|_| 1)
    }

    fn retry(&mut self, culprit: LineId, plaintiffs: Vec<LineId>) -> Retried {
        let (corpus, best) = (self.corpus, self.reruns.best.as_ref().unwrap_or(self.first));
        let (one_type, fewest) = (best.one_type(), best.left_out().len());
        let plaintiffs = promising(corpus, one_type, plaintiffs, |line| line != culprit && best.is_kept(corpus, line));
        let Some(plaintiffs) = plaintiffs.filter(|plaintiffs| !self.tried.contains(plaintiffs)) else {
            return Retried::NotAtAll;
        };
        let favoured = plaintiffs.iter().copied().chain(best.favoured()).unique().collect_vec();
        self.tried.push(plaintiffs);
        let same = self.earlier.iter().position(|run| run.favoured().eq(favoured.iter().copied()));
        let mended = same.and_then(|at| self.earlier.remove(at).mend(corpus, self.changes, self.ranks, self.causes));
        let run = mended.or_else(|| {
            let order = self.order.get_or_init(|| self.ranks.order(corpus));
            // A worse run is finished all the same if it can be mended, lest every edit make it again.
            Run::in_order(corpus, one_type, favoured, order, fewest.max(most_to_mend(corpus)))
        });
        match run {
            Some(run) if run.left_out().len() < fewest => {
                self.reruns.others.extend(self.reruns.best.replace(run));
                Retried::ForTheBetter
            }
            run => {
                self.reruns.others.extend(run);
                Retried::InVain
            }
        }
    }
}
