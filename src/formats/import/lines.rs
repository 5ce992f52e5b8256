//! The formats with a sample a line: plain text, and the literature's terms.

use super::places::offset_in;
use super::writer::{Origin, Writer};
use super::{Damage, Format, is_punctuation, numbered_lines};
use crate::syntax::terms::{self, Piece};

pub fn read_text(text: &str, writer: &mut Writer) {
    writer.begin(Format::Text);
    let mut words = Vec::new();
    for (line, content) in numbered_lines(text).filter(|(_, content)| !content.trim().is_empty()) {
        words.clear();
        for word in content.split_whitespace() {
            let word = if writer.options.no_punctuation { word.trim_matches(is_punctuation) } else { word };
            if !word.is_empty() {
                writer.place(word);
                words.push(writer.spelling(word, None, None));
            }
        }
        writer.string(Origin { line, label: None }, &words);
    }
}

pub fn read_terms(text: &str, writer: &mut Writer) {
    writer.begin(Format::Terms);
    let mut parts = Vec::new();
    for (line, content) in numbered_lines(text) {
        if content.trim().is_empty() || content.trim_start().starts_with(['#', '%']) {
            continue;
        }
        parts.clear();
        let read = terms::read(content, |piece| {
            let part = match piece {
                Piece::Word(word) if writer.options.no_punctuation && word.chars().all(is_punctuation) => None,
                Piece::Word(word) => {
                    // A word with escapes is no part of the text.
                    writer.place(if offset_in(content, word).is_some() { word } else { content });
                    let word = writer.token(word, None, None);
                    Some(writer.tree.word(word))
                }
                Piece::Apply(slash) => match (parts.pop().flatten(), parts.pop().flatten()) {
                    (Some(right), Some(left)) => Some(writer.tree.join(left, Some(slash), right)),
                    (right, left) => left.or(right),
                },
            };
            parts.push(part);
        });
        match read {
            Ok(()) => _ = writer.structure(Origin { line, label: None }, parts[0]),
            Err(error) => {
                let column = content[..error.range.start].chars().count() + 1;
                writer.damaged(Damage::new(line, format!("at column {column}, {}", error.message)));
            }
        }
    }
}
