//! The thread that owns the session, so that analysis never blocks the message loop.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tower_lsp_server::jsonrpc;
use tower_lsp_server::ls_types::DidChangeTextDocumentParams;

use super::analysis::{PATIENCE, Wake};
use super::change::Change;
use super::outbox::Outbox;
use super::session::{Session, Task};

/// How often the worker looks at running searches and used files, and the silence that counts as a pause.
const TICK: Duration = Duration::from_millis(400);

#[derive(Clone)]
pub struct Worker(mpsc::Sender<Task>);

impl Worker {
    pub fn spawn(outbox: Outbox) -> Self {
        let (sender, tasks) = mpsc::channel::<Task>();
        let worker = Self(sender);
        let wake = worker.waker();
        std::thread::spawn(move || {
            let mut session = Session::new(outbox);
            loop {
                let first = match session.typing.until_pause().or(session.is_busy().then_some(TICK)) {
                    Some(silence) => tasks.recv_timeout(silence).ok(),
                    None => tasks.recv().ok(),
                };
                if first.is_none() {
                    session.start_reviews(&wake);
                }
                // A burst of edits is learned from once.
                for task in first.into_iter().chain(tasks.try_iter()) {
                    let _ = catch_unwind(AssertUnwindSafe(|| task(&mut session)));
                }
                if session.typing.until_pause() == Some(Duration::ZERO) {
                    session.release();
                }
                let _ = catch_unwind(AssertUnwindSafe(|| {
                    catch_up(&mut session, Duration::ZERO, &wake);
                    session.prepare_for_edits();
                }));
            }
        });
        worker
    }

    /// Makes the worker look at the session again.
    fn waker(&self) -> impl FnOnce() + Clone + Send + use<> {
        let worker = self.clone();
        move || worker.tell(|_| {})
    }

    /// Queues a change of the session.
    pub fn tell(&self, change: impl FnOnce(&mut Session) + Send + 'static) {
        // The thread lives as long as the process.
        let _ = self.0.send(Box::new(change));
    }

    /// Queues an edit, which may begin or end the typing of a line.
    pub fn change(&self, params: DidChangeTextDocumentParams) {
        let (arrived, wake) = (Instant::now(), self.waker());
        self.tell(move |session| {
            let Some(change) = Change::new(&session.files, session.abilities.encoding, params, arrived) else { return };
            let edit = change.within_line.clone().filter(|_| session.analyses[&change.path].treebank.is_none());
            let is_continued = session.typing.is_continued_by(edit.as_ref());
            if !is_continued {
                session.release();
                if edit.as_ref().is_some_and(|edit| session.typing.is_begun_by(edit)) {
                    // What is held has to have the last line in it.
                    catch_up(session, PATIENCE, &wake);
                    session.hold(&change.path);
                }
            }
            session.typing.note(edit, is_continued);
            session.change(change);
        });
    }

    /// Queues a question at once, so that it sees just the edits that came before it.
    /// If the reply is no longer awaited by its turn, it is skipped.
    pub fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&Session) -> T + Send + 'static,
    ) -> impl Future<Output = jsonrpc::Result<T>> {
        self.queue(None, question)
    }

    /// The same, but if the document is a treebank that has just been opened, later messages go first until it is read.
    pub fn ask_once_read<T: Send + 'static>(
        &self,
        document: PathBuf,
        question: impl FnOnce(&Session) -> T + Send + 'static,
    ) -> impl Future<Output = jsonrpc::Result<T>> {
        self.queue(Some(document), question)
    }

    fn queue<T: Send + 'static>(
        &self,
        document: Option<PathBuf>,
        question: impl FnOnce(&Session) -> T + Send + 'static,
    ) -> impl Future<Output = jsonrpc::Result<T>> {
        let (sender, reply) = oneshot::channel();
        let wake = self.waker();
        self.tell(move |session| {
            if sender.is_closed() {
                return;
            }
            catch_up(session, PATIENCE, &wake);
            let answer = move |session: &mut Session| {
                if !sender.is_closed() {
                    let _ = sender.send(question(session));
                }
            };
            match document.filter(|document| session.is_being_read(document)) {
                Some(document) => session.waiting.push((document, Box::new(answer))),
                None => answer(session),
            }
        });
        async { reply.await.map_err(|_| jsonrpc::Error::internal_error()) }
    }
}

/// Learns from what has changed, waits for quick searches until `patience` after their start, and tells the client.
fn catch_up(session: &mut Session, patience: Duration, wake: &impl Wake) {
    for path in session.relearn(wake) {
        session.publish_status(&path);
    }
    session.collect(patience);
    let reviewed = session.collect_reviews();
    session.publish();
    session.publish_reviewed(&reviewed);
    session.answer_waiting();
    session.start_checks(wake);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_costs_one_reply() {
        let worker = Worker::spawn(Outbox::new().0);
        assert_eq!(worker.ask::<()>(|_| panic!("on purpose")).await, Err(jsonrpc::Error::internal_error()));
        assert_eq!(worker.ask(|_| 7).await, Ok(7));
    }
}
