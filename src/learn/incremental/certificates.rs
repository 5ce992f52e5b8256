//! The samples that a run leaves out, and why it may.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::corpus::{Corpus, LineId};

/// Lines that rule a sample out. It holds while they are all kept, and their turns come before the sample's.
pub type Certificate = SmallVec<[LineId; 4]>;

/// Each left-out sample, with its certificate once that has been found.
#[derive(Clone, Debug, Default)]
pub struct Certificates {
    of_sample: FxHashMap<LineId, Option<Certificate>>,
    /// The same samples by index, which is quicker to ask.
    is_left_out: Vec<bool>,
}

impl Certificates {
    pub fn contains(&self, id: LineId) -> bool {
        self.is_left_out.get(id.index()) == Some(&true)
    }

    pub fn is_kept(&self, corpus: &Corpus, id: LineId) -> bool {
        !self.contains(id) && corpus.is_definite(id)
    }

    pub fn len(&self) -> usize {
        self.of_sample.len()
    }

    pub fn get(&self, id: LineId) -> Option<&Certificate> {
        if self.contains(id) { self.of_sample[&id].as_ref() } else { None }
    }

    pub fn lacks_certificate(&self, id: LineId) -> bool {
        self.contains(id) && self.of_sample[&id].is_none()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (LineId, Option<&Certificate>)> {
        self.of_sample.iter().map(|(&id, certificate)| (id, certificate.as_ref()))
    }

    pub fn insert(&mut self, id: LineId, certificate: Option<Certificate>) {
        if self.is_left_out.len() <= id.index() {
            self.is_left_out.resize(id.index() + 1, false);
        }
        self.is_left_out[id.index()] = true;
        self.of_sample.insert(id, certificate);
    }

    pub fn remove(&mut self, id: LineId) {
        if self.contains(id) {
            self.is_left_out[id.index()] = false;
            self.of_sample.remove(&id);
        }
    }
}
