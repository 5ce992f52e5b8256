//! What a class allows of a word's entries.

use rustc_hash::FxHashMap;

use crate::corpus::Corpus;
use crate::grammar::{Phrase, TypeId, WordId};
use crate::learn::class::Class;

/// The corpus, and how many entries a guess may give its words.
#[derive(Clone, Debug)]
pub struct Space<'a> {
    pub corpus: &'a Corpus,
    pub class: Class,
    /// In the order of the text.
    pub words: Vec<WordId>,
    /// The annotations that write a variable.
    pub open_annotations: Vec<TypeId>,
    /// Whether a sample that a guess generates leaves it as it is, as in Kanazawa's ψ.
    pub is_conservative: bool,
    /// The most entries of each word, by index.
    pub caps: Vec<usize>,
    /// The most entries in all, besides the first of each word.
    pub extra: usize,
    /// If only optimal unifiers are wanted, the nodes of each sample at which no types can clash.
    pub harmless: FxHashMap<&'a Phrase, Vec<bool>>,
}

impl<'a> Space<'a> {
    /// For a class that asks for as few entries as will do, the space with the fewest.
    pub fn new(corpus: &'a Corpus, class: Class, is_conservative: bool) -> Self {
        let cap = match class {
            Class::Valued(k) => k as usize,
            Class::LeastValued => 1,
            _ => usize::MAX,
        };
        let caps = corpus.vocabulary().ids().map(|word| match corpus.assigned(word).len() {
            0 => cap,
            assigned => assigned,
        });
        let annotations = corpus.samples().flat_map(|(_, phrase)| phrase.annotations());
        Self {
            corpus,
            class,
            words: corpus.words_in_order().to_vec(),
            open_annotations: annotations.filter(|&ty| !corpus.types().is_ground(ty)).collect(),
            is_conservative,
            caps: caps.collect(),
            harmless: FxHashMap::default(),
            extra: if matches!(class, Class::Minimal | Class::MinimalLex) { 0 } else { usize::MAX },
        }
    }

    /// Whether the class, and not an assignment, governs the word.
    pub fn governs(&self, word: WordId) -> bool {
        self.corpus.assigned(word).is_empty()
    }

    /// The word's assigned types, without those that only leave room.
    pub fn written_entries(&self, word: WordId) -> impl Iterator<Item = TypeId> + use<'a> {
        let corpus = self.corpus;
        corpus.assigned(word).iter().map(|&(ty, _)| ty).filter(|&ty| !corpus.is_room(ty))
    }

    /// Whether a guess may be dropped if two of its entries are bound to become one.
    pub fn forbids_twins(&self) -> bool {
        self.class != Class::General && (!self.is_conservative || !self.harmless.is_empty())
    }

    /// Allows one more entry, in a class that asks for as few as will do.
    pub fn widen(&mut self) {
        if self.class == Class::LeastValued {
            let governed = self.words.iter().filter(|&&word| self.corpus.assigned(word).is_empty());
            for word in governed {
                self.caps[word.index()] += 1;
            }
        } else {
            self.extra += 1;
        }
    }
}
