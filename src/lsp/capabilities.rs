//! What the client can do, and what the server offers it.

use serde_json::{Value, json};
use tower_lsp_server::ls_types::*;

use super::positions::Encoding;
use super::requests::{actions, display};

/// The client's capabilities, decoded once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    pub encoding: Encoding,
    pub markdown: bool,
    /// Whether a code action can be more than a command.
    pub action_literals: bool,
    pub preferred_actions: bool,
    pub versioned_edits: bool,
    pub nested_symbols: bool,
    pub prepares_renames: bool,
    pub shows_documents: bool,
    pub progress: bool,
    pub watches: bool,
    pub status: bool,
    /// A client that was both sent diagnostics and let ask for them would show each twice.
    pub pulls_diagnostics: bool,
    /// Whether it reads the diagnostics of other files in the answer about one.
    pub related_documents: bool,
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
            markdown: client.pointer("/textDocument/hover/contentFormat/0").is_some_and(|first| first == "markdown"),
            // A fix has no other form, so a client that asks for actions without a word about them gets it too.
            action_literals: has("/textDocument/codeAction/codeActionLiteralSupport")
                || !has("/textDocument/codeAction"),
            preferred_actions: has("/textDocument/codeAction/isPreferredSupport"),
            versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            prepares_renames: has("/textDocument/rename/prepareSupport"),
            shows_documents: has("/window/showDocument/support"),
            progress: has("/window/workDoneProgress"),
            watches: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            status: has("/experimental/abgramStatus"),
            pulls_diagnostics,
            related_documents: has("/textDocument/diagnostic/relatedDocumentSupport"),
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
        let work_done_progress_options = WorkDoneProgressOptions::default();
        let rename = RenameOptions { prepare_provider: Some(true), work_done_progress_options };
        // A used file may have any name, and may be in any folder.
        let pattern = FileOperationPattern { glob: "**".into(), ..Default::default() };
        let filters = vec![FileOperationFilter { scheme: Some("file".into()), pattern }];
        let will_rename = Some(FileOperationRegistrationOptions { filters });
        let file_operations = WorkspaceFileOperationsServerCapabilities { will_rename, ..Default::default() };
        ServerCapabilities {
            position_encoding: Some(match self.encoding {
                Encoding::Utf8 => PositionEncodingKind::UTF8,
                Encoding::Utf16 => PositionEncodingKind::UTF16,
            }),
            text_document_sync: Some(sync.into()),
            diagnostic_provider: self.pulls_diagnostics.then_some(DiagnosticServerCapabilities::Options(diagnostics)),
            hover_provider: Some(true.into()),
            code_action_provider: Some(if self.action_literals { actions.into() } else { true.into() }),
            execute_command_provider: Some(commands),
            completion_provider: Some(CompletionOptions {
                trigger_characters: Some(vec!["%".into(), "@".into()]),
                ..Default::default()
            }),
            inlay_hint_provider: Some(OneOf::Left(true)),
            semantic_tokens_provider: Some(display::token_options().into()),
            code_lens_provider: Some(CodeLensOptions { resolve_provider: None }),
            definition_provider: Some(OneOf::Left(true)),
            references_provider: Some(OneOf::Left(true)),
            document_highlight_provider: Some(OneOf::Left(true)),
            rename_provider: Some(if self.prepares_renames { OneOf::Right(rename) } else { OneOf::Left(true) }),
            document_symbol_provider: Some(OneOf::Left(true)),
            workspace_symbol_provider: Some(OneOf::Left(true)),
            selection_range_provider: Some(true.into()),
            folding_range_provider: Some(true.into()),
            document_link_provider: Some(DocumentLinkOptions { resolve_provider: None, work_done_progress_options }),
            document_formatting_provider: Some(OneOf::Left(true)),
            workspace: Some(WorkspaceServerCapabilities {
                file_operations: Some(file_operations),
                ..Default::default()
            }),
            ..Default::default()
        }
    }
}
