//! Learning that has choices to make.

use super::{Corpus, Monitor, Outcome, Settings};

/// Learning that may take long. It owns all that it needs, so it can run on another thread.
#[derive(Debug)]
pub struct Search {
    pub(super) corpus: Corpus,
    pub(super) settings: Settings,
}

impl Search {
    pub fn budget(&self) -> u64 {
        self.settings.budget
    }

    pub fn run(self, _: &Monitor) -> Outcome {
        super::learner::without_search(&self.corpus, self.settings)
    }
}
