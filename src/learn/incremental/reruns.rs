//! The runs that take some culprit's plaintiffs first. They are kept, since the next edit mostly needs the same ones.

use itertools::Itertools;

use super::run::{Run, Setting};
use crate::corpus::{Changes, LineId};
use crate::learn::blame::{Retrial, Retried, promising, reconsider};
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
    pub fn update(self, changes: &Changes, setting: Setting, first: &mut Run) -> Self {
        let (corpus, ranks) = (setting.corpus, setting.ranks);
        let earlier = self.others.into_iter().chain(self.best).collect();
        let (reruns, tried) = Default::default();
        let mut retrial = Rerunning { setting, changes, first, earlier, reruns, tried };
        reconsider(corpus, ranks, &mut retrial, CULPRITS);
        retrial.reruns
    }
}

struct Rerunning<'a, 'b> {
    setting: Setting<'a>,
    changes: &'b Changes,
    first: &'b mut Run,
    /// The runs from before the changes.
    earlier: Vec<Run>,
    reruns: Reruns,
    /// Several culprits can have the same plaintiffs.
    tried: Vec<Vec<LineId>>,
}

impl Retrial for Rerunning<'_, '_> {
    fn complaints(&mut self) -> Vec<(LineId, Vec<LineId>)> {
        let Setting { corpus, ranks, causes } = &mut self.setting;
        let best = self.reruns.best.as_mut().unwrap_or(self.first);
        let plaintiffs = best.left_out().map(|id| (ranks.of(corpus, id), id)).k_smallest(PLAINTIFFS);
        plaintiffs.map(|(_, id)| (id, best.explain(corpus, id, causes).lines.clone())).collect()
    }

    fn copies(&self, culprit: LineId) -> Option<usize> {
        self.setting.corpus.sample(culprit).map(|_| 1)
    }

    fn retry(&mut self, culprit: LineId, plaintiffs: Vec<LineId>) -> Retried {
        let (corpus, best) = (self.setting.corpus, self.reruns.best.as_ref().unwrap_or(self.first));
        let others = |line| line != culprit && best.is_kept(corpus, line);
        let plaintiffs = promising(corpus, best.one_type(), plaintiffs, others);
        let Some(plaintiffs) = plaintiffs.filter(|plaintiffs| !self.tried.contains(plaintiffs)) else {
            return Retried::NotAtAll;
        };
        let favoured = plaintiffs.iter().copied().chain(best.favoured()).unique().collect_vec();
        self.tried.push(plaintiffs);
        let run = match self.earlier.iter().position(|run| run.favoured().eq(favoured.iter().copied())) {
            Some(same) => {
                let mut run = self.earlier.remove(same);
                run.mend(self.changes, &mut self.setting);
                run
            }
            None => best.favouring(favoured, &mut self.setting),
        };
        if run.left_out().len() >= best.left_out().len() {
            self.reruns.others.push(run);
            return Retried::InVain;
        }
        self.reruns.others.extend(self.reruns.best.replace(run));
        Retried::ForTheBetter
    }
}
