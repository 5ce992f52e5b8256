//! A grammar in the making: each word's entries, as terms of the unifier.

use itertools::Itertools;
use smallvec::SmallVec;

use super::Space;
use crate::budget::{Budget, Exhausted};
use crate::grammar::{Grammar, Types, WordId};
use crate::learn::tuning::{TABLE_STEPS, TYPE_STEPS};
use crate::theory::Fingerprint;
use crate::unify::{Equations, Extractor, OneType, Reason, Shape, Term};

/// Kanazawa's rigid grammar over copies of the words: two entries of a word stay two, even if they become equal.
#[derive(Clone, Debug)]
pub struct Guess {
    pub equations: Equations,
    /// By word index. The written ones come first.
    entries: Vec<SmallVec<[Term; 2]>>,
    word_count: usize,
    added: Vec<WordId>,
    /// The entries that were added to a word that had one, by their index.
    extra: Vec<(WordId, usize)>,
    /// By term: whether it is of a harmless node.
    harmless: Vec<bool>,
    /// Whether the class has ever refused an entry. Undoing does not take this back.
    pub was_refused: bool,
    paid: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    equations: crate::unify::Mark,
    added: usize,
    extra: usize,
}

impl Guess {
    /// The assignments alone.
    pub fn new(space: &Space) -> Self {
        let (corpus, mut equations) = (space.corpus, Equations::new(OneType::IfAssigned));
        let mut entries = vec![SmallVec::new(); corpus.vocabulary().len()];
        for &word in &space.words {
            entries[word.index()] = space.written_entries(word).map(|ty| equations.written(corpus, ty)).collect();
        }
        // A variable that only a later sample writes must not lend its name to another.

        for &ty in &space.open_annotations {
            equations.written(corpus, ty);
        }
        Self {
            equations,
            entries,
            word_count: space.words.len(),
            added: Vec::new(),
            extra: Vec::new(),
            harmless: Vec::new(),
            was_refused: false,
            paid: 0,
        }
    }

    pub fn mark(&self) -> Mark {
        Mark { equations: self.equations.mark(), added: self.added.len(), extra: self.extra.len() }
    }

    pub fn undo(&mut self, mark: Mark) {
        self.equations.undo(mark.equations);
        for word in self.added.drain(mark.added..) {
            self.entries[word.index()].pop();
        }
        self.extra.truncate(mark.extra);
        self.harmless.truncate(self.equations.unifier.len());
    }

    pub fn entries(&self, word: WordId) -> &[Term] {
        &self.entries[word.index()]
    }

    pub fn has_room(&mut self, space: &Space, word: WordId) -> bool {
        let count = self.entries(word).len();
        let (is_full, is_spent) = (count >= space.caps[word.index()], count > 0 && self.extra.len() >= space.extra);
        self.was_refused |= if space.governs(word) { is_full || is_spent } else { !is_full && is_spent };
        !is_full && !is_spent
    }

    pub fn add(&mut self, word: WordId, term: Term) {
        let index = self.entries(word).len();
        if index > 0 {
            self.extra.push((word, index));
        }
        self.entries[word.index()].push(term);
        self.added.push(word);
    }

    /// Spends `steps`, and those that the unifier has taken since the last time.
    pub fn pay(&mut self, steps: u64, budget: &mut Budget) -> Result<(), Exhausted> {
        let taken = self.equations.unifier.steps();
        budget.spend(steps + taken - std::mem::replace(&mut self.paid, taken))
    }

    /// A variable for the type of a node.
    pub fn variable(&mut self, is_harmless: bool) -> Term {
        let term = self.equations.unifier.variable();
        if is_harmless {
            self.harmless.resize(term.index(), false);
            self.harmless.push(true);
        }
        term
    }

    /// Whether two types are equal, or differ only in harmless variables, and so must end as one entry.
    pub fn are_twins(&mut self, a: Term, b: Term) -> bool {
        let (mark, unifier) = (self.equations.unifier.mark(), &mut self.equations.unifier);
        if unifier.unify(a, b, Reason::GIVEN).is_err() {
            return false;
        }
        let merged: SmallVec<[Term; 16]> = unifier.merged_since(mark).collect();
        unifier.undo(mark);
        merged
            .iter()
            .all(|&term| unifier.shape(term) != Shape::Variable || self.harmless.get(term.index()) == Some(&true))
    }

    /// Whether two entries of a word that the class governs pass the test.
    pub fn has_pair(&mut self, space: &Space, test: impl Fn(&mut Self, Term, Term) -> bool) -> bool {
        (0..self.extra.len()).rev().any(|extra| {
            let (word, later) = self.extra[extra];
            space.governs(word)
                && (0..later).any(|earlier| test(self, self.entries(word)[earlier], self.entries(word)[later]))
        })
    }

    /// Whether two types differ and unify.
    pub fn could_merge(&mut self, a: Term, b: Term) -> bool {
        self.equations.unifier.trial(a, b).is_some_and(|bound| bound > 0)
    }

    /// Roughly the bytes that it takes.
    pub fn weight(&self) -> u64 {
        600 + 120 * self.equations.unifier.len() as u64 + 40 * self.entries.len() as u64
    }

    pub fn grammar(&mut self, space: &Space, budget: &mut Budget) -> Result<Grammar, Exhausted> {
        let grammar = self.equations.grammar(space.corpus, &space.words, |_, word, terms| {
            terms.extend(&self.entries[word.index()][space.written_entries(word).count()..]);
        });
        self.pay_for(grammar.types(), budget).map(|()| grammar)
    }

    /// Equal for guesses that all further samples would treat alike.
    pub fn fingerprint(&mut self, space: &Space, budget: &mut Budget) -> Result<Fingerprint, Exhausted> {
        let annotations =
            space.open_annotations.iter().map(|&ty| self.equations.written(space.corpus, ty)).collect_vec();
        let (mut types, mut extractor) = (Types::default(), Extractor::new(space.corpus.types()));
        let groups = self.entries.iter().map(|terms| &terms[..]).chain(annotations.chunks(1));
        let labelled = groups.enumerate().flat_map(|(label, terms)| terms.iter().map(move |&term| (label, term)));
        let entries = labelled
            .map(|(label, term)| (label, extractor.extract(&self.equations.unifier, term, &mut types)))
            .collect_vec();
        self.pay_for(&types, budget)?;
        Fingerprint::new(&types, &entries, budget)
    }

    fn pay_for(&mut self, types: &Types, budget: &mut Budget) -> Result<(), Exhausted> {
        let written = (types.len() + self.word_count + self.added.len()) as u64;
        self.pay(TABLE_STEPS + TYPE_STEPS * written + self.equations.unifier.len() as u64 / 16, budget)
    }
}
