//! Values that take a pass over the corpus, and so must stay off the path of an edit.

use std::sync::Arc;

use super::snapshot::{Derived, Snapshot};
use crate::budget::Monitor;

/// Where such a value is quick it is derived at once. Otherwise the last one stands in until a [`review`](super::review).
pub trait Slow: Derived {
    /// It is asked at each edit.
    fn is_slow(snapshot: &Snapshot) -> bool;

    /// [`Derived::derive`], which may give up once the monitor is cancelled.
    fn derive_unless_cancelled(snapshot: &Snapshot, _monitor: &Monitor) -> Option<Self> {
        Some(Self::derive(snapshot))
    }
}

impl Snapshot {
    /// The value if that takes no time, and otherwise the latest that there is.
    pub fn at_hand<T: Slow>(&self) -> Option<Arc<T>> {
        if self.is_learned() && !self.lacks::<T>() { Some(self.get()) } else { self.latest() }
    }

    /// Whether the value waits for a review.
    pub(super) fn lacks<T: Slow>(&self) -> bool {
        self.is_learned() && !self.has::<T>() && T::is_slow(self)
    }

    pub(super) fn make_up<T: Slow>(&self, monitor: &Monitor) {
        if let Some(value) = T::derive_unless_cancelled(self, monitor) {
            self.memos.get_or_make(|| value);
        }
    }
}
