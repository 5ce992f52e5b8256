//! A handout for a terminal.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{Block, Handout, Span};
use crate::formats::picture::{isolated, isolated_atoms, shown};
use crate::grammar::print;

/// Prose is broken into lines of at most this width.
const WIDEST: usize = 80;
/// A longer term does not push the rest of its list to the right.
const WIDEST_TERM: usize = 24;

impl Handout {
    pub fn text(&self) -> String {
        let blocks = self.blocks.iter().map(|block| match block {
            Block::Heading(text) => underlined(text, "-"),
            Block::Paragraph(spans) => wrapped(&line(spans)),
            Block::List(items) => list(items),
            Block::Source(lines) => indented(&lines.iter().map(|line| shown(line)).join("\n")),
            Block::Figure(caption, picture) if caption.is_empty() => indented(&picture.text()),
            Block::Figure(caption, picture) => format!("{}\n\n{}", line(caption), indented(&picture.text())),
        });
        [underlined(&self.title, "=")].into_iter().chain(blocks).join("\n\n") + "\n"
    }
}

fn line(spans: &[Span]) -> String {
    let written = spans.iter().map(|span| match span {
        Span::Text(text) => shown(text),
        Span::Word(word, None) => isolated(&shown(&print::word_text(word))).into(),
        Span::Word(word, Some(sense)) => isolated(&shown(&format!("{}@{sense}", print::word_text(word)))).into(),
        Span::Type(ty) => isolated_atoms(&shown(ty)),
        Span::Meaning(meaning) => format!("{{{}}}", isolated_atoms(&shown(&meaning.to_string()))),
        Span::Code(code) => format!("`{}`", isolated(&shown(code))),
    });
    written.collect()
}

fn list(items: &[(Vec<Span>, Vec<Span>)]) -> String {
    let terms: Vec<String> = items.iter().map(|(term, _)| line(term)).collect();
    let column = terms.iter().map(|term| term.width()).filter(|&width| width <= WIDEST_TERM).max().unwrap_or(0);
    let mut lines = terms.iter().zip(items).map(|(term, (_, rest))| {
        format!("  {term}{:padding$}  {}", "", line(rest), padding = column.saturating_sub(term.width()))
    });
    lines.join("\n")
}

fn underlined(text: &str, rule: &str) -> String {
    let text = shown(text);
    format!("{text}\n{}", rule.repeat(text.width()))
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}")).join("\n")
}

fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= WIDEST => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n")
}
