//! Contexts that mostly have one outcome, and now and then another (Dickinson and Meurers 2003).

use rustc_hash::FxHashMap;

use crate::weights::hash::Key;

/// Added to the counts of other uses, so that a ratio of small counts stays small.
const PRIOR: f64 = 0.3;

/// A context and its outcome.
pub type Event = (Key, Key);

#[derive(Clone, Copy, Default)]
struct Tally {
    total: u32,
    /// The count of the commonest outcome.
    most: u32,
}

#[derive(Default)]
pub struct Variation {
    counts: FxHashMap<Event, u32>,
    tallies: FxHashMap<Key, Tally>,
}

impl Variation {
    pub fn new(events: impl IntoIterator<Item = Event>) -> Self {
        let mut variation = Self::default();
        for (context, outcome) in events {
            let count = variation.counts.entry((context, outcome)).or_default();
            let tally = variation.tallies.entry(context).or_default();
            *count += 1;
            tally.total += 1;
            tally.most = tally.most.max(*count);
        }
        variation
    }

    /// The log of how far the usual outcome outnumbers this one elsewhere, times its share of the other outcomes.
    pub fn surprise(&self, event: Event) -> f64 {
        let (count, Tally { total, most }) = (self.counts[&event], self.tallies[&event.0]);
        if count == total || (count == most && most > 1) {
            return 0.0;
        }
        let odds = (f64::from(most) + PRIOR) / (f64::from(count - 1) + PRIOR);
        libm::log(odds) * f64::from(most) / f64::from(total - count)
    }
}
