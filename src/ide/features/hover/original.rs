//! What is shown for a word or a sentence of a file that was imported.

use super::statement::{Hover, draw, show_statement};
use crate::grammar::Node;
use crate::ide::features::blocks::Block;
use crate::ide::location::FileId;
use crate::ide::project::imported::Sentence;
use crate::ide::snapshot::Snapshot;
use crate::ide::weighing::{self, Patience};
use crate::parse::Derivation;

/// How many words of the derivation are drawn for a word: a treebank's sentences are wider than a hover.
const DRAWN_AROUND: usize = 8;

/// The hover at an offset of the first original of an imported file. Its range is in that original.
pub fn hover_in_original(snapshot: &Snapshot, file: FileId, offset: usize) -> Option<Hover> {
    let (sentence, original) = (snapshot.sentence_at(file, offset)?, snapshot.written_file(file));
    let blocks = show_sentence(snapshot, &sentence, Patience::Hurry);
    let statement = snapshot.statement(sentence.id)?;
    let word = sentence.word.map(|at| snapshot.in_original(&statement.location(statement.words_range(at..at + 1))));
    let line = || snapshot.whole_line(original, snapshot.text(original).byte_to_line(offset));
    let range = word.filter(|word| word.range.contains(&offset)).unwrap_or_else(line).range;
    (!blocks.is_empty()).then_some(Hover { range, blocks })
}

/// The word's type with the derivation around it, or with no word, the whole derivation.
pub fn show_sentence(snapshot: &Snapshot, sentence: &Sentence, patience: Patience) -> Vec<Block> {
    let (Some(statement), Some((phrase, chart))) = (snapshot.statement(sentence.id), snapshot.parsed(sentence.id))
    else {
        return Vec::new();
    };
    let Some(position) = sentence.word else { return show_statement(snapshot, &statement, None, patience) };
    let words = phrase.nodes().iter().enumerate().filter(|(_, node)| matches!(node, Node::Word(_)));
    let mut blocks = show_statement(snapshot, &statement, words.map(|(node, _)| node).nth(position), patience);
    let readings = weighing::readings(snapshot, &chart, snapshot.question(phrase, statement.file), 1, patience);
    let part = readings.listed.first().and_then(|whole| around(whole, position));
    if let Some(picture) = part.and_then(|part| draw(snapshot, &part, statement.file)) {
        // It comes straight after the type, as an editor cuts a long hover short.
        blocks.insert(blocks.len().min(1), picture);
    }
    blocks
}

/// The largest phrase with the word in it that is short enough, and at least the smallest.
fn around(whole: &Derivation, position: usize) -> Option<Derivation> {
    let mut phrases = whole.steps.iter().map(|step| &step.words).filter(|it| it.contains(&position) && it.len() > 1);
    let smallest = phrases.next()?;
    whole.part(phrases.take_while(|words| words.len() <= DRAWN_AROUND).last().unwrap_or(smallest))
}
