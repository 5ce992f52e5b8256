//! A document of prose, lists and derivations, written as text, LaTeX or HTML. The user's words stay text in each.

mod html;
mod latex;
mod text;

use super::picture::Picture;

#[derive(Clone, Debug, Default)]
pub struct Handout {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub enum Block {
    Heading(String),
    Paragraph(Vec<Span>),
    /// A line for each term and what is said of it.
    List(Vec<(Vec<Span>, Vec<Span>)>),
    /// Lines of the `.abg` language.
    Source(Vec<String>),
    /// A derivation under its caption, which may be empty.
    Figure(Vec<Span>, Picture),
}

#[derive(Clone, Debug)]
pub enum Span {
    /// Prose, which may hold `σ` and `↦`.
    Text(String),
    /// A word of the grammar, with its sense.
    Word(String, Option<String>),
    Type(String),
    Meaning(crate::meaning::Meaning),
    /// A phrase or anything else, as the language writes it.
    Code(String),
}

impl Span {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub fn word((text, sense): (&str, Option<&str>)) -> Self {
        Self::Word(text.into(), sense.map(Into::into))
    }

    /// The types with commas between them.
    pub fn types(types: impl IntoIterator<Item = String>) -> Vec<Self> {
        itertools::intersperse(types.into_iter().map(Self::Type), Self::text(", ")).collect()
    }
}

impl Handout {
    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub fn say(&mut self, spans: impl IntoIterator<Item = Span>) {
        self.blocks.push(Block::Paragraph(spans.into_iter().collect()));
    }
}
