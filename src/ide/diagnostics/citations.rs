//! The other lines that a warning points to.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::corpus::{Line, LineId};
use crate::grammar::{WordId, print};
use crate::ide::diagnostic::Related;
use crate::ide::location::Spot;
use crate::ide::prose::code;
use crate::ide::snapshot::Snapshot;
use crate::ide::wording::phrases::describe_role;

/// Points into each of `lines` at the word that ties it to the sample, `subject` if possible.
pub fn cite(snapshot: &Snapshot, sample: LineId, lines: &[LineId], subject: Option<WordId>) -> Vec<Related<Spot>> {
    let mut holders: FxHashMap<WordId, usize> = FxHashMap::default();
    for (line, weight) in lines.iter().map(|&line| (line, 1)).chain([(sample, lines.len() + 1)]) {
        for word in snapshot.corpus[line].words().unique() {
            *holders.entry(word).or_default() += weight;
        }
    }
    let related = |&line: &LineId| {
        let statement = snapshot.sound_statement(line);
        let words: Vec<WordId> = snapshot.words_of(&statement).collect();
        let at =
            (0..words.len()).rev().max_by_key(|&at| (Some(words[at]) == subject, holders[&words[at]])).unwrap_or(0);
        let name = code(print::word(snapshot.corpus.vocabulary(), words[at]));
        let message = match &snapshot.corpus[line] {
            Line::Sample(phrase) => format!("here {name} {}", describe_role(&snapshot.corpus, phrase, at)),
            _ => format!("{name} is assigned its type here"),
        };
        Related { place: statement.spot(statement.words_range(at..at + 1)), message: message.into() }
    };
    lines.iter().map(related).collect()
}
