//! Around the library's service: parameters are made readable, each request gets a reply even after a panic, and
//! `shutdown` is noted.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};

use futures::FutureExt;
use futures::future::BoxFuture;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::Value;
use tower_lsp_server::jsonrpc::{Error, Request, Response};
use tower_lsp_server::ls_types::Uri;
use tower_lsp_server::{ExitedError, LspService};

use super::server::Backend;

/// What the path of a URI may not hold, besides all that is not ASCII.
const FORBIDDEN: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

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
        let answer = move |outcome| {
            let error = match outcome {
                // The library drops a request whose method starts with `$/`, as it would a notification.
                Ok(Ok(None)) => Error::method_not_found(),
                Ok(reply) => return reply,
                Err(_) => Error::internal_error(),
            };
            Ok(id.map(|id| Response::from_error(id, error)))
        };
        AssertUnwindSafe(self.service.call(made_readable(request))).catch_unwind().map(answer).boxed()
    }
}

/// The library refuses a whole message for one value that it does not know: a URI in which an editor has left a
/// character such as `[`, or VS Code's trace level `compact`.
fn made_readable(request: Request) -> Request {
    let (method, id, mut params) = request.into_parts();
    if let ("initialize", Some(Value::Object(fields))) = (&*method, &mut params) {
        // The server sends no traces at any level.
        fields.remove("trace");
    }
    let mut builder = Request::build(method);
    if let Some(id) = id {
        builder = builder.id(id);
    }
    if let Some(mut params) = params {
        encode_uris(&mut params);
        builder = builder.params(params);
    }
    builder.finish()
}

/// The JSON reader's limit on nesting bounds the recursion.
fn encode_uris(value: &mut Value) {
    match value {
        Value::Array(items) => {
            for item in items {
                encode_uris(item);
            }
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                match field {
                    Value::String(uri) if matches!(key.as_str(), "uri" | "rootUri") && uri.parse::<Uri>().is_err() => {
                        *uri = utf8_percent_encode(uri, FORBIDDEN).to_string();
                    }
                    _ => encode_uris(field),
                }
            }
        }
        _ => {}
    }
}
