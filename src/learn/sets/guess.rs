//! A grammar in the making: each word's entries, as terms of the unifier.

use itertools::Itertools;
use smallvec::SmallVec;

use super::super::finish::Extractor;
use super::super::typing::{self, Tying, Typing};
use super::super::unifier::Term;
use super::super::{Budget, Exhausted};
use super::Space;
use crate::grammar::{Fingerprint, Grammar, Types, WordId};

/// The steps to set up a table of types, and to write one type or entry into it.
const TABLE_STEPS: u64 = 60;
const TYPE_STEPS: u64 = 5;

/// Kanazawa's rigid grammar over copies of the words: two entries of a word stay two, even if they become equal.
#[derive(Clone, Debug)]
pub struct Guess {
    pub typing: Typing,
    /// By word index. The written ones come first.
    entries: Vec<SmallVec<[Term; 2]>>,
    added: Vec<WordId>,
    /// How many entries were added to a word that had one.
    extra: usize,
    /// Whether the class has ever refused an entry. Undoing does not take this back.
    pub was_refused: bool,
    paid: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    typing: typing::Mark,
    added: usize,
    extra: usize,
}

impl Guess {
    /// The assignments alone.
    pub fn new(space: &Space) -> Self {
        let (corpus, mut typing) = (space.corpus, Typing::new(Tying::Assigned));
        let mut entries = vec![SmallVec::new(); corpus.vocabulary().len()];
        for &word in &space.words {
            entries[word.index()] = space.written_entries(word).map(|ty| typing.written(corpus, ty)).collect();
        }
        // A variable that only a later sample writes must not lend its name to another.
        space.open_annotations.iter().for_each(|&ty| _ = typing.written(corpus, ty));
        Self { typing, entries, added: Vec::new(), extra: 0, was_refused: false, paid: 0 }
    }

    pub fn mark(&self) -> Mark {
        Mark { typing: self.typing.mark(), added: self.added.len(), extra: self.extra }
    }

    pub fn undo(&mut self, mark: Mark) {
        self.typing.undo(mark.typing);
        self.added.drain(mark.added..).for_each(|word| _ = self.entries[word.index()].pop());
        self.extra = mark.extra;
    }

    pub fn entries(&self, word: WordId) -> &[Term] {
        &self.entries[word.index()]
    }

    pub fn has_room(&mut self, space: &Space, word: WordId) -> bool {
        let count = self.entries(word).len();
        let (is_full, is_spent) = (count >= space.caps[word.index()], count > 0 && self.extra >= space.extra);
        self.was_refused |= if space.governs(word) { is_full || is_spent } else { !is_full && is_spent };
        !is_full && !is_spent
    }

    pub fn add(&mut self, word: WordId, term: Term) {
        self.extra += usize::from(!self.entries(word).is_empty());
        self.entries[word.index()].push(term);
        self.added.push(word);
    }

    /// Spends `steps`, and those that the unifier has taken since the last time.
    pub fn pay(&mut self, steps: u64, budget: &mut Budget) -> Result<(), Exhausted> {
        let taken = self.typing.unifier.steps();
        budget.spend(steps + taken - std::mem::replace(&mut self.paid, taken))
    }

    /// Whether two distinct types of a word that the class governs unify.
    pub fn has_unifiable_entries(&mut self, space: &Space) -> bool {
        self.added.iter().rev().filter(|&&word| space.governs(word)).any(|word| {
            let mut pairs = self.entries[word.index()].iter().array_combinations();
            pairs.any(|[&a, &b]| self.typing.unifier.trial(a, b).is_some_and(|bound| bound > 0))
        })
    }

    /// Roughly the bytes that it takes.
    pub fn weight(&self) -> u64 {
        600 + 120 * self.typing.unifier.len() as u64 + 40 * self.entries.len() as u64
    }

    pub fn grammar(&mut self, space: &Space, budget: &mut Budget) -> Result<Grammar, Exhausted> {
        let grammar = self.typing.grammar(space.corpus, &space.words, |_, word, terms| {
            terms.extend(&self.entries[word.index()][space.written_entries(word).count()..]);
        });
        self.pay_for(grammar.types(), budget).map(|()| grammar)
    }

    /// Equal for guesses that all further samples would treat alike.
    pub fn fingerprint(&mut self, space: &Space, budget: &mut Budget) -> Result<Fingerprint, Exhausted> {
        let annotations = space.open_annotations.iter().map(|&ty| self.typing.written(space.corpus, ty)).collect_vec();
        let (mut types, mut extractor) = (Types::default(), Extractor::new(&self.typing.unifier, space.corpus.types()));
        let groups = self.entries.iter().map(|terms| &terms[..]).chain(annotations.chunks(1));
        let labelled = groups.enumerate().flat_map(|(label, terms)| terms.iter().map(move |&term| (label, term)));
        let entries = labelled.map(|(label, term)| (label, extractor.extract(term, &mut types))).collect_vec();
        self.pay_for(&types, budget)?;
        Fingerprint::new(&types, &entries, budget)
    }

    fn pay_for(&mut self, types: &Types, budget: &mut Budget) -> Result<(), Exhausted> {
        let written = (types.len() + self.entries.len() + self.added.len()) as u64;
        self.pay(TABLE_STEPS + TYPE_STEPS * written + self.typing.unifier.len() as u64 / 16, budget)
    }
}
