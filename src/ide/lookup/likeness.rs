//! Which words look like an unknown one, by their shape and their ending, and so may have its type.

use rustc_hash::FxHashMap;

use crate::grammar::{Grammar, WordId};
use crate::ide::snapshot::{Derived, Snapshot};
use crate::weights::{Looks, looks};

/// Fewer words than this say too little of those that look like them.
const FEWEST_ALIKE: usize = 20;

/// An index of the project's words. A vocabulary only grows, so an edit costs just its new words.
#[derive(Clone, Debug, Default)]
pub struct Likeness {
    indexed: usize,
    by_looks: FxHashMap<Looks, Vec<WordId>>,
}

impl Derived for Likeness {
    fn derive(snapshot: &Snapshot) -> Self {
        let mut likeness: Self = snapshot.take_earlier();
        let vocabulary = snapshot.corpus.vocabulary();
        for word in vocabulary.ids().skip(likeness.indexed) {
            for looks in looks(vocabulary.spelling(word).0) {
                likeness.by_looks.entry(looks).or_default().push(word);
            }
        }
        Self { indexed: vocabulary.len(), ..likeness }
    }
}

impl Likeness {
    /// For each type of the grammar, how many of the words that look most like this text have it.
    pub fn count_types(&self, grammar: &Grammar, text: &str) -> Option<Vec<usize>> {
        let is_known = |word: &&WordId| !grammar.entries(**word).is_empty();
        let mut groups = looks(text).into_iter().filter_map(|looks| self.by_looks.get(&looks));
        let alike = groups.find(|words| words.iter().filter(is_known).nth(FEWEST_ALIKE - 1).is_some())?;
        let mut counts = vec![0; grammar.types().len()];
        for ty in alike.iter().flat_map(|&word| grammar.entries(word)) {
            counts[ty.index()] += 1;
        }
        Some(counts)
    }
}
