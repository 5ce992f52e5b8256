//! The indexes of a corpus by word. Each is built when first needed, and from then on follows the edits.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::line::{Line, LineId};
use super::{Corpus, places};
use crate::grammar::{Phrase, WordId};

/// Speed only. With more words than this to move, the order is found afresh.
const MOST_MOVED: usize = 200;

#[derive(Clone, Debug, Default)]
pub(super) struct WordIndexes {
    uses: OnceLock<Vec<Vec<LineId>>>,
    order: OnceLock<Vec<WordId>>,
}

impl Corpus {
    /// Follows a splice, while the positions are still the old ones. Gives the words that may now first
    /// appear elsewhere, or `None` if any may.
    pub(super) fn splice_words(
        &mut self,
        range: &Range<usize>,
        removed: &[LineId],
        added: &[LineId],
    ) -> Option<FxHashSet<WordId>> {
        let Some(uses) = self.indexes.uses.get_mut() else {
            self.indexes = WordIndexes::default();
            return None;
        };
        uses.resize(self.vocabulary.len(), Vec::new());
        let (mut new_uses, mut moved) = (FxHashMap::<WordId, Vec<LineId>>::default(), FxHashSet::default());
        for (id, is_added) in removed.iter().map(|&id| (id, false)).chain(added.iter().map(|&id| (id, true))) {
            let line = &self.lines[id.index()];
            if let Line::Assignment(_) = line {
                moved.extend(line.words());
            }
            for word in line.sample().into_iter().flat_map(Phrase::words) {
                let new = new_uses.entry(word).or_default();
                if is_added && new.last() != Some(&id) {
                    new.push(id);
                }
            }
        }
        for (word, new) in new_uses {
            let place = places(&uses[word.index()], &self.position, range);
            if place.start == 0 {
                moved.insert(word);
            }
            uses[word.index()].splice(place, new);
        }
        Some(moved)
    }

    /// Puts these words where they now first appear.
    pub(super) fn reorder(&mut self, moved: &FxHashSet<WordId>) {
        let Some(mut order) = self.indexes.order.take().filter(|_| moved.len() <= MOST_MOVED) else { return };
        if !moved.is_empty() {
            order.retain(|word| !moved.contains(word));
        }
        for (word, place) in moved.iter().filter_map(|&word| Some((word, self.first_appearance(word)?))) {
            order.insert(order.partition_point(|&other| self.first_appearance(other) < Some(place)), word);
        }
        self.indexes.order = order.into();
    }

    /// The position of the first sample or assignment that holds the word, and the word's index there.
    fn first_appearance(&self, word: WordId) -> Option<(usize, usize)> {
        let lines = self.uses(word).first().into_iter().chain(self.assigned(word).first().map(|(_, id)| id));
        let &first = lines.min_by_key(|&&id| self.position(id))?;
        Some((self.position(first), self[first].words().position(|other| other == word)?))
    }

    /// Builds now what the first edit would otherwise wait for.
    pub(crate) fn build_indexes(&self) {
        self.words_in_order();
        self.all_uses();
    }

    /// The samples that hold the word, in order.
    pub fn uses(&self, word: WordId) -> &[LineId] {
        self.all_uses().get(word.index()).map_or(&[], Vec::as_slice)
    }

    fn all_uses(&self) -> &[Vec<LineId>] {
        self.indexes.uses.get_or_init(|| {
            let mut uses = vec![Vec::new(); self.vocabulary.len()];
            for (id, phrase) in self.samples() {
                for word in phrase.words() {
                    let uses: &mut Vec<LineId> = &mut uses[word.index()];
                    if uses.last() != Some(&id) {
                        uses.push(id);
                    }
                }
            }
            uses
        })
    }

    /// The words that samples use, roughly the commonest first.
    pub fn words_by_frequency(&self) -> Vec<WordId> {
        let mut by_magnitude: [Vec<WordId>; usize::BITS as usize + 1] = std::array::from_fn(|_| Vec::new());
        for word in self.vocabulary.ids() {
            by_magnitude[self.uses(word).len().leading_zeros() as usize].push(word);
        }
        by_magnitude[..usize::BITS as usize].concat()
    }

    /// How many words the samples and assignments hold. Steps are charged by this and not by the size of the
    /// vocabulary, which depends on past edits.
    pub fn word_count(&self) -> usize {
        self.words_in_order().len()
    }

    /// The words of the samples and assignments, in the order in which they first appear.
    pub fn words_in_order(&self) -> &[WordId] {
        self.indexes.order.get_or_init(|| {
            let (mut words, mut seen) = (Vec::new(), vec![false; self.vocabulary.len()]);
            let lines = self.sequence.iter().map(|&id| &self[id]);
            for line in lines.filter(|line| matches!(line, Line::Sample(_) | Line::Assignment(_))) {
                words.extend(line.words().filter(|word| !std::mem::replace(&mut seen[word.index()], true)));
            }
            words
        })
    }
}
