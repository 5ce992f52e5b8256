//! The protocol's handlers. Each hands its message to the worker before its first `await`, which
//! keeps them in arrival order.

use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{ClientSocket, LanguageServer, LspService};

use super::abilities::Abilities;
use super::files::path_of;
use super::outbox::Outbox;
use super::requests::{actions, display, editing, moves, navigation, outline};
use super::session::Session;
use super::view::View;
use super::worker::Worker;
use super::{capabilities, custom, pull};

pub struct Backend {
    worker: Worker,
}

impl Backend {
    pub fn service() -> (LspService<Self>, ClientSocket) {
        let backend = |client| {
            let (outbox, delivery) = Outbox::new();
            tokio::spawn(delivery.run(client));
            Self { worker: Worker::spawn(outbox) }
        };
        LspService::build(backend)
            .custom_method("abgram/lexicon", Self::lexicon)
            .custom_method("abgram/derivation", Self::derivation)
            .custom_method("window/workDoneProgress/cancel", Self::cancel_search)
            .finish()
    }

    async fn lexicon(&self, params: custom::LexiconParams) -> Result<Option<custom::Lexicon>> {
        match self.show(params.text_document.uri, |view| Some(view.held().detach())).await? {
            Some(view) => custom::lexicon(view, params.selection).await.map(Some),
            None => Ok(None),
        }
    }

    async fn derivation(&self, params: custom::DerivationParams) -> Result<Option<custom::Derivation>> {
        let reading = params.reading.unwrap_or(0);
        self.show_at(params.at, move |view, offset| custom::derivation(view, offset, reading)).await
    }

    async fn cancel_search(&self, params: WorkDoneProgressCancelParams) {
        self.worker.tell(move |session| session.cancel_search(&params.token));
    }

    /// An editor asks for hints and colours as they come on screen.
    fn see(&self, uri: Uri, range: Range) {
        self.worker.tell(move |session| session.see(&uri, range));
    }

    /// Asks about a place in a document.
    async fn ask_at<T: Send + 'static>(
        &self,
        TextDocumentPositionParams { text_document, position }: TextDocumentPositionParams,
        question: impl FnOnce(View, usize) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.ask(text_document.uri, move |view| question(view, view.offset(position))).await
    }

    /// Asks about an `.abg` document. One that is not open has no answer.
    async fn ask<T: Send + 'static>(
        &self,
        uri: Uri,
        question: impl FnOnce(View) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.worker.ask(move |session| question(session.view(&uri).filter(|view| !view.is_treebank())?)).await
    }

    /// Asks for what is shown of a place in a document of any format.
    async fn show_at<T: Send + 'static>(
        &self,
        TextDocumentPositionParams { text_document, position }: TextDocumentPositionParams,
        question: impl FnOnce(View, usize) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let at = move |view: View| {
            let view = if view.typed_line() == Some(position.line) { view } else { view.held() };
            question(view, view.written_offset(position)?)
        };
        self.show(text_document.uri, at).await
    }

    async fn show<T: Send + 'static>(
        &self,
        uri: Uri,
        question: impl FnOnce(View) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.worker.ask_once_read(path_of(&uri), move |session| question(session.view(&uri)?)).await
    }
}

impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let abilities = Abilities::new(&params);
        let folders = moves::workspace_folders(&params);
        self.worker.tell(move |session| (session.abilities, session.folders) = (abilities, folders));
        let server_info = Some(ServerInfo { name: "abgram".into(), version: Some(env!("CARGO_PKG_VERSION").into()) });
        Ok(InitializeResult { capabilities: capabilities::offer(abilities), server_info, ..Default::default() })
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.worker.tell(|session| session.open(params.text_document));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.worker.change(params);
    }

    async fn did_save(&self, _: DidSaveTextDocumentParams) {
        self.worker.tell(|session| {
            session.release();
            session.disk_changed();
        });
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.worker.tell(move |session| session.close(&params.text_document.uri));
    }

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        self.worker.tell(Session::disk_changed);
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position_params.clone();
        self.worker.tell(move |session| session.see_around(&text_document.uri, position.line));
        self.show_at(params.text_document_position_params, display::hover).await
    }

    async fn diagnostic(&self, params: DocumentDiagnosticParams) -> Result<DocumentDiagnosticReportResult> {
        let uri = params.text_document.uri;
        let report = self.worker.ask_once_read(path_of(&uri), move |session| pull::report(session, &uri)).await?;
        Ok(DocumentDiagnosticReport::Full(report).into())
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.see(params.text_document.uri.clone(), params.range);
        self.ask(params.text_document.uri, move |view| Some(display::hints(view, params.range))).await
    }

    async fn semantic_tokens_full(&self, params: SemanticTokensParams) -> Result<Option<SemanticTokensResult>> {
        self.ask(params.text_document.uri, |view| display::all_tokens(view).map(Into::into)).await
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        self.see(params.text_document.uri.clone(), params.range);
        self.ask(params.text_document.uri, move |view| Some(display::tokens(view, params.range).into())).await
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.ask(params.text_document.uri, |view| Some(vec![display::lens(view.held())])).await
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        self.ask_at(params.text_document_position_params, navigation::definition).await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let with_declaration = params.context.include_declaration;
        self.ask_at(params.text_document_position, move |view, at| {
            Some(navigation::references(view, at, with_declaration))
        })
        .await
    }

    async fn document_highlight(&self, params: DocumentHighlightParams) -> Result<Option<Vec<DocumentHighlight>>> {
        self.ask_at(params.text_document_position_params, |view, at| Some(navigation::highlights(view, at))).await
    }

    async fn prepare_rename(&self, params: TextDocumentPositionParams) -> Result<Option<PrepareRenameResponse>> {
        self.ask_at(params, navigation::prepare_rename).await
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let name = params.new_name;
        self.ask_at(params.text_document_position, move |view, at| Some(navigation::rename(view, at, &name)))
            .await?
            .transpose()
    }

    async fn will_rename_files(&self, params: RenameFilesParams) -> Result<Option<WorkspaceEdit>> {
        self.worker.ask(move |session| moves::will_rename(session, params)).await
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        self.ask(params.text_document.uri, |view| Some(outline::document_symbols(view))).await
    }

    async fn symbol(&self, params: WorkspaceSymbolParams) -> Result<Option<WorkspaceSymbolResponse>> {
        self.worker.ask(move |session| Some(outline::workspace_symbols(session, &params.query))).await
    }

    async fn selection_range(&self, params: SelectionRangeParams) -> Result<Option<Vec<SelectionRange>>> {
        self.ask(params.text_document.uri, move |view| Some(outline::selections(view, &params.positions))).await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.ask(params.text_document.uri, |view| Some(outline::folds(view))).await
    }

    async fn document_link(&self, params: DocumentLinkParams) -> Result<Option<Vec<DocumentLink>>> {
        self.ask(params.text_document.uri, |view| Some(outline::links(view))).await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.ask_at(params.text_document_position, editing::completions).await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.ask(params.text_document.uri, |view| Some(editing::format(view))).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let uri = params.text_document.uri.clone();
        match self.ask(uri, move |view| Some(actions::Offer::new(view, params))).await? {
            Some(offer) => offer.try_out().await.map(Some),
            None => Ok(None),
        }
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<LSPAny>> {
        self.worker.ask(move |session| actions::execute(session, params)).await?.map(Some)
    }
}
