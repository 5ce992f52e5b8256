//! Which entry each word of each kept sample has. After an edit, only the samples that it may affect are parsed.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::corpus::LineId;
use crate::grammar::{Entry, Grammar, WordChange};
use crate::ide::snapshot::{Derived, Snapshot};
use crate::weights::{Counts, entries_used};

/// For each word of a sample, the place of its type among the word's entries. A type's id would not outlast its grammar.
type Choices = Arc<[u32]>;

#[derive(Debug)]
pub struct Usage {
    grammar: Arc<Grammar>,
    choices: FxHashMap<LineId, Choices>,
    /// The samples whose choices any change of the grammar may turn.
    ambiguous: FxHashSet<LineId>,
    pub counts: Counts,
}

impl Derived for Usage {
    const OUTLIVES_CHECKS: bool = true;

    fn derive(snapshot: &Snapshot) -> Self {
        let (grammar, corpus) = (snapshot.grammar(), snapshot.corpus());
        let kept = corpus.samples().map(|(id, _)| id).filter(|&id| snapshot.left_out(id).is_none()).collect_vec();
        // The earlier value stays where it is, for an edit that comes before this one is done.
        let mut choices =
            snapshot.latest::<Self>().map(|earlier| earlier.still_true(snapshot, &kept)).unwrap_or_default();

        let unknown = kept.iter().copied().filter(|id| !choices.contains_key(id)).collect_vec();
        let place = |entry: &Entry| Some(grammar.entries(entry.word).iter().position(|&ty| ty == entry.ty)? as u32);
        let mut ambiguous = FxHashSet::default();
        for (&id, used) in unknown.iter().zip(entries_used(grammar, corpus, &unknown)) {
            let Some(used) = used else { continue };
            choices.extend(used.entries.iter().map(place).collect::<Option<_>>().map(|places| (id, places)));
            ambiguous.extend(used.is_ambiguous.then_some(id));
        }

        let (mut usage, mut counts) =
            (Self { grammar: grammar.clone(), choices, ambiguous, counts: Counts::default() }, Counts::default());
        for id in kept {
            counts.add(id, usage.entries(snapshot, id));
        }
        usage.counts = counts;
        usage
    }
}

impl Usage {
    /// The entry of each word of a line, if that is a kept sample.
    pub fn entries(&self, snapshot: &Snapshot, id: LineId) -> impl Iterator<Item = Entry> {
        let places = self.choices.get(&id).map_or(&[][..], |places| places);
        let words = snapshot.corpus[id].words();
        words.zip(places).map(|(word, &place)| Entry { word, ty: self.grammar.entries(word)[place as usize] })
    }

    /// The choices of those of `lines` that have the same derivations in a later snapshot.
    fn still_true(&self, snapshot: &Snapshot, lines: &[LineId]) -> FxHashMap<LineId, Choices> {
        let (grammar, corpus) = (snapshot.grammar(), snapshot.corpus());
        let mut choices = FxHashMap::default();
        // Any entry may be the one that writes a feature on a stem, which changes what the others match.
        if [grammar, &self.grammar].iter().any(|grammar| !grammar.types().features().is_empty()) {
            return choices;
        }
        let changes = grammar.changes_since(&self.grammar, &corpus.words_by_frequency());
        for &id in lines {
            if let (Some(places), Some(phrase)) = (self.choices.get(&id), corpus.sample(id))
                && !self.ambiguous.contains(&id)
                && !phrase.writes_variables(corpus.types())
                && phrase.words().all(|word| changes.get(word.index()).is_some_and(|&it| it != WordChange::Changed))
            {
                choices.insert(id, places.clone());
            }
        }
        choices
    }
}
