//! The protocol's handlers. Each hands its message to the worker before its first `await`, which
//! keeps them in arrival order.

use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{Client, LanguageServer};

use super::capabilities::Abilities;
use super::requests;
use super::session::{Session, View};
use super::worker::Worker;

pub struct Backend {
    worker: Worker,
}

impl Backend {
    pub fn new(client: Client) -> Self {
        let (sender, mut published) = tokio::sync::mpsc::unbounded_channel::<PublishDiagnosticsParams>();
        tokio::spawn(async move {
            while let Some(update) = published.recv().await {
                client.publish_diagnostics(update.uri, update.diagnostics, update.version).await;
            }
        });
        Self { worker: Worker::spawn(sender) }
    }

    /// Asks about a document. One that is not open has no answer.
    async fn ask<T: Send + 'static>(
        &self,
        uri: Uri,
        question: impl FnOnce(View) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.worker.ask(move |session| question(session.view(&uri)?)).await
    }
}

impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let abilities = Abilities::new(&params.capabilities);
        self.worker.tell(move |session| session.abilities = abilities);
        let server_info = Some(ServerInfo { name: "abgram".into(), version: Some(env!("CARGO_PKG_VERSION").into()) });
        Ok(InitializeResult { capabilities: abilities.offer(), server_info, ..Default::default() })
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.worker.tell(|session| session.open(params.text_document));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.worker.tell(|session| session.change(params));
    }

    async fn did_save(&self, _: DidSaveTextDocumentParams) {
        self.worker.tell(Session::disk_changed);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.worker.tell(move |session| session.close(&params.text_document.uri));
    }

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        self.worker.tell(Session::disk_changed);
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position_params;
        self.ask(text_document.uri, move |view| requests::hover(view, position)).await
    }
}
