//! The answer to each request, from a settled project.

use tower_lsp_server::ls_types::{self as lsp, MarkupContent, MarkupKind};

use super::session::View;
use crate::ide::Location;

pub fn hover(view: View, position: lsp::Position) -> Option<lsp::Hover> {
    let (project, file) = (view.project, view.file());
    let hover = project.hover(file, view.offset(position))?;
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
