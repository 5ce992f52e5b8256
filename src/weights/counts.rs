//! How many samples use each entry of a grammar.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::corpus::{Corpus, LineId};
use crate::grammar::{Entry, Grammar};
use crate::parallel;
use crate::parse::{Chart, Senses};

#[derive(Clone, Copy, Debug)]
struct Uses {
    samples: usize,
    /// The first of them, and the word's position there.
    first: (LineId, usize),
    last: LineId,
}

#[derive(Debug, Default)]
pub struct Counts(FxHashMap<Entry, Uses>);

/// The entry of each word of a sample.
pub struct Used {
    pub entries: Vec<Entry>,
    /// Whether the sample has other derivations. Which comes first rests on the order of all the grammar's types.
    pub is_ambiguous: bool,
}

/// `None` for a line that is no sample or is not generated.
pub fn entries_used(grammar: &Grammar, corpus: &Corpus, lines: &[LineId]) -> Vec<Option<Used>> {
    let entries_of = |chart: &mut Chart, &line: &LineId| -> Option<Used> {
        let phrase = corpus.sample(line)?;
        let only_entry = |word| grammar.entries(word).iter().exactly_one().ok().map(|&ty| Entry { word, ty });
        if let Some(entries) = phrase.words().map(only_entry).collect() {
            return Some(Used { entries, is_ambiguous: false });
        }
        chart.parse(phrase, corpus.types());
        Some(Used { entries: chart.derivation()?.entries().collect(), is_ambiguous: chart.is_ambiguous() })
    };
    parallel::map_with(lines, || Chart::new(grammar, Senses::Exact), entries_of)
}

impl Counts {
    /// Counts in those of `lines` that are samples. The grammar must generate them.
    pub fn new(grammar: &Grammar, corpus: &Corpus, lines: &[LineId]) -> Self {
        let mut counts = Self::default();
        for (&line, used) in lines.iter().zip(entries_used(grammar, corpus, lines)) {
            counts.add(line, used.into_iter().flat_map(|used| used.entries));
        }
        counts
    }

    /// Counts one more sample, whose words have these entries.
    pub fn add(&mut self, line: LineId, entries: impl Iterator<Item = Entry>) {
        for (position, entry) in entries.enumerate() {
            let uses = self.0.entry(entry).or_insert(Uses { samples: 1, first: (line, position), last: line });
            if uses.last != line {
                uses.samples += 1;
                uses.last = line;
            }
        }
    }

    pub fn of(&self, entry: Entry) -> usize {
        self.0.get(&entry).map_or(0, |uses| uses.samples)
    }

    /// The first sample that uses the entry, and the word's position there.
    pub fn first(&self, entry: Entry) -> Option<(LineId, usize)> {
        self.0.get(&entry).map(|uses| uses.first)
    }

    /// The grammar without the entries that have less than this share of their word's uses.
    /// A word keeps its commonest entries, and those that are assigned but never used.
    pub fn without_rare(&self, grammar: &Grammar, min_share: f64) -> Grammar {
        let mut common = grammar.clone();
        for word in grammar.words() {
            let (entries, count) = (grammar.entries(word), |&ty: &_| self.of(Entry { word, ty }));
            let (total, most): (usize, _) = (entries.iter().map(count).sum(), entries.iter().map(count).max());
            let is_common = |ty: &_| Some(count(ty)) == most || count(ty) as f64 / total as f64 >= min_share;
            let kept = entries.iter().copied().filter(|ty| count(ty) == 0 || is_common(ty));
            common.set_entries(word, &kept.collect_vec());
        }
        common
    }
}
