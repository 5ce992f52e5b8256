//! Steps, not seconds, so that a search ends the same way on every machine.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// The steps between two calls of a monitor's callback: a few milliseconds.
const POLLING_STEPS: u64 = 100_000;

/// Watches and stops a long call. Its clones watch and stop the same one.
#[derive(Clone, Default)]
pub struct Monitor {
    steps: Arc<AtomicU64>,
    is_cancelled: Arc<AtomicBool>,
    /// Whether the result is of no use once the call is cancelled.
    is_discarding: Arc<AtomicBool>,
    should_cancel: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Monitor {
    /// A monitor for where there is no second thread. The call itself gives `should_cancel` its steps so far, every
    /// few milliseconds, and is cancelled once that returns `true`.
    pub fn polling(should_cancel: impl Fn(u64) -> bool + Send + Sync + 'static) -> Self {
        let monitor = Self::default();
        let steps = monitor.steps.clone();
        Self { should_cancel: Some(Arc::new(move || should_cancel(steps.load(Relaxed)))), ..monitor }
    }

    /// How far the call has come.
    pub fn steps(&self) -> u64 {
        self.steps.load(Relaxed)
    }

    /// Makes the budget run out at once.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Cancels a call whose result nobody will read, so that it need not put together what it has found.
    pub fn abandon(&self) {
        self.clone().discarding().cancel();
    }

    /// Makes any later cancelling, such as a callback's, [abandon](Monitor::abandon) the call.
    pub fn discarding(self) -> Self {
        self.is_discarding.store(true, Relaxed);
        self
    }

    /// Whether it has been cancelled, by [`Monitor::cancel`] or by its callback.
    pub fn is_cancelled(&self) -> bool {
        // Work that counts no steps asks here, and nowhere else.
        self.poll();
        self.was_cancelled()
    }

    fn was_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    /// A monitor that stops with this one, and has its own count of steps.
    pub(crate) fn inner(&self) -> Self {
        Self { steps: Arc::default(), ..self.clone() }
    }

    fn poll(&self) {
        if !self.was_cancelled() && self.should_cancel.as_ref().is_some_and(|should_cancel| should_cancel()) {
            self.cancel();
        }
    }
}

impl std::fmt::Debug for Monitor {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Monitor").field("steps", &self.steps).field("is_cancelled", &self.is_cancelled).finish()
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
    next_poll: u64,
    monitor: Monitor,
}

impl Budget {
    pub fn new(limit: u64) -> Self {
        Self::monitored(limit, Monitor::default())
    }

    pub fn monitored(limit: u64, monitor: Monitor) -> Self {
        Self { limit, spent: 0, next_poll: 0, monitor }
    }

    pub fn spend(&mut self, steps: u64) -> Result<(), Exhausted> {
        self.spent = self.spent.saturating_add(steps);
        self.monitor.steps.store(self.spent, Relaxed);
        if self.spent >= self.next_poll {
            self.next_poll = self.spent.saturating_add(POLLING_STEPS);
            self.monitor.poll();
        }
        if self.spent > self.limit || self.monitor.was_cancelled() { Err(Exhausted) } else { Ok(()) }
    }

    /// Pays for work that goes on once the steps have run out, as the answer needs it. Only abandoning stops that.
    pub fn charge(&mut self, steps: u64) -> Result<(), Exhausted> {
        self.spend(steps).or_else(|exhausted| if self.is_abandoned() { Err(exhausted) } else { Ok(()) })
    }

    pub fn is_cancelled(&self) -> bool {
        self.monitor.was_cancelled()
    }

    pub fn is_abandoned(&self) -> bool {
        self.is_cancelled() && self.monitor.is_discarding.load(Relaxed)
    }

    pub fn monitor(&self) -> &Monitor {
        &self.monitor
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn left(&self) -> u64 {
        if self.monitor.was_cancelled() { 0 } else { self.limit.saturating_sub(self.spent) }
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
