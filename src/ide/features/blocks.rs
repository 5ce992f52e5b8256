//! Explanations as blocks, which a terminal shows as plain text and an editor as Markdown.

use itertools::Itertools;

use crate::ide::location::{FileId, Location};
use crate::ide::prose::{Prose, backticks_around, code};
use crate::ide::snapshot::Snapshot;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    /// Lines of the `.abg` language.
    Code(String),
    /// Text for a fixed-width font.
    Picture(String),
    Paragraph(Prose),
    /// A list of other places, each with what it says.
    Links(Vec<(Location, Prose)>),
}

impl Block {
    pub fn sentence(text: impl Into<Prose>) -> Self {
        Self::Paragraph(text.into().sentence())
    }
}

/// "line 7", or "lexicon.abg:7" for a place in another file than `from`.
fn describe_place(snapshot: &Snapshot, location: &Location, from: FileId) -> String {
    let (location, from) = (snapshot.in_original(location), snapshot.written_file(from));
    let line = snapshot.text(location.file).byte_to_line(location.range.start) + 1;
    let name = snapshot.path(location.file).file_name().unwrap_or_default().display();
    if location.file == from { format!("line {line}") } else { code(format!("{name}:{line}")) }
}

/// Blocks about `file` as plain text.
pub fn plain_text(snapshot: &Snapshot, blocks: &[Block], file: FileId) -> String {
    let text = |block: &Block| match block {
        Block::Code(text) | Block::Picture(text) => text.clone(),
        Block::Paragraph(prose) => prose.to_string(),
        Block::Links(links) => links
            .iter()
            .map(|(place, prose)| format!("- {}: {prose}", Prose::from(describe_place(snapshot, place, file))))
            .join("\n"),
    };
    blocks.iter().map(text).join("\n\n")
}

/// Blocks about `file` as Markdown. `address` gives the target of a link.
pub fn markdown(snapshot: &Snapshot, blocks: &[Block], file: FileId, address: impl Fn(&Location) -> String) -> String {
    let fenced = |language: &str, text: &str| format!("{0}{language}\n{text}\n{0}", backticks_around(text, 3));
    let link = |(place, prose): &(Location, Prose)| {
        format!(
            "- [{}](<{}>): {}",
            Prose::from(describe_place(snapshot, place, file)).markdown(),
            address(place),
            prose.markdown()
        )
    };
    let text = |block: &Block| match block {
        Block::Code(text) => fenced("abgram", text),
        Block::Picture(text) => fenced("text", text),
        Block::Paragraph(prose) => prose.markdown(),
        Block::Links(links) => links.iter().map(link).join("\n"),
    };
    blocks.iter().map(text).join("\n\n")
}
