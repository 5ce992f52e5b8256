//! Keeps a panic in a handler to one reply, and notes whether `shutdown` came.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};

use futures::FutureExt;
use futures::future::BoxFuture;
use tower_lsp_server::jsonrpc::{Error, Request, Response};
use tower_lsp_server::{ExitedError, LspService};

use super::server::Backend;

pub struct Guard {
    service: LspService<Backend>,
    pub shut_down: Arc<AtomicBool>,
}

impl Guard {
    pub fn new(service: LspService<Backend>) -> Self {
        Self { service, shut_down: Arc::default() }
    }
}

impl tower::Service<Request> for Guard {
    type Response = Option<Response>;
    type Error = ExitedError;
    type Future = BoxFuture<'static, Result<Self::Response, ExitedError>>;

    fn poll_ready(&mut self, context: &mut Context) -> Poll<Result<(), ExitedError>> {
        self.service.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        self.shut_down.fetch_or(request.method() == "shutdown", Ordering::Relaxed);
        let id = request.id().cloned();
        let failure = move |_| Ok(id.map(|id| Response::from_error(id, Error::internal_error())));
        AssertUnwindSafe(self.service.call(request)).catch_unwind().map(|reply| reply.unwrap_or_else(failure)).boxed()
    }
}
