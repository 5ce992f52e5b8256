//! Slow work on a thread of its own. Dropping it stops the work.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tower_lsp_server::Client;
use tower_lsp_server::ls_types::ProgressToken;

use super::outbox::Outbox;
use crate::budget::Monitor;

/// How long a search runs before its progress is shown, and then between two reports.
const PROGRESS_TICK: Duration = Duration::from_millis(300);

static SEARCHES: AtomicU64 = AtomicU64::new(0);

#[derive(Debug)]
pub struct Background<T> {
    pub token: ProgressToken,
    /// Dropping it ends the progress bar.
    shown: Option<oneshot::Sender<()>>,
    pub monitor: Monitor,
    pub started: Instant,
    result: Receiver<Option<T>>,
    /// Nothing is sent: its end is the signal.
    _wanted: Sender<()>,
}

impl<T: Send + 'static> Background<T> {
    /// `wake` is called once the work has ended.
    pub fn spawn(work: impl FnOnce(&Monitor) -> T + Send + 'static, wake: impl FnOnce() + Send + 'static) -> Self {
        Self::spawn_after(Duration::ZERO, work, wake)
    }

    /// The same after a delay. If it is dropped by then, the work is never begun.
    pub fn spawn_after(
        delay: Duration,
        work: impl FnOnce(&Monitor) -> T + Send + 'static,
        wake: impl FnOnce() + Send + 'static,
    ) -> Self {
        let ((sender, result), (_wanted, dropped), monitor) = (mpsc::channel(), mpsc::channel(), Monitor::default());
        let (watched, started) = (monitor.clone(), Instant::now() + delay);
        std::thread::spawn(move || {
            if dropped.recv_timeout(delay) == Err(RecvTimeoutError::Disconnected) {
                return;
            }
            let _ = sender.send(catch_unwind(AssertUnwindSafe(|| work(&watched))).ok());
            wake();
        });
        let token = ProgressToken::String(format!("abgram/search/{}", SEARCHES.fetch_add(1, Ordering::Relaxed)));
        Self { token, shown: None, monitor, started, result, _wanted }
    }

    pub fn show_progress(&mut self, outbox: &Outbox, budget: u64) {
        let (shown, ended) = oneshot::channel();
        self.shown = Some(shown);
        let (token, monitor) = (self.token.clone(), self.monitor.clone());
        outbox
            .spawn(move |client| report_progress(client, token, move || monitor.steps() as f64 / budget as f64, ended));
    }

    /// The result, if it comes within `patience` of the start: `Some(None)` after a panic.
    pub fn wait(&self, patience: Duration) -> Option<Option<T>> {
        self.result.recv_timeout(patience.saturating_sub(self.started.elapsed())).ok()
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.monitor.abandon();
    }
}

async fn report_progress(
    client: Client,
    token: ProgressToken,
    spent: impl Fn() -> f64,
    mut ended: oneshot::Receiver<()>,
) {
    let has_ended = tokio::time::timeout(PROGRESS_TICK, &mut ended).await.is_ok();
    if has_ended || client.create_work_done_progress(token.clone()).await.is_err() {
        return;
    }
    let bar = client.progress(token, "Searching for a grammar").with_percentage(0).with_cancel_button().begin().await;
    while tokio::time::timeout(PROGRESS_TICK, &mut ended).await.is_err() {
        let percentage = (100.0 * spent()).min(100.0) as u32;
        bar.report_with_message(format!("{percentage}% of the budget"), percentage, None).await;
    }
    bar.finish().await;
}
