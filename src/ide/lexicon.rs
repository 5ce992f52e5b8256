//! The learned entries, with how often and where each is used.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{FileId, Location, Project};
use crate::grammar::{Chart, Senses, TypeId, WordId, normalize, print};
use crate::learn::LineId;

/// A word with one of its types.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub word: String,
    pub ty: String,
    /// The kept samples that use the word with this type.
    pub count: usize,
    /// Its assignment, or else its first use.
    pub location: Location,
    /// How many entries of this type the query finds, listed or not.
    pub type_total: usize,
}

/// For each entry, how many samples use it, and the first of them with the word's position there.
pub(super) type Tally = FxHashMap<(WordId, TypeId), (usize, (LineId, usize))>;

impl Project {
    /// The first `limit` entries whose word or type holds `query`, the commonest first, and how many there are.
    /// The limit leaves out no entry of the types `in_full`.
    pub fn lexicon(&self, file: FileId, query: &str, limit: usize, in_full: &[String]) -> (Vec<Entry>, usize) {
        let (grammar, printer, query) = (self.grammar(), self.printer(file), normalize(query).to_lowercase());
        let mut written: FxHashMap<TypeId, String> = FxHashMap::default();
        let mut found: Vec<(WordId, TypeId)> = grammar.assignments().collect();
        found.retain(|&(word, ty)| {
            let ty = written.entry(ty).or_insert_with(|| printer.brief(ty));
            [&*print::word(grammar.vocabulary(), word), ty].iter().any(|text| text.to_lowercase().contains(&query))
        });

        let is_ambiguous = |word: WordId| grammar.entries(word).len() > 1;
        let ambiguous = found.iter().map(|&(word, _)| word).filter(|&word| is_ambiguous(word)).dedup();
        let samples = ambiguous.flat_map(|word| self.corpus.uses(word)).map(|&id| self.corpus.position(id));
        let tally = self.tally(samples.sorted_unstable().dedup().map(|position| self.corpus.sequence()[position]));
        let left_out = self.outcome.left_out.iter().flat_map(|left_out| self.corpus[left_out.line].words().unique());
        let left_out = left_out.counts();
        let count = |word, ty| match is_ambiguous(word) {
            true => tally.get(&(word, ty)).map_or(0, |&(count, _)| count),
            false => self.corpus.uses(word).len() - left_out.get(&word).unwrap_or(&0),
        };

        let order = |&(word, ty): &_| (Reverse(count(word, ty)), grammar.vocabulary().spelling(word), &written[&ty]);
        found.sort_by_cached_key(order);
        let type_totals = found.iter().map(|(_, ty)| &written[ty]).counts();
        let mut locator = self.locator();
        let entry = |&(word, ty): &(WordId, TypeId)| {
            let mut assigned = self.corpus.assigned(word).iter().filter(|&&(given, _)| !self.corpus.is_room(given));
            let location = match assigned.find(|&&(given, _)| grammar.fits(ty, self.corpus.types(), given)) {
                Some(&(_, line)) => locator.first(line, word)?,
                None => match tally.get(&(word, ty)).filter(|_| is_ambiguous(word)) {
                    Some(&(_, (line, position))) => locator.words(line).get(position)?.1.clone(),
                    None => locator.origin(word)?,
                },
            };
            let name = print::word(grammar.vocabulary(), word).into();
            let type_total = type_totals[&written[&ty]];
            Some(Entry { word: name, ty: written[&ty].clone(), count: count(word, ty), location, type_total })
        };
        let (commonest, rest) = found.split_at(limit.min(found.len()));
        let listed = commonest.iter().chain(rest.iter().filter(|(_, ty)| in_full.contains(&written[ty])));
        (listed.filter_map(entry).collect(), found.len())
    }

    /// Derives each of these samples, and counts the entries that it uses.
    pub(super) fn tally(&self, samples: impl Iterator<Item = LineId>) -> Tally {
        let (mut tally, mut chart) = (Tally::default(), Chart::new(self.grammar(), Senses::Exact));
        for (id, phrase) in samples.filter_map(|id| Some((id, self.corpus.sample(id)?))) {
            chart.parse(phrase, self.corpus.types());
            let Some(derivation) = chart.derivation() else { continue };
            for (position, entry) in
                derivation.entries().map(|entry| (entry.word, entry.ty)).enumerate().unique_by(|&(_, entry)| entry)
            {
                tally.entry(entry).or_insert((0, (id, position))).0 += 1;
            }
        }
        tally
    }

    /// The samples that hold the word and are not left out, in order.
    pub(super) fn kept_uses(&self, word: WordId) -> impl Iterator<Item = LineId> {
        self.corpus.uses(word).iter().copied().filter(|&id| self.left_out(id).is_none())
    }

    pub(super) fn locator(&self) -> Locator<'_> {
        Locator { project: self, parsed: FxHashMap::default() }
    }
}

/// Finds where words are written. It parses a statement once, however many of its words are asked for.
pub(super) struct Locator<'a> {
    project: &'a Project,
    parsed: FxHashMap<LineId, Vec<(WordId, Location)>>,
}

impl Locator<'_> {
    /// Where a word is first assigned, or else first used, in a kept sample if possible.
    pub fn origin(&mut self, word: WordId) -> Option<Location> {
        let (project, corpus) = (self.project, self.project.corpus());
        let assigned = corpus.assigned(word).iter().map(|&(_, line)| line);
        self.first(assigned.chain(project.kept_uses(word)).chain(corpus.uses(word).iter().copied()).next()?, word)
    }

    pub fn first(&mut self, line: LineId, word: WordId) -> Option<Location> {
        self.words(line).iter().find(|&&(other, _)| other == word).map(|(_, location)| location.clone())
    }

    fn words(&mut self, line: LineId) -> &[(WordId, Location)] {
        self.parsed.entry(line).or_insert_with(|| {
            let statement = self.project.sound_statement(line);
            self.project.words_of(&statement).zip(statement.words().map(|range| statement.location(range))).collect()
        })
    }
}
