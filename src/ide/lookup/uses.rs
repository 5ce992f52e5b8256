//! Where words are used.

use rustc_hash::FxHashMap;

use crate::corpus::LineId;
use crate::grammar::WordId;
use crate::ide::location::Location;
use crate::ide::snapshot::Snapshot;

/// Finds where words are written. It parses a statement once, however many of its words are asked for.
pub struct Locator<'a> {
    snapshot: &'a Snapshot,
    parsed: FxHashMap<LineId, Vec<(WordId, Location)>>,
}

impl<'a> Locator<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Self {
        Self { snapshot, parsed: FxHashMap::default() }
    }

    /// Where a word is first assigned, or else first used, in a kept sample if possible.
    pub fn origin(&mut self, word: WordId) -> Option<Location> {
        let (snapshot, corpus) = (self.snapshot, self.snapshot.corpus());
        let assigned = corpus.assigned(word).iter().map(|&(_, line)| line);
        self.first(assigned.chain(snapshot.kept_uses(word)).chain(corpus.uses(word).iter().copied()).next()?, word)
    }

    pub fn first(&mut self, line: LineId, word: WordId) -> Option<Location> {
        self.words(line).iter().find(|&&(other, _)| other == word).map(|(_, location)| location.clone())
    }

    pub fn words(&mut self, line: LineId) -> &[(WordId, Location)] {
        self.parsed.entry(line).or_insert_with(|| {
            let statement = self.snapshot.sound_statement(line);
            self.snapshot.words_of(&statement).zip(statement.words().map(|range| statement.location(range))).collect()
        })
    }
}
