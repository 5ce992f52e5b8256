//! Where words and entries are used.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::grammar::{TypeId, WordId};
use crate::ide::location::Location;
use crate::ide::snapshot::Snapshot;
use crate::learn::LineId;
use crate::parse::{Chart, Senses};

/// For each entry, how many samples use it, and the first of them with the word's position there.
pub type Tally = FxHashMap<(WordId, TypeId), (usize, (LineId, usize))>;

/// Derives each of these samples, and counts the entries that it uses.
pub fn tally(snapshot: &Snapshot, samples: impl Iterator<Item = LineId>) -> Tally {
    let (mut tally, mut chart) = (Tally::default(), Chart::new(snapshot.grammar(), Senses::Exact));
    for (id, phrase) in samples.filter_map(|id| Some((id, snapshot.corpus.sample(id)?))) {
        chart.parse(phrase, snapshot.corpus.types());
        let Some(derivation) = chart.derivation() else { continue };
        for (position, entry) in
            derivation.entries().map(|entry| (entry.word, entry.ty)).enumerate().unique_by(|&(_, entry)| entry)
        {
            tally.entry(entry).or_insert((0, (id, position))).0 += 1;
        }
    }
    tally
}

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
