//! A progress bar for long work, when standard error is a terminal.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::learn::Monitor;

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);

/// Runs `work`, and shows how many of `budget` steps its monitor has counted.
pub fn watch<T>(title: &str, budget: u64, work: impl FnOnce(&Monitor) -> T) -> T {
    let monitor = Monitor::default();
    watch_monitor(title, budget, &monitor, || work(&monitor))
}

/// The same for a monitor that may have counted steps before.
pub fn watch_monitor<T>(title: &str, budget: u64, monitor: &Monitor, work: impl FnOnce() -> T) -> T {
    show(title, "{msg} {bar:30} {percent}% of the budget, {elapsed}", budget, || monitor.steps(), work)
}

/// Runs `work`, and draws `position` out of `length` in an indicatif template.
pub fn show<T>(
    title: &str,
    template: &str,
    length: u64,
    position: impl Fn() -> u64 + Send,
    work: impl FnOnce() -> T,
) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::new(length).with_style(style).with_message(title.to_owned());
            let mut wait = PATIENCE;
            while ended.recv_timeout(std::mem::replace(&mut wait, TICK)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(position());
            }
            bar.finish_and_clear();
        });
        let _running = running;
        work()
    })
}
