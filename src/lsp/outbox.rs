//! Messages from the worker thread to the client. Notifications keep their order, and no reply is waited for.

use futures::FutureExt;
use futures::future::BoxFuture;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tower_lsp_server::Client;
use tower_lsp_server::ls_types::notification::Notification;
use tower_lsp_server::ls_types::request::Request;

type Message = Box<dyn FnOnce(Client) -> BoxFuture<'static, ()> + Send>;

#[derive(Debug)]
pub struct Outbox(UnboundedSender<Message>);

/// The other end of an [`Outbox`].
pub struct Delivery(UnboundedReceiver<Message>);

impl Outbox {
    pub fn new() -> (Self, Delivery) {
        let (sender, receiver) = mpsc::unbounded_channel();
        (Self(sender), Delivery(receiver))
    }

    pub fn notify<N: Notification + 'static>(&self, params: N::Params) {
        self.post(|client| async move { client.send_notification::<N>(params).await });
    }

    pub fn request<R: Request + 'static>(&self, params: R::Params) {
        self.spawn(|client| async move { _ = client.send_request::<R>(params).await });
    }

    /// Starts an exchange with the client that later messages do not wait for.
    pub fn spawn<F: Future<Output = ()> + Send + 'static>(&self, exchange: impl FnOnce(Client) -> F + Send + 'static) {
        self.post(|client| async { drop(tokio::spawn(exchange(client))) });
    }

    fn post<F: Future<Output = ()> + Send + 'static>(&self, message: impl FnOnce(Client) -> F + Send + 'static) {
        // The other end goes only as the process ends.
        let _ = self.0.send(Box::new(|client| message(client).boxed()));
    }
}

impl Delivery {
    pub async fn run(mut self, client: Client) {
        while let Some(message) = self.0.recv().await {
            message(client.clone()).await;
        }
    }
}
