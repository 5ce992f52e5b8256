//! A search on a thread of its own. Dropping it stops the search.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crate::learn::{Monitor, Outcome, Search};

#[derive(Debug)]
pub struct Background {
    pub monitor: Monitor,
    pub started: Instant,
    result: Receiver<Option<Outcome>>,
}

impl Background {
    /// `wake` is called once the search has ended.
    pub fn spawn(search: Search, wake: impl FnOnce() + Send + 'static) -> Self {
        let ((sender, result), monitor) = (mpsc::channel(), Monitor::default());
        let watched = monitor.clone();
        std::thread::spawn(move || {
            let _ = sender.send(catch_unwind(AssertUnwindSafe(|| search.run(&watched))).ok());
            wake();
        });
        Self { monitor, started: Instant::now(), result }
    }

    /// The result, if it comes within `patience` of the start: `Some(None)` after a panic.
    pub fn wait(&self, patience: Duration) -> Option<Option<Outcome>> {
        self.result.recv_timeout(patience.saturating_sub(self.started.elapsed())).ok()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}
