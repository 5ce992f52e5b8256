//! How far a change of the assignments reaches.

use rustc_hash::FxHashSet;

use crate::corpus::{Corpus, LineId};
use crate::grammar::WordId;
use crate::unify::OneType;

/// The assignments of a corpus as they were last seen.
#[derive(Debug, Default)]
pub struct Assignments {
    lines: Vec<LineId>,
    /// Each word of each line, and whether it is held to one type.
    entries: FxHashSet<(LineId, WordId, bool)>,
}

impl Assignments {
    /// The words whose assignments have changed, if those are just more equations on words that have one type anyway.
    /// Otherwise the samples themselves may now say something else.
    pub fn catch_up(&mut self, corpus: &Corpus, one_type: OneType) -> Option<Vec<WordId>> {
        if self.lines == corpus.assignments() {
            return Some(Vec::new());
        }
        self.lines = corpus.assignments().to_vec();
        let earlier = std::mem::take(&mut self.entries);
        for &line in &self.lines {
            self.entries.extend(corpus[line].words().map(|word| (line, word, one_type.holds_for(corpus, word))));
        }
        let changed = self.entries.symmetric_difference(&earlier);
        changed.map(|&(_, word, has_one)| (has_one && one_type != OneType::IfAssigned).then_some(word)).collect()
    }
}
