//! The learned entries, with how often and where each is used.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::grammar::{Entry, TypeId, WordId, normalize, print};
use crate::ide::location::{FileId, Location};
use crate::ide::lookup::uses::Locator;
use crate::ide::snapshot::Snapshot;
use crate::weights::Counts;

/// A word with one of its types.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LexiconRow {
    pub word: String,
    pub ty: String,
    /// The kept samples that use the word with this type.
    pub count: usize,
    /// Its assignment, or else its first use.
    pub location: Location,
    /// How many entries of this type the query finds, listed or not.
    pub type_total: usize,
}

/// The first `limit` entries whose word or type holds `query`, the commonest first, and how many there are.
/// The limit leaves out no entry of the types `in_full`.
pub fn lexicon(
    snapshot: &Snapshot,
    file: FileId,
    query: &str,
    limit: usize,
    in_full: &[String],
) -> (Vec<LexiconRow>, usize) {
    let (grammar, printer, query) = (snapshot.grammar(), snapshot.printer(file), normalize(query).to_lowercase());
    let mut written: FxHashMap<TypeId, String> = FxHashMap::default();
    let mut found: Vec<(WordId, TypeId)> = grammar.assignments().collect();
    found.retain(|&(word, ty)| {
        let ty = written.entry(ty).or_insert_with(|| printer.brief(ty));
        [&*print::word(grammar.vocabulary(), word), ty].iter().any(|text| text.to_lowercase().contains(&query))
    });

    let counts = snapshot.get::<Counts>();
    let count = |word, ty| counts.of(Entry { word, ty });
    let order = |&(word, ty): &_| (Reverse(count(word, ty)), grammar.vocabulary().spelling(word), &written[&ty]);
    found.sort_by_cached_key(order);
    let type_totals = found.iter().map(|(_, ty)| &written[ty]).counts();
    let mut locator = Locator::new(snapshot);
    let entry = |&(word, ty): &(WordId, TypeId)| {
        let mut assigned = snapshot.corpus.assigned(word).iter().filter(|&&(given, _)| !snapshot.corpus.is_room(given));
        let location = match assigned.find(|&&(given, _)| grammar.fits(ty, snapshot.corpus.types(), given)) {
            Some(&(_, line)) => locator.first(line, word)?,
            None => match counts.first(Entry { word, ty }).filter(|_| grammar.entries(word).len() > 1) {
                Some((line, position)) => locator.words(line).get(position)?.1.clone(),
                None => locator.origin(word)?,
            },
        };
        let name = print::word(grammar.vocabulary(), word).into();
        let type_total = type_totals[&written[&ty]];
        Some(LexiconRow { word: name, ty: written[&ty].clone(), count: count(word, ty), location, type_total })
    };
    let (commonest, rest) = found.split_at(limit.min(found.len()));
    let listed = commonest.iter().chain(rest.iter().filter(|(_, ty)| in_full.contains(&written[ty])));
    (listed.filter_map(entry).collect(), found.len())
}
