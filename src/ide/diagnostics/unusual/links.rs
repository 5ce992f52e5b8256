//! The note on a word of a dependency treebank, in terms of its heads, relations and tags.

use itertools::Itertools;

use super::{Note, Wanted, seldom, word_spot};
use crate::budget::Monitor;
use crate::corpus::LineId;
use crate::formats::import::{Annotation, SourceMap};
use crate::grammar::{Phrase, WordId};
use crate::ide::diagnostic::{Code, Finding};
use crate::ide::prose::code;
use crate::ide::snapshot::Snapshot;
use crate::weights::suspects::dependencies::{self, Known, Link, Slip, Word};
use crate::weights::suspects::{Suspect, Use};

/// A sample that was imported from a dependency tree.
#[derive(Clone, Copy)]
pub struct Sentence<'a> {
    pub id: LineId,
    pub phrase: &'a Phrase,
    pub map: &'a SourceMap,
    pub annotations: &'a [Annotation],
}

pub fn notes(snapshot: &Snapshot, sentences: &[Sentence], wanted: Wanted, monitor: &Monitor) -> Option<Vec<Note>> {
    let words = sentences.iter().map(|sentence| sentence.words(snapshot)).collect_vec();
    let suspects = dependencies::suspects(&words, monitor)?;
    let accepted = suspects.iter().filter(|suspect| wanted.accepts(suspect)).take(wanted.count);
    Some(accepted.map(|suspect| note(snapshot, sentences, suspect)).collect())
}

fn note(snapshot: &Snapshot, sentences: &[Sentence], suspect: &Suspect<Slip>) -> Note {
    let Suspect { at: Use { sample, position }, slip: Slip { here, likelier, pattern }, counts, .. } = *suspect;
    let sentence = sentences[sample];
    let form = |position| sentence.form(snapshot, position);
    let [relation, usual] = [here, likelier].map(|link| sentence.relation(link));
    let known = |known, noun: &str, position| match known {
        Known::Form => form(position),
        Known::Tag => format!("a {noun} tagged {}", code(sentence.map.tags.name(sentence.annotations[position].tag))),
    };
    let setting = |link: Link| {
        let side = if position < link.head { "before" } else { "after" };
        format!("{side} {}", known(pattern.head, "head", link.head))
    };
    let [own_head, other_head] = [here, likelier].map(|link| match here.head == likelier.head {
        true => form(link.head),
        false => format!("{} (HEAD {})", form(link.head), sentence.annotations[link.head].id),
    });
    let advice = if here.head == likelier.head { format!("its {usual}") } else { format!("{usual} of {other_head}") };
    let contrast = match setting(here) == setting(likelier) {
        true => relation.clone(),
        false => format!("{relation} {}", setting(here)),
    };
    let message = format!(
        "{} is {relation} of {own_head} here, but is more likely {advice}: {} is {usual} {} {} times, and {contrast} {}",
        form(position),
        known(pattern.word, "word", position),
        setting(likelier),
        counts.usual,
        seldom(counts.here),
    );

    let spot = |position| word_spot(snapshot, sentence.id, position);
    let mut finding = Finding::new(Code::Unusual, spot(position), message)
        .with_related(spot(here.head), format!("its head, in {}", sentence.around(snapshot, position)));
    if here.head != likelier.head {
        finding = finding.with_related(spot(likelier.head), "the likelier head");
    }
    for &Use { sample, position } in &suspect.examples {
        let other = sentences[sample];
        let head = other.link(position).expect("an example has the likelier link").head;
        let (word, head) = (other.form(snapshot, position), other.form(snapshot, head));
        let message = format!("here {word} is {usual} of {head}, in {}", other.around(snapshot, position));
        finding = finding.with_related(word_spot(snapshot, other.id, position), message);
    }
    Note { finding, doubt: suspect.doubt, rewriting: None }
}

impl Sentence<'_> {
    /// How many words are quoted on each side of one, as a file with a word a line shows none.
    const CONTEXT: usize = 4;

    fn words(&self, snapshot: &Snapshot) -> Vec<Word> {
        let word = |(position, word): (usize, WordId)| {
            Word::new(text_of(snapshot, word), self.annotations[position].tag as usize, self.link(position))
        };
        self.phrase.words().enumerate().map(word).collect()
    }

    fn link(&self, position: usize) -> Option<Link> {
        let Annotation { head, relation, .. } = self.annotations[position];
        Some(Link { head: head? as usize, relation: relation as usize })
    }

    fn form(&self, snapshot: &Snapshot, position: usize) -> String {
        code(text_of(snapshot, self.phrase.words().nth(position).expect("the position is that of a word")))
    }

    fn relation(&self, link: Link) -> String {
        code(self.map.relations.name(link.relation as u32))
    }

    fn around(&self, snapshot: &Snapshot, position: usize) -> String {
        let (start, end) = (position.saturating_sub(Self::CONTEXT), position + Self::CONTEXT + 1);
        let words = self.phrase.words().take(end).skip(start).map(|word| text_of(snapshot, word)).join(" ");
        let (before, after) = (if start > 0 { "… " } else { "" }, if end < self.annotations.len() { " …" } else { "" });
        code(format!("{before}{words}{after}"))
    }
}

fn text_of(snapshot: &Snapshot, word: WordId) -> &str {
    snapshot.corpus.vocabulary().spelling(word).0
}
