//! The uses of an entry, each among the words around it.

use itertools::Itertools;
use serde::Serialize;

use crate::corpus::LineId;
use crate::grammar::{Entry, WordId};
use crate::ide::location::Location;
use crate::ide::lookup::usage::Usage;
use crate::ide::snapshot::Snapshot;

/// The most words on each side.
const CONTEXT: usize = 5;

#[derive(Clone, Debug, Serialize)]
pub struct Use<L> {
    pub location: L,
    pub before: String,
    pub word: String,
    pub after: String,
}

/// The first use in each of the first `limit` samples that the entry's count counts.
pub fn concordance<L>(
    snapshot: &Snapshot,
    entry: Entry,
    limit: usize,
    convert: impl Fn(&Location) -> L,
) -> Vec<Use<L>> {
    let usage = snapshot.get::<Usage>();
    let uses = snapshot.corpus.uses(entry.word).iter().filter_map(|&line| {
        let position = usage.entries(snapshot, line).position(|used| used == entry)?;
        in_context(snapshot, line, position, &convert)
    });
    uses.take(limit).collect()
}

fn in_context<L>(
    snapshot: &Snapshot,
    line: LineId,
    position: usize,
    convert: impl Fn(&Location) -> L,
) -> Option<Use<L>> {
    let (statement, words) = (snapshot.sound_statement(line), snapshot.corpus[line].words().collect_vec());
    let location = statement.location(statement.words().nth(position)?);
    let (start, end) = (position.saturating_sub(CONTEXT), words.len().min(position + 1 + CONTEXT));
    let text = |words: &[WordId]| words.iter().map(|&word| snapshot.corpus.vocabulary().spelling(word).0).join(" ");
    Some(Use {
        location: convert(&location),
        before: format!("{}{}", if start > 0 { "… " } else { "" }, text(&words[start..position])),
        word: text(&words[position..=position]),
        after: format!("{}{}", text(&words[position + 1..end]), if end < words.len() { " …" } else { "" }),
    })
}
