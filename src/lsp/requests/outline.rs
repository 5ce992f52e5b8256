//! Symbols, folds, selections and links.

// The protocol's symbols have a field `deprecated`, which is itself deprecated and must still be given.
#![allow(deprecated)]

use itertools::Itertools;
use tower_lsp_server::ls_types::*;

use crate::ide;
use crate::ide::{Fold, Heading, TokenKind};
use crate::lsp::session::Session;
use crate::lsp::view::View;

fn kind(heading: &Heading) -> SymbolKind {
    match heading.kind {
        TokenKind::Functor => SymbolKind::FUNCTION,
        TokenKind::Abbreviation => SymbolKind::CLASS,
        _ => SymbolKind::VARIABLE,
    }
}

fn flat(view: View, heading: Heading) -> SymbolInformation {
    let (kind, location) = (kind(&heading), view.location(&heading.location));
    SymbolInformation {
        name: heading.name,
        kind,
        tags: None,
        deprecated: None,
        location,
        container_name: Some(heading.types),
    }
}

pub fn document_symbols(view: View) -> DocumentSymbolResponse {
    let headings = ide::outline(view.snapshot, view.file()).into_iter();
    if !view.session.abilities.nested_symbols {
        return DocumentSymbolResponse::Flat(headings.map(|heading| flat(view, heading)).collect());
    }
    let nested = |heading: Heading| {
        let (kind, range) = (kind(&heading), view.range(&heading.location));
        let (name, detail) = (heading.name, Some(heading.types));
        DocumentSymbol {
            name,
            detail,
            kind,
            tags: None,
            deprecated: None,
            range,
            selection_range: range,
            children: None,
        }
    };
    DocumentSymbolResponse::Nested(headings.map(nested).collect())
}

/// Among the open documents and all that they use.
pub fn workspace_symbols(session: &Session, query: &str) -> WorkspaceSymbolResponse {
    let found = session
        .views()
        .flat_map(|view| ide::find_headings(view.snapshot, query).into_iter().map(move |heading| flat(view, heading)));
    WorkspaceSymbolResponse::Flat(found.unique_by(|symbol| symbol.location.clone()).collect())
}

pub fn selections(view: View, positions: &[Position]) -> Vec<SelectionRange> {
    let selection = |&position: &Position| {
        // JSON readers refuse much deeper nesting.
        const DEEPEST: usize = 64;
        let ranges = ide::selections(view.snapshot, view.file(), view.offset(position)).into_iter().take(DEEPEST);
        let innermost = ranges.rfold(None, |parent: Option<SelectionRange>, range| {
            Some(SelectionRange { range: view.own_range(range), parent: parent.map(Box::new) })
        });
        innermost.unwrap_or(SelectionRange { range: Range::new(position, position), parent: None })
    };
    positions.iter().map(selection).collect()
}

pub fn folds(view: View) -> Vec<FoldingRange> {
    let convert = |Fold { lines, is_comment }| FoldingRange {
        start_line: lines.start as u32,
        end_line: lines.end as u32 - 1,
        kind: is_comment.then_some(FoldingRangeKind::Comment),
        ..Default::default()
    };
    ide::folds(view.snapshot, view.file()).into_iter().map(convert).collect()
}

pub fn links(view: View) -> Vec<DocumentLink> {
    let convert = |(range, file)| DocumentLink {
        range: view.own_range(range),
        target: Some(view.uri_of(file)),
        tooltip: None,
        data: None,
    };
    ide::links(view.snapshot, view.file()).into_iter().map(convert).collect()
}
