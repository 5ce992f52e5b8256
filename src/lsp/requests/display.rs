//! What an editor shows in and over the text.

use tower_lsp_server::ls_types::{self as lsp, MarkupContent, MarkupKind, SemanticTokenType};

use crate::ide;
use crate::ide::{Hint, Location, TokenKind};
use crate::lsp::view::View;

/// A longer document has semantic tokens only by range: an editor asks for all of them at each keystroke.
const FULLY_COLOURED_LINES: usize = 5_000;

const TOKEN_TYPES: [(TokenKind, SemanticTokenType); 10] = [
    (TokenKind::Functor, SemanticTokenType::FUNCTION),
    (TokenKind::Word, SemanticTokenType::VARIABLE),
    (TokenKind::Sense, SemanticTokenType::PROPERTY),
    (TokenKind::Constant, SemanticTokenType::TYPE),
    (TokenKind::Variable, SemanticTokenType::TYPE_PARAMETER),
    (TokenKind::Abbreviation, SemanticTokenType::MACRO),
    (TokenKind::Operator, SemanticTokenType::OPERATOR),
    (TokenKind::Keyword, SemanticTokenType::KEYWORD),
    (TokenKind::Value, SemanticTokenType::STRING),
    (TokenKind::Comment, SemanticTokenType::COMMENT),
];

pub fn hover(view: View, offset: usize) -> Option<lsp::Hover> {
    let (snapshot, file) = (view.snapshot, view.file());
    let hover = match view.is_treebank() {
        true => ide::hover_in_original(snapshot, file, offset)?,
        false => ide::hover(snapshot, file, offset)?,
    };
    let address = |location: &Location| {
        format!("{}#L{}", view.uri_of(location.file).as_str(), view.range(location).start.line + 1)
    };
    let contents = if view.session.abilities.markdown {
        MarkupContent { kind: MarkupKind::Markdown, value: ide::markdown(snapshot, &hover.blocks, file, address) }
    } else {
        MarkupContent { kind: MarkupKind::PlainText, value: ide::plain_text(snapshot, &hover.blocks, file) }
    };
    Some(lsp::Hover {
        contents: lsp::HoverContents::Markup(contents),
        range: Some(view.range(&Location { file: snapshot.written_file(file), range: hover.range })),
    })
}

pub fn hints(view: View, range: lsp::Range) -> Vec<lsp::InlayHint> {
    let view = view.held();
    let convert = |Hint { offset, label }| lsp::InlayHint {
        position: view.own_range(offset..offset).start,
        padding_left: Some(label.starts_with('=')),
        label: label.into(),
        kind: Some(lsp::InlayHintKind::TYPE),
        text_edits: None,
        tooltip: None,
        padding_right: None,
        data: None,
    };
    let mut hints = ide::hints(view.snapshot, view.file(), view.offsets(range));
    // Those from the cursor to the end of its line no longer have their places.
    if let Some(typed) = view.session.typing.line().filter(|_| view.typed_line().is_some()) {
        let text = view.snapshot.text(view.file());
        hints.retain(|hint| hint.offset < typed.start || text.byte_to_line(hint.offset) > typed.line as usize);
    }
    hints.into_iter().map(convert).collect()
}

pub fn token_options() -> lsp::SemanticTokensOptions {
    lsp::SemanticTokensOptions {
        legend: lsp::SemanticTokensLegend {
            token_types: TOKEN_TYPES.map(|(_, name)| name).into(),
            token_modifiers: Vec::new(),
        },
        range: Some(true),
        full: Some(lsp::SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    }
}

pub fn all_tokens(view: View) -> Option<lsp::SemanticTokens> {
    let text = view.snapshot.text(view.file());
    (text.len_lines() <= FULLY_COLOURED_LINES).then(|| tokens(view, view.own_range(0..text.len_bytes())))
}

pub fn tokens(view: View, range: lsp::Range) -> lsp::SemanticTokens {
    let mut tokens = placed_tokens(view.held(), range);
    if let Some(line) = view.typed_line().filter(|line| (range.start.line..=range.end.line).contains(line)) {
        let start = lsp::Position::new(line, 0);
        tokens.retain(|(range, _)| range.start.line != line);
        tokens.extend(
            placed_tokens(view, lsp::Range::new(start, start)).into_iter().filter(|it| it.0.start.line == line),
        );
        tokens.sort_by_key(|(range, _)| range.start);
    }
    let (kinds, mut last) = (TOKEN_TYPES.map(|(kind, _)| kind), lsp::Position::default());
    let encode = |(lsp::Range { start, end }, kind): (lsp::Range, TokenKind)| {
        let before = std::mem::replace(&mut last, start);
        lsp::SemanticToken {
            delta_line: start.line - before.line,
            delta_start: start.character - if start.line == before.line { before.character } else { 0 },
            length: end.character - start.character,
            token_type: kinds.iter().position(|&known| known == kind).unwrap_or_default() as u32,
            token_modifiers_bitset: 0,
        }
    };
    lsp::SemanticTokens { result_id: None, data: tokens.into_iter().map(encode).collect() }
}

fn placed_tokens(view: View, range: lsp::Range) -> Vec<(lsp::Range, TokenKind)> {
    let tokens = ide::tokens(view.snapshot, view.file(), view.offsets(range));
    tokens.into_iter().map(|(range, kind)| (view.own_range(range), kind)).collect()
}

/// The verdict, over the first line. With no command it is only a label.
pub fn lens(view: View) -> lsp::CodeLens {
    let remark = match view.snapshot.is_searching() {
        true => Some("searching…".to_owned()),
        false => ide::describe_least(view.snapshot).map(|least| least.to_string()),
    };
    let title = ide::summary(view.snapshot) + &remark.map_or(String::new(), |remark| format!(" ({remark})"));
    lsp::CodeLens {
        range: lsp::Range::default(),
        command: Some(lsp::Command::new(title, String::new(), None)),
        data: None,
    }
}
