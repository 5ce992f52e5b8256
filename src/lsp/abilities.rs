//! What the client can do.

use serde_json::{Value, json};
use tower_lsp_server::ls_types::InitializeParams;

use super::positions::Encoding;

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
    /// Whether it has started this server for treebanks alone, and wants no offer that would take a key or a command
    /// from whatever else handles them.
    pub read_only: bool,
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
            read_only: params.initialization_options.as_ref().is_some_and(|options| options["readOnly"] == true),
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
}
