//! What the client can do, and what the server offers it.

use serde_json::{Value, json};
use tower_lsp_server::ls_types::*;

use super::positions::Encoding;
use super::requests::actions;

/// The client's capabilities, decoded once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    pub encoding: Encoding,
    pub markdown: bool,
    pub versioned_edits: bool,
    pub nested_symbols: bool,
    pub shows_documents: bool,
    pub progress: bool,
    pub watches: bool,
    pub status: bool,
    /// A client that was both sent diagnostics and let ask for them would show each twice.
    pub pulls_diagnostics: bool,
    pub refreshes: Refreshes,
}

/// What the client can be told to ask for again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Refreshes {
    pub hints: bool,
    pub tokens: bool,
    pub lenses: bool,
    pub diagnostics: bool,
}

impl Abilities {
    pub fn new(params: &InitializeParams) -> Self {
        let client = json!(params.capabilities);
        let has = |path: &str| client.pointer(path).is_some_and(|value| *value != false);
        let lists = |path: &str, item: &str| {
            client.pointer(path).and_then(Value::as_array).is_some_and(|items| items.iter().any(|other| other == item))
        };
        let prefers_pull =
            params.initialization_options.as_ref().is_some_and(|options| options["diagnostics"] == "pull");
        let pulls_diagnostics =
            has("/textDocument/diagnostic") && (prefers_pull || !has("/textDocument/publishDiagnostics"));
        Self {
            encoding: if lists("/general/positionEncodings", "utf-8") { Encoding::Utf8 } else { Encoding::Utf16 },
            markdown: lists("/textDocument/hover/contentFormat", "markdown"),
            versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            shows_documents: has("/window/showDocument/support"),
            progress: has("/window/workDoneProgress"),
            watches: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            status: has("/experimental/abgramStatus"),
            pulls_diagnostics,
            refreshes: Refreshes {
                hints: has("/workspace/inlayHint/refreshSupport"),
                tokens: has("/workspace/semanticTokens/refreshSupport"),
                lenses: has("/workspace/codeLens/refreshSupport"),
                diagnostics: pulls_diagnostics && has("/workspace/diagnostics/refreshSupport"),
            },
        }
    }

    pub fn offer(self) -> ServerCapabilities {
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            save: Some(true.into()),
            ..Default::default()
        };
        let diagnostics = DiagnosticOptions { inter_file_dependencies: true, ..Default::default() };
        let actions = CodeActionOptions { code_action_kinds: Some(actions::KINDS.into()), ..Default::default() };
        let commands = ExecuteCommandOptions { commands: vec![actions::WRITE_GRAMMAR.into()], ..Default::default() };
        ServerCapabilities {
            position_encoding: Some(match self.encoding {
                Encoding::Utf8 => PositionEncodingKind::UTF8,
                Encoding::Utf16 => PositionEncodingKind::UTF16,
            }),
            text_document_sync: Some(sync.into()),
            diagnostic_provider: self.pulls_diagnostics.then_some(DiagnosticServerCapabilities::Options(diagnostics)),
            hover_provider: Some(true.into()),
            code_action_provider: Some(actions.into()),
            execute_command_provider: Some(commands),
            ..Default::default()
        }
    }
}
