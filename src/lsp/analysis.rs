//! One open document's project, with the work on it that runs on other threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use super::abilities::Abilities;
use super::background::Background;
use super::files::Files;
use super::treebank::Treebank;
use crate::budget::Monitor;
use crate::ide::{self, Host, Snapshot};
use crate::learn::Outcome;
use crate::parallel;

/// How long after its start a search that should be quick is waited for, before a question gets the last result.
pub const PATIENCE: Duration = Duration::from_millis(250);
/// How long diagnostics wait for such a search, or for the first run of the checks.
const WITHHOLDING: Duration = Duration::from_secs(1);
/// How long a slow search is put off, as the next keystroke would make it void before it could be stopped.
const SEARCH_DELAY: Duration = Duration::from_millis(150);
/// No search of more samples than this is expected to be quick.
const MANY_SAMPLES: usize = 1_000;

/// Called when work on another thread has ended.
pub trait Wake: FnOnce() + Clone + Send + 'static {}

impl<T: FnOnce() + Clone + Send + 'static> Wake for T {}

#[derive(Debug, Default)]
pub struct Analysis {
    /// `None` until it is read, and after a panic.
    pub host: Option<Host>,
    /// Whether the text has changed since the project last caught up with it.
    pub is_stale: bool,
    /// Whether the client has yet to be told the present diagnostics.
    pub is_unpublished: bool,
    /// Until when they wait for the search or the checks, so that the client need not be told twice.
    withheld_until: Option<Instant>,
    /// Whether the client has had diagnostics that no work was still to add to.
    has_settled: bool,
    pub search: Option<Background<Outcome>>,
    /// Whether the last search, be it finished or not, outlasted [`PATIENCE`].
    was_search_slow: bool,
    checks: Option<Background<()>>,
    /// It says whether it has changed the diagnostics. One that is cancelled stays until it ends, so none pile up.
    review: Option<Background<bool>>,
    /// Whether the checks or a review of this text have panicked.
    has_review_failed: bool,
    /// Whether what the client has drawn from earlier answers may have changed without an edit of this document.
    pub needs_redrawing: bool,
    /// For a document of another format.
    pub treebank: Option<Treebank>,
}

impl Analysis {
    pub fn new(treebank: Option<Treebank>) -> Self {
        Self { is_stale: treebank.is_none(), treebank, ..Self::default() }
    }

    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.host.as_ref().map(Host::snapshot)
    }

    /// After a panic the project may be half changed, so it is dropped, and read afresh at the next edit.
    pub fn update<T>(&mut self, change: impl FnOnce(&mut Host) -> T) -> Option<T> {
        let host = self.host.as_mut()?;
        catch_unwind(AssertUnwindSafe(|| change(host))).inspect_err(|_| self.host = None).ok()
    }

    /// Takes in the other files as they now are.
    pub fn refresh(&mut self, files: &Files) {
        if self.update(|host| host.refresh(files)) == Some(true) {
            self.note_edit();
            self.needs_redrawing = true;
        }
    }

    /// Stops the work that an edit has made void. Comments and `?` lines change nothing that is being learned.
    pub fn note_edit(&mut self) {
        (self.is_stale, self.checks) = (true, None);
        if self.snapshot().is_none_or(Snapshot::needs_learning) {
            self.was_search_slow |= self.search.take().is_some_and(|search| search.started.elapsed() > PATIENCE);
            self.cancel_review();
        }
    }

    pub fn cancel_review(&mut self) {
        self.has_review_failed = false;
        if let Some(review) = &self.review {
            review.monitor.cancel();
        }
    }

    /// Brings the project up to date, or starts the search that will and gives its budget.
    pub fn relearn(&mut self, wake: &impl Wake) -> Option<u64> {
        let needs_learning = self.snapshot().is_some_and(Snapshot::needs_learning);
        let search = needs_learning.then(|| self.update(Host::begin_learning)).flatten().flatten();
        let budget = search.as_ref().map(|search| search.budget());
        if let Some(search) = search {
            let delay = if self.is_worth_waiting_for() { Duration::ZERO } else { SEARCH_DELAY };
            self.search = Some(Background::spawn_after(delay, |monitor| search.run(monitor), wake.clone()));
        }
        self.publish_when_ready();
        budget
    }

    /// Has the diagnostics published now, unless it is better to wait a moment for work that will change them.
    fn publish_when_ready(&mut self) {
        let is_worth_waiting = match self.search {
            Some(_) => self.is_worth_waiting_for(),
            None => !self.has_settled && self.has_checks_due(),
        };
        self.withheld_until = is_worth_waiting.then(|| Instant::now() + WITHHOLDING);
        self.is_unpublished = !is_worth_waiting;
        self.has_settled |= self.search.is_none() && !is_worth_waiting;
    }

    /// Whether a search or the reading of a treebank should be quick, or there is no last result to answer from.
    fn is_worth_waiting_for(&self) -> bool {
        let is_small = self.snapshot().is_none_or(|it| it.corpus().sample_count() <= MANY_SAMPLES);
        !self.has_settled || (is_small && !self.was_search_slow)
    }

    /// Takes in the work that has ended. Where that is worth it, a search is given `patience` from its start.
    pub fn collect(&mut self, patience: Duration, abilities: Abilities) {
        let patience = if self.is_worth_waiting_for() { patience } else { Duration::ZERO };
        if let Some(host) = self.treebank.as_mut().and_then(|treebank| treebank.collect(patience)) {
            let outdated = std::mem::replace(&mut self.host, host);
            // Freeing a whole project takes longer than an answer should.
            std::thread::spawn(move || drop(outdated));
            self.has_settled = true;
            self.note_late_diagnostics(abilities);
        }
        if let Some(outcome) = self.search.as_ref().and_then(|search| search.wait(patience)) {
            self.was_search_slow = self.search.take().is_some_and(|search| search.started.elapsed() > PATIENCE);
            match outcome {
                Some(outcome) => _ = self.update(|host| host.finish_learning(outcome)),
                None => self.host = None,
            }
            self.needs_redrawing = true;
            self.publish_when_ready();
        }
        if let Some(ending) = self.checks.as_ref().and_then(|checks| checks.wait(Duration::ZERO)) {
            (self.checks, self.has_review_failed, self.needs_redrawing) = (None, ending.is_none(), true);
            self.publish_when_ready();
        }
        if self.withheld_until.take_if(|until| *until <= Instant::now()).is_some() {
            self.has_settled |= self.search.is_none();
            self.note_late_diagnostics(abilities);
        }
    }

    fn has_checks_due(&self) -> bool {
        let is_due = |snapshot| catch_unwind(AssertUnwindSafe(|| ide::has_checks_due(snapshot))).unwrap_or(false);
        !self.has_review_failed && !self.is_stale && self.snapshot().is_some_and(is_due)
    }

    /// Starts on the checks that were too many to judge at once.
    pub fn start_checks(&mut self, wake: &impl Wake) {
        if self.checks.is_none()
            && self.has_checks_due()
            && let Some(snapshot) = self.snapshot().cloned()
        {
            let check = move |monitor: &Monitor| parallel::apart(|| ide::judge_checks(&snapshot, monitor));
            self.checks = Some(Background::spawn(check, wake.clone()));
        }
    }

    /// Starts the slow work that waits for a pause in the typing.
    pub fn start_review(&mut self, wake: &impl Wake) {
        if self.review.is_none()
            && self.needs_review()
            && !self.has_checks_due()
            && let Some(snapshot) = self.snapshot().cloned()
        {
            let review = move |monitor: &Monitor| parallel::apart(|| ide::review(&snapshot, monitor));
            self.review = Some(Background::spawn(review, wake.clone()));
        }
    }

    /// Takes in a review that has ended, and says whether that leaves nothing pending.
    pub fn collect_review(&mut self, abilities: Abilities) -> bool {
        let Some(outcome) = self.review.as_ref().and_then(|review| review.wait(Duration::ZERO)) else { return false };
        if self.review.take().is_some_and(|review| review.monitor.is_cancelled()) {
            return false;
        }
        self.has_review_failed = outcome.is_none();
        if outcome == Some(true) {
            self.note_late_diagnostics(abilities);
        }
        !self.needs_review()
    }

    /// Whether it is a treebank whose present text has yet to be read.
    pub fn is_behind(&self) -> bool {
        self.treebank.as_ref().is_some_and(Treebank::is_behind)
    }

    /// Whether checks, notes or weights are still to follow.
    pub fn needs_review(&self) -> bool {
        !self.has_review_failed && !self.is_behind() && self.snapshot().is_some_and(ide::needs_review)
    }

    /// Whether the diagnostics are waiting for work on another thread.
    pub fn is_withheld(&self) -> bool {
        self.withheld_until.is_some()
    }

    /// A client that pulls diagnostics has already asked for those of this version, and must be told to ask again.
    fn note_late_diagnostics(&mut self, abilities: Abilities) {
        self.is_unpublished = true;
        self.needs_redrawing |= abilities.pulls_diagnostics;
    }
}
