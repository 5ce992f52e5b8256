//! What the server offers a client.

use tower_lsp_server::ls_types::*;

use super::abilities::Abilities;
use super::positions::Encoding;
use super::requests::{actions, display};

pub fn offer(client: Abilities) -> ServerCapabilities {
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
    let read_only = ServerCapabilities {
        position_encoding: Some(match client.encoding {
            Encoding::Utf8 => PositionEncodingKind::UTF8,
            Encoding::Utf16 => PositionEncodingKind::UTF16,
        }),
        text_document_sync: Some(sync.into()),
        diagnostic_provider: client.pulls_diagnostics.then_some(DiagnosticServerCapabilities::Options(diagnostics)),
        hover_provider: Some(true.into()),
        ..Default::default()
    };
    if client.read_only {
        return read_only;
    }
    ServerCapabilities {
        code_action_provider: Some(if client.action_literals { actions.into() } else { true.into() }),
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
        rename_provider: Some(if client.prepares_renames { OneOf::Right(rename) } else { OneOf::Left(true) }),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        selection_range_provider: Some(true.into()),
        folding_range_provider: Some(true.into()),
        document_link_provider: Some(DocumentLinkOptions { resolve_provider: None, work_done_progress_options }),
        document_formatting_provider: Some(OneOf::Left(true)),
        workspace: Some(WorkspaceServerCapabilities { file_operations: Some(file_operations), ..Default::default() }),
        ..read_only
    }
}
