//! The learned entries, with how often and where each is used.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::concordance::{Use, concordance};
use super::summary::summary;
use crate::grammar::{Entry, TypeId, Vocabulary, WordId, normalize, print};
use crate::ide::location::{FileId, Location};
use crate::ide::lookup::usage::Usage;
use crate::ide::lookup::uses::Locator;
use crate::ide::snapshot::Snapshot;
use crate::weights::Counts;

const DEFAULT_LIMIT: usize = 2_000;

/// Which entries are asked for. An entry must match each of the three texts.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Selection {
    /// Part of the word or of the type.
    query: Option<String>,
    word: Option<String>,
    #[serde(rename = "type")]
    ty: Option<String>,
    limit: Option<usize>,
    /// The limit leaves out no entry of these.
    types_in_full: Option<Vec<String>>,
    uses_of: Option<UsesOf>,
}

/// An entry as a row has it.
#[derive(Clone, Debug, Deserialize)]
struct UsesOf {
    word: String,
    #[serde(rename = "type")]
    ty: String,
    limit: Option<usize>,
}

/// What an editor's lexicon shows, with locations of the editor's own kind.
#[derive(Clone, Debug, Serialize)]
pub struct LexiconView<L> {
    pub summary: String,
    pub searching: bool,
    /// How many entries match, listed or not.
    pub total: usize,
    pub entries: Vec<LexiconRow<L>>,
}

/// A word with one of its types.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LexiconRow<L> {
    pub word: String,
    #[serde(rename = "type")]
    pub ty: String,
    /// The kept samples that use the word with this type.
    pub count: usize,
    /// Its assignment, or else its first use.
    pub location: L,
    /// How many entries of this type match, listed or not.
    pub type_total: usize,
    /// Whether the word is the very one that was searched for, in any case or sense.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub exact: bool,
    /// For the entry whose uses were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uses: Option<Vec<Use<L>>>,
}

/// The entries that match: those of the very word, then those of the very type, and otherwise the commonest first.
pub fn lexicon_view<L>(
    snapshot: &Snapshot,
    file: FileId,
    selection: &Selection,
    convert: impl Fn(&Location) -> L,
) -> LexiconView<L> {
    let (usage, types) = (snapshot.get::<Usage>(), written_types(snapshot, file));
    let found = find(snapshot, &types, selection);
    let type_totals = found.iter().map(|(entry, _)| &types[&entry.ty]).counts();
    let in_full: FxHashSet<&String> = selection.types_in_full.iter().flatten().collect();
    let limit = selection.limit.unwrap_or(DEFAULT_LIMIT);

    let (mut locator, mut entries) = (Locator::new(snapshot), Vec::new());
    for (rank, &(entry, closeness)) in found.iter().enumerate() {
        let ty = &types[&entry.ty];
        if rank >= limit && !in_full.contains(ty) {
            continue;
        }
        let Some(location) = locate(snapshot, &usage.counts, &mut locator, entry) else { continue };
        let word = print::word(snapshot.grammar().vocabulary(), entry.word).into_owned();
        let wanted = selection.uses_of.as_ref().filter(|wanted| wanted.word == word && wanted.ty == *ty);
        entries.push(LexiconRow {
            word,
            ty: ty.clone(),
            count: usage.counts.of(entry),
            location: convert(&location),
            type_total: type_totals[ty],
            exact: closeness.word < Closeness::Part,
            uses: wanted.map(|wanted| concordance(snapshot, entry, wanted.limit.unwrap_or(usize::MAX), &convert)),
        });
    }
    LexiconView { summary: summary(snapshot), searching: snapshot.is_searching(), total: found.len(), entries }
}

/// Every entry's word, its type as the file writes it, and its count, the commonest first.
pub fn counted_entries(snapshot: &Snapshot, file: FileId) -> Vec<(WordId, String, usize)> {
    let (usage, types) = (snapshot.get::<Usage>(), written_types(snapshot, file));
    let found = find(snapshot, &types, &Selection::default());
    found.into_iter().map(|(entry, _)| (entry.word, types[&entry.ty].clone(), usage.counts.of(entry))).collect()
}

fn written_types(snapshot: &Snapshot, file: FileId) -> FxHashMap<TypeId, String> {
    let (printer, mut written) = (snapshot.printer(file), FxHashMap::default());
    for (_, ty) in snapshot.grammar().assignments() {
        written.entry(ty).or_insert_with(|| printer.brief(ty));
    }
    written
}

/// The entries that match, in the order in which they are listed.
fn find(snapshot: &Snapshot, types: &FxHashMap<TypeId, String>, selection: &Selection) -> Vec<(Entry, Match)> {
    let (grammar, usage) = (snapshot.grammar(), snapshot.get::<Usage>());
    let (vocabulary, search) = (grammar.vocabulary(), Search::new(selection));
    let mut found = Vec::new();
    for (word, ty) in grammar.assignments() {
        if let Some(closeness) = search.test(vocabulary, word, &types[&ty]) {
            found.push((Entry { word, ty }, closeness));
        }
    }
    found.sort_by_cached_key(|&(entry, closeness)| {
        (closeness, Reverse(usage.counts.of(entry)), vocabulary.spelling(entry.word), &types[&entry.ty])
    });
    found
}

fn locate(snapshot: &Snapshot, counts: &Counts, locator: &mut Locator, entry: Entry) -> Option<Location> {
    let (grammar, corpus, Entry { word, ty }) = (snapshot.grammar(), snapshot.corpus(), entry);
    let mut assigned = corpus.assigned(word).iter().filter(|&&(given, _)| !corpus.is_room(given));
    if let Some(&(_, line)) = assigned.find(|&&(given, _)| grammar.fits(ty, corpus.types(), given)) {
        return locator.first(line, word);
    }
    match counts.first(entry).filter(|_| grammar.entries(word).len() > 1) {
        Some((line, position)) => Some(locator.words(line).get(position)?.1.clone()),
        None => locator.origin(word),
    }
}

/// How a text holds what is sought, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Closeness {
    Same,
    OtherCase,
    Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Match {
    word: Closeness,
    ty: Closeness,
}

struct Search {
    either: Option<Sought>,
    word: Option<Sought>,
    ty: Option<Sought>,
}

impl Search {
    fn new(selection: &Selection) -> Self {
        let sought = |text: Option<&str>| text.filter(|text| !text.is_empty()).map(Sought::new);
        // A type is written with no spaces outside quotes, but may be typed with them.
        let ty = (selection.ty.as_ref()).map(|ty| if ty.contains('"') { ty.clone() } else { ty.replace(' ', "") });
        Self {
            either: sought(selection.query.as_deref()),
            word: sought(selection.word.as_deref()),
            ty: sought(ty.as_deref()),
        }
    }

    fn test(&self, vocabulary: &Vocabulary, word: WordId, ty: &str) -> Option<Match> {
        let mut found = Match { word: Closeness::Part, ty: Closeness::Part };
        if let Some(sought) = &self.word {
            found.word = sought.in_word(vocabulary, word)?;
        }
        if let Some(sought) = &self.ty {
            found.ty = sought.in_text(ty)?;
        }
        if let Some(sought) = &self.either {
            let (in_word, in_type) = (sought.in_word(vocabulary, word), sought.in_text(ty));
            in_word.or(in_type)?;
            found.word = found.word.min(in_word.unwrap_or(Closeness::Part));
            found.ty = found.ty.min(in_type.unwrap_or(Closeness::Part));
        }
        Some(found)
    }
}

struct Sought {
    text: String,
    lowercase: String,
}

impl Sought {
    fn new(text: &str) -> Self {
        let text = normalize(text).into_owned();
        Self { lowercase: text.to_lowercase(), text }
    }

    fn in_text(&self, text: &str) -> Option<Closeness> {
        if text == self.text {
            return Some(Closeness::Same);
        }
        let lowercase = text.to_lowercase();
        if lowercase == self.lowercase {
            return Some(Closeness::OtherCase);
        }
        lowercase.contains(&self.lowercase).then_some(Closeness::Part)
    }

    /// A word may be typed with its quotes and sense, or without.
    fn in_word(&self, vocabulary: &Vocabulary, word: WordId) -> Option<Closeness> {
        let spellings = [vocabulary.spelling(word).0, &print::word(vocabulary, word)];
        spellings.into_iter().dedup().filter_map(|text| self.in_text(text)).min()
    }
}
