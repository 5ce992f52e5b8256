//! The language server: a thin shell over [`crate::ide`].
//!
//! Handlers only pass messages on, in arrival order, to one worker thread that owns all the state.

mod abilities;
mod analysis;
mod background;
mod capabilities;
mod change;
mod custom;
mod files;
mod focus;
mod guard;
mod ledger;
mod outbox;
mod positions;
mod publish;
mod pull;
mod requests;
mod server;
mod session;
mod treebank;
mod typing;
mod view;
mod worker;

use tower_lsp_server::Server;

/// Serves on standard input and output, and says whether the client asked for a shutdown before the end.
pub fn serve() -> std::io::Result<bool> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let was_shut_down = runtime.block_on(async {
        let (service, socket) = server::Backend::service();
        let guard = guard::Guard::new(service);
        let shut_down = guard.shut_down.clone();
        Server::new(tokio::io::stdin(), tokio::io::stdout(), socket).concurrency_level(256).serve(guard).await;
        shut_down.load(std::sync::atomic::Ordering::Relaxed)
    });
    // A read of standard input may still be waiting, and would keep the process alive.
    runtime.shutdown_background();
    Ok(was_shut_down)
}
