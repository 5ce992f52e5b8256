//! The uses of words that are most likely to be mistakes.
//!
//! A model that has not seen a sample says how surprising each of its words is. A word becomes a suspect only if
//! something much commoner could stand in its place, so that each comes with a likelier analysis and counts.

pub mod dependencies;
pub mod derivations;

use super::hash::{Key, draw, key};

/// A use is suspect only beside one that is this many times as common. A word may well have two uses.
const LOPSIDED: u32 = 3;
/// From this ratio on, the counts speak for themselves.
pub const OVERWHELMING: u32 = 8;
const MOST_EXAMPLES: usize = 3;

/// A word of a sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub sample: usize,
    pub position: usize,
}

#[derive(Debug)]
pub struct Suspect<Slip> {
    pub at: Use,
    /// Higher for a likelier mistake. From 1 on, it is worth a note that nobody has asked for.
    pub doubt: f64,
    pub slip: Slip,
    pub counts: Counts,
    /// Words of other samples that are used in the usual way.
    pub examples: Vec<Use>,
}

impl<Slip> Suspect<Slip> {
    pub fn is_striking(&self) -> bool {
        self.doubt >= 1.0 && self.counts.are_overwhelming()
    }
}

/// How often the suspect use occurs, this time included, and how often the usual one does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub here: u32,
    pub usual: u32,
}

impl Counts {
    fn if_lopsided(here: u32, usual: u32) -> Option<Self> {
        (usual / LOPSIDED >= here).then_some(Self { here, usual })
    }

    fn are_overwhelming(self) -> bool {
        self.usual / OVERWHELMING >= self.here
    }
}

/// The part of the corpus that a sample is judged with. Taking turns would give one fold all of a recurring pattern.
fn fold_of(sample: usize, folds: usize) -> usize {
    draw(key([sample as Key]), folds)
}
