//! What an editor shows in and over the text.

use tower_lsp_server::ls_types::{self as lsp, MarkupContent, MarkupKind};

use crate::ide::Location;
use crate::lsp::view::View;

pub fn hover(view: View, offset: usize) -> Option<lsp::Hover> {
    let (project, file) = (view.project, view.file());
    let hover = project.hover(file, offset)?;
    let address = |location: &Location| {
        format!("{}#L{}", view.uri_of(location.file).as_str(), view.range(location).start.line + 1)
    };
    let contents = if view.session.abilities.markdown {
        MarkupContent { kind: MarkupKind::Markdown, value: project.markdown(&hover.blocks, file, address) }
    } else {
        MarkupContent { kind: MarkupKind::PlainText, value: project.plain_text(&hover.blocks, file) }
    };
    Some(lsp::Hover {
        contents: lsp::HoverContents::Markup(contents),
        range: Some(view.range(&Location { file, range: hover.range })),
    })
}
