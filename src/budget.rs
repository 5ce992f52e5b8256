//! Steps, not seconds, so that a search ends the same way on every machine.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Lets another thread watch and stop the work that a [`Budget`] pays for.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<(AtomicU64, AtomicBool)>);

impl Monitor {
    pub fn steps(&self) -> u64 {
        self.0.0.load(Relaxed)
    }

    /// Makes the budget run out at once.
    pub fn cancel(&self) {
        self.0.1.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.1.load(Relaxed)
    }
}

/// The budget ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhausted;

/// The steps left to a search. A step is a small, roughly constant amount of work, such as merging
/// two types; tens of millions take a second.
#[derive(Debug)]
pub struct Budget {
    limit: u64,
    spent: u64,
    monitor: Monitor,
}

impl Budget {
    pub fn new(limit: u64) -> Self {
        Self::monitored(limit, Monitor::default())
    }

    pub fn monitored(limit: u64, monitor: Monitor) -> Self {
        Self { limit, spent: 0, monitor }
    }

    pub fn spend(&mut self, steps: u64) -> Result<(), Exhausted> {
        self.spent = self.spent.saturating_add(steps);
        self.monitor.0.0.store(self.spent, Relaxed);
        if self.spent > self.limit || self.monitor.is_cancelled() { Err(Exhausted) } else { Ok(()) }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn left(&self) -> u64 {
        if self.monitor.is_cancelled() { 0 } else { self.limit.saturating_sub(self.spent) }
    }

    /// Runs `work` with at most `steps` of what is left.
    pub fn within<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let limit = self.limit;
        self.limit = limit.min(self.spent.saturating_add(steps));
        let result = work(self);
        self.limit = limit;
        result
    }
}
