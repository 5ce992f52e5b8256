//! A progress bar for long work, when standard error is a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::Monitor;

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);
const OF_BUDGET: &str = "{percent}% of the budget";

/// Runs `work`, and shows how much of the budget it has spent. Work that spends none has no bar.
pub fn watch<T>(title: &str, budget: u64, work: impl FnOnce(&Monitor) -> T) -> T {
    let monitor = Monitor::default();
    show(title, OF_BUDGET, budget, || spent(&monitor), || work(&monitor))
}

/// Runs `work`, whose monitor counts things such as files.
pub fn count<T>(title: &str, total: u64, things: &str, work: impl FnOnce(&Monitor) -> T) -> T {
    let monitor = Monitor::default();
    show(title, &format!("{{pos}} of {{len}} {things}"), total, || Some(monitor.steps()), || work(&monitor))
}

/// Writes each text as it is found.
pub fn list(
    title: &str,
    budget: u64,
    monitor: &Monitor,
    mut texts: impl Iterator<Item = String>,
    out: &mut dyn Write,
) -> io::Result<()> {
    if io::stdout().is_terminal() {
        // On one screen the bar must be gone before each text is written.
        while let Some(text) = show(title, OF_BUDGET, budget, || spent(monitor), || texts.next()) {
            out.write_all(text.as_bytes())?;
            out.flush()?;
        }
        return Ok(());
    }
    let write_all = || {
        for (count, text) in (1u64..).zip(texts) {
            out.write_all(text.as_bytes())?;
            if count.is_power_of_two() {
                out.flush()?;
            }
        }
        out.flush()
    };
    show(title, OF_BUDGET, budget, || spent(monitor), write_all)
}

fn spent(monitor: &Monitor) -> Option<u64> {
    Some(monitor.steps()).filter(|&steps| steps > 0)
}

/// Runs `work`, and draws `position` out of `length`. The measure is an indicatif template.
fn show<T>(
    title: &str,
    measure: &str,
    length: u64,
    position: impl Fn() -> Option<u64> + Send,
    work: impl FnOnce() -> T,
) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let template = format!("{{msg}} {{bar:30}} {measure}, {{elapsed}}");
            let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::new(length).with_style(style).with_message(title.to_owned());
            let mut wait = PATIENCE;
            while ended.recv_timeout(std::mem::replace(&mut wait, TICK)) == Err(RecvTimeoutError::Timeout) {
                if let Some(position) = position() {
                    bar.set_position(position);
                }
            }
            bar.finish_and_clear();
        });
        let _running = running;
        work()
    })
}
