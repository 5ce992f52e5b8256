//! What the client can do, and what the server offers it.

use tower_lsp_server::ls_types::*;

use super::positions::Encoding;

/// The client's capabilities, decoded once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    pub encoding: Encoding,
    pub markdown: bool,
}

impl Abilities {
    pub fn new(client: &ClientCapabilities) -> Self {
        let encodings = client.general.as_ref().and_then(|general| general.position_encodings.as_ref());
        let formats = client.text_document.as_ref().and_then(|text| text.hover.as_ref()?.content_format.as_ref());
        Self {
            encoding: if encodings.is_some_and(|offered| offered.contains(&PositionEncodingKind::UTF8)) {
                Encoding::Utf8
            } else {
                Encoding::Utf16
            },
            markdown: formats.is_some_and(|formats| formats.contains(&MarkupKind::Markdown)),
        }
    }

    pub fn offer(self) -> ServerCapabilities {
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            save: Some(true.into()),
            ..Default::default()
        };
        ServerCapabilities {
            position_encoding: Some(match self.encoding {
                Encoding::Utf8 => PositionEncodingKind::UTF8,
                Encoding::Utf16 => PositionEncodingKind::UTF16,
            }),
            text_document_sync: Some(sync.into()),
            hover_provider: Some(true.into()),
            ..Default::default()
        }
    }
}
