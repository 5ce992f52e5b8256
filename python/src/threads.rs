//! Long calls, which let other Python threads run and stop at Ctrl-C.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, mpsc};
use std::time::Duration;
use std::{mem, process};

use abgram::{Error, Monitor};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors;

/// How often the caller looks for a signal.
const TICK: Duration = Duration::from_millis(20);
/// As much as the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// The pools that no call is using, each with the process that started it.
///
/// Rayon's global pool would hang in a forked child. Nor can two calls share a pool: a thread that is filling one of a
/// grammar's caches might take up the other call meanwhile, and wait for that cache.
static IDLE: Mutex<Vec<(u32, ThreadPool)>> = Mutex::new(Vec::new());

/// Runs `work` on threads of its own, and waits for it without the GIL.
///
/// At a signal the work is cancelled and the exception is raised at once. What cannot be cancelled, such as reading a
/// file, runs to its end in the background.
pub fn run<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&Monitor) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let (pool, monitor) = (take_pool()?, Monitor::default());
    let (sender, mut receiver) = mpsc::channel();
    let watched = monitor.clone();
    pool.spawn(move || {
        // After a signal no one is listening.
        let _ = sender.send(panic::catch_unwind(AssertUnwindSafe(|| work(&watched))));
    });
    loop {
        let receiver = &mut receiver;
        if let Ok(ending) = py.detach(move || receiver.recv_timeout(TICK)) {
            IDLE.lock().expect("nothing panics under this lock").push((process::id(), pool));
            return ending.unwrap_or_else(|panic| panic::resume_unwind(panic)).map_err(errors::raise);
        }
        py.check_signals().inspect_err(|_| monitor.abandon())?;
    }
}

/// Collects the items unless the call is cancelled first.
pub fn collect<T>(items: impl Iterator<Item = T>, monitor: &Monitor) -> Result<Vec<T>, Error> {
    items.map(|item| if monitor.is_cancelled() { Err(Error::Cancelled) } else { Ok(item) }).collect()
}

fn take_pool() -> PyResult<ThreadPool> {
    while let Some((owner, pool)) = IDLE.lock().expect("nothing panics under this lock").pop() {
        if owner == process::id() {
            return Ok(pool);
        }
        // Its threads stayed behind at a fork, so they cannot be told to end.
        mem::forget(pool);
    }
    let pool = ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    pool.map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))
}
