//! Words with several entries, for a unifier that gives each word one term.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::equations::{Equations, OneType};
use super::unifier::{Reason, Term};
use crate::corpus::Corpus;
use crate::grammar::{Grammar, Phrase, TypeId, WordId};
use crate::parse::{Chart, Senses};

/// One of a word's entries, by its number.
pub type Slot = u32;

/// The place of a type among the entries that a finished grammar gives to a word.
pub fn slot_of(grammar: &Grammar, word: WordId, ty: TypeId) -> Slot {
    grammar.entries(word).iter().position(|&entry| entry == ty).expect("the word has this type") as Slot
}

/// A lexicon whose entries are still terms of the unifier. Each counts as a word of its own there, as in
/// Kanazawa's disambiguated alphabet.
#[derive(Clone, Debug)]
pub struct OpenLexicon {
    pub equations: Equations,
    symbols: FxHashMap<WordId, SmallVec<[WordId; 3]>>,
    symbol_count: usize,
}

impl Default for OpenLexicon {
    fn default() -> Self {
        Self { equations: Equations::new(OneType::Always), symbols: FxHashMap::default(), symbol_count: 0 }
    }
}

impl AsMut<Equations> for OpenLexicon {
    fn as_mut(&mut self) -> &mut Equations {
        &mut self.equations
    }
}

impl OpenLexicon {
    /// The term of an entry, which is in use from now on. A word's first slots hold its assigned types.
    /// One that is made afresh gives a new term each time, and is never known.
    pub fn entry(&mut self, corpus: &Corpus, word: WordId, slot: Slot) -> Term {
        let assigned = corpus.assigned(word).get(slot as usize).map(|&(ty, _)| ty);
        if let Some(ty) = assigned.filter(|&ty| corpus.is_afresh(ty)) {
            return self.equations.instance(corpus, ty);
        }
        let symbol = self.symbol(word, slot);
        if self.equations.known_entry(symbol).is_none()
            && let Some(ty) = assigned
        {
            let term = self.equations.written(corpus, ty);
            self.equations.set_entry(symbol, term);
        }
        self.equations.entry(symbol)
    }

    /// The same, as if the word had no assignments.
    pub fn free_entry(&mut self, word: WordId, slot: Slot) -> Term {
        let symbol = self.symbol(word, slot);
        self.equations.entry(symbol)
    }

    fn symbol(&mut self, word: WordId, slot: Slot) -> WordId {
        let symbols = self.symbols.entry(word).or_default();
        while symbols.len() <= slot as usize {
            symbols.push(WordId::from_index(self.symbol_count));
            self.symbol_count += 1;
        }
        symbols[slot as usize]
    }

    /// Runs `trial` and then undoes what it did.
    pub fn attempt<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.equations.mark();
        let result = trial(self);
        self.equations.undo(mark);
        result
    }

    pub fn known_entry(&self, word: WordId, slot: Slot) -> Option<Term> {
        self.equations.known_entry(*self.symbols.get(&word)?.get(slot as usize)?)
    }

    /// The word's entries that are in use.
    pub fn entries(&self, word: WordId) -> impl Iterator<Item = (Slot, Term)> + '_ {
        let symbols = self.symbols.get(&word).into_iter().flatten();
        (0..).zip(symbols).filter_map(|(slot, &symbol)| Some((slot, self.equations.known_entry(symbol)?)))
    }

    /// The first slot past all that are in use.
    pub fn next_slot(&self, word: WordId) -> Slot {
        let symbols = self.symbols.get(&word).map_or(&[][..], |symbols| symbols);
        symbols
            .iter()
            .rposition(|&symbol| self.equations.known_entry(symbol).is_some())
            .map_or(0, |last| last as Slot + 1)
    }

    /// Gives a slot that is not in use each time that it is called.
    pub fn fresh_slots(&self) -> impl FnMut(WordId) -> Slot + '_ {
        let mut next = FxHashMap::default();
        move |word| {
            let slot = next.entry(word).or_insert_with(|| self.next_slot(word));
            std::mem::replace(slot, *slot + 1)
        }
    }

    /// Adds the equations of a full structure whose words use these slots, or none of them if they fail.
    pub fn add(&mut self, corpus: &Corpus, structure: &Phrase, slots: &[Slot]) -> bool {
        let mark = self.equations.mark();
        let terms = structure.words().zip(slots).map(|(word, &slot)| self.entry(corpus, word, slot));
        let mut terms = terms.collect::<SmallVec<[Term; 32]>>().into_iter();
        let leaf = |_: &mut Equations, _| terms.next().expect("a slot a word");
        self.equations
            .add_structure_with(corpus, structure, Reason::GIVEN, leaf)
            .inspect_err(|_| self.equations.undo(mark))
            .is_ok()
    }

    pub fn grammar(&mut self, corpus: &Corpus, words: &[WordId]) -> Grammar {
        let symbols = &self.symbols;
        self.equations.grammar(corpus, words, |equations, word, terms| {
            terms.extend(symbols.get(&word).into_iter().flatten().filter_map(|&symbol| equations.known_entry(symbol)));
        })
    }

    /// The index of the first of the starred phrases that is generated.
    pub fn first_generated(&mut self, corpus: &Corpus, stars: &[Phrase]) -> Option<usize> {
        if stars.is_empty() {
            return None;
        }
        let with_senses = |word| corpus.vocabulary().readings(word);
        let words = stars.iter().flat_map(Phrase::words).flat_map(with_senses).unique().collect_vec();
        let grammar = self.grammar(corpus, &words);
        let mut chart = Chart::new(&grammar, Senses::Any);
        stars.iter().position(|star| chart.parse(star, corpus.types()))
    }

    /// What [`OpenLexicon::first_generated`] costs, in steps.
    pub fn cost_of_checking(&self, corpus: &Corpus, stars: &[Phrase]) -> u64 {
        let parsing: u64 = stars.iter().map(|star| (star.nodes().len() as u64).pow(2) + 10).sum();
        100 + parsing + (self.equations.unifier.len() + corpus.word_count()) as u64 / 16
    }
}
