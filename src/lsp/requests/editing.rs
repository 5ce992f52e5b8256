//! Completion and formatting.

use tower_lsp_server::ls_types::*;

use crate::ide;
use crate::ide::{Completion, TokenKind};
use crate::lsp::view::View;
use crate::syntax;

pub fn completions(view: View, offset: usize) -> Option<CompletionResponse> {
    let (range, completions) = ide::completions(view.snapshot, view.file(), offset)?;
    let range = view.own_range(range);
    let convert = |(rank, Completion { text, detail, kind }): (usize, Completion)| CompletionItem {
        kind: Some(match kind {
            TokenKind::Functor => CompletionItemKind::FUNCTION,
            TokenKind::Word => CompletionItemKind::VARIABLE,
            TokenKind::Keyword => CompletionItemKind::KEYWORD,
            TokenKind::Value => CompletionItemKind::VALUE,
            _ => CompletionItemKind::CLASS,
        }),
        detail: (!detail.is_empty()).then_some(detail),
        sort_text: Some(format!("{rank:04}")),
        text_edit: Some(TextEdit::new(range, text.clone()).into()),
        label: text,
        ..Default::default()
    };
    // The list is cut short and ranked for what has been typed, so the client must ask again as that grows.
    Some(
        CompletionList { is_incomplete: true, items: completions.into_iter().enumerate().map(convert).collect() }
            .into(),
    )
}

pub fn format(view: View) -> Vec<TextEdit> {
    let text = String::from(view.snapshot.text(view.file()));
    let convert = |edit: syntax::Edit| {
        let mut range = view.own_range(edit.range.clone());
        let ends_last_line = edit.range.end == text.len() && edit.text.ends_with(['\r', '\n']);
        // Neovim takes a break at the end of the last line for one more line, unless the range reaches past that line.
        if ends_last_line && range.end.character > 0 {
            range.end = Position::new(range.end.line + 1, 0);
        }
        TextEdit::new(range, edit.text)
    };
    syntax::format(&text).into_iter().map(convert).collect()
}
