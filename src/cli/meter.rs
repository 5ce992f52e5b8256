//! Work that may take exponential time: its budget, its progress bar, and what to say when it is cut short.

use std::io::{self, IsTerminal, Write};

use super::{Status, progress, report};
use crate::ide::Snapshot;
use crate::learn::{Budget, Exhausted, Monitor};

pub struct Meter {
    title: &'static str,
    steps: u64,
    monitor: Monitor,
    budget: Budget,
}

/// How many items a list had, and whether that was all.
pub struct Listed {
    pub count: usize,
    pub is_cut_short: bool,
}

impl Meter {
    /// With the budget that the project sets.
    pub fn new(title: &'static str, project: &Snapshot) -> Self {
        let (steps, monitor) = (project.settings().budget, Monitor::default());
        Self { title, steps, budget: Budget::monitored(steps, monitor.clone()), monitor }
    }

    pub fn run<T>(&mut self, work: impl FnOnce(&mut Budget) -> T) -> T {
        progress::watch_monitor(self.title, self.steps, &self.monitor, || work(&mut self.budget))
    }

    /// Gives `work` an even share of what is left to it and to the `later` tasks after it.
    pub fn share<T>(&mut self, later: u64, work: impl FnOnce(&mut Budget) -> T) -> T {
        self.run(|budget| budget.within(budget.left() / (later + 1), work))
    }

    /// Writes each text as `next` finds it, which is told how many came before.
    pub fn list(
        &mut self,
        out: &mut dyn Write,
        mut next: impl FnMut(usize, &mut Budget) -> Result<Option<String>, Exhausted>,
    ) -> io::Result<Listed> {
        let mut count = 0;
        // On one screen the bar must be gone before each text is written.
        let shares_screen = io::stdout().is_terminal();
        loop {
            let ending = self.run(|budget| -> io::Result<_> {
                loop {
                    match next(count, budget) {
                        Ok(Some(text)) if !shares_screen || text.is_empty() => {
                            count += 1;
                            out.write_all(text.as_bytes())?;
                            if count.is_power_of_two() {
                                out.flush()?;
                            }
                        }
                        ending => return Ok(ending),
                    }
                }
            })?;
            let text = ending.clone().ok().flatten();
            out.write_all(text.as_deref().unwrap_or_default().as_bytes())?;
            out.flush()?;
            match text {
                Some(_) => count += 1,
                None => return Ok(Listed { count, is_cut_short: ending.is_err() }),
            }
        }
    }

    /// Warns that the budget ran out, with this consequence.
    pub fn warn(&self, consequence: impl std::fmt::Display) -> Status {
        let steps = self.steps;
        report::note(format_args!(
            "warning[undecided]: the budget of {steps} steps was not enough, so {consequence}; `--budget` sets a larger one"
        ));
        Status::Faulty
    }
}
