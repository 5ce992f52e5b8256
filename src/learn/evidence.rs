//! The few lines that make a learned grammar generate a phrase, or give a word its type.

use std::cell::RefCell;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::neighbours::Neighbours;
use crate::corpus::{Corpus, Line, LineId};
use crate::grammar::{Entry, Grammar, Phrase, Type, TypeId, WordId};
use crate::parse::{Chart, Derivation, Senses};
use crate::unify::{Equations, OneType, OpenLexicon, Reason, Shape, Term, shrink, slot_of};

/// Answers why a learned grammar is as it is. Each entry counts as a word of its own and each kept
/// sample as the grammar derives it, which makes any grammar a rigid one.
pub struct Evidence<'a, K> {
    corpus: &'a Corpus,
    grammar: &'a Grammar,
    is_kept: K,
    chart: RefCell<Chart<'a>>,
}

impl<'a, K: Fn(LineId) -> bool> Evidence<'a, K> {
    pub fn new(corpus: &'a Corpus, grammar: &'a Grammar, is_kept: K) -> Self {
        Self { corpus, grammar, is_kept, chart: Chart::new(grammar, Senses::Exact).into() }
    }

    /// Kept lines that already bring about this derivation of `phrase`, none of them spare, in order.
    /// `seeds` are read first. Empty if it also rests on a choice of the learner that no line shows.
    pub fn lines_generating(
        &self,
        phrase: &Phrase,
        derivation: &Derivation,
        seeds: impl Iterator<Item = LineId>,
    ) -> Vec<LineId> {
        // A wildcard stands for anything, so an annotation that holds one is no part of the claim.
        let types = self.corpus.types();
        let claimed = |ty| types.subtypes([ty]).iter().all(|&part| types[part] != Type::Wildcard);
        let structure = derivation.structure().annotated_like(phrase, claimed);
        let generates = |lexicon: &mut OpenLexicon| {
            lexicon.attempt(|lexicon| {
                for ty in structure.annotations() {
                    lexicon.equations.written(self.corpus, ty);
                }
                // An entry that is made afresh is known only once its assignment has been read.
                for entry in derivation.entries().filter(|&entry| self.afresh(entry).is_some()) {
                    let term = self.entry(lexicon, entry.word, entry.ty);
                    if lexicon.equations.unifier.shape(term) == Shape::Variable
                        && !matches!(self.grammar.types()[entry.ty], Type::Variable(_))
                    {
                        return false;
                    }
                }
                lexicon.equations.written(self.corpus, self.corpus.goal());
                let before = lexicon.equations.mark();
                let goal = lexicon.equations.instance(self.corpus, self.corpus.goal());
                let (leaf, equations) = (self.leaves(lexicon, derivation), &mut lexicon.equations);
                equations.add_phrase_with(self.corpus, &structure, Reason::GIVEN, leaf).is_ok_and(|whole| {
                    !phrase.is_sentence() || equations.unifier.unify(whole, goal, Reason::GIVEN).is_ok()
                }) && !equations.has_news_since(before)
            })
        };
        let assignments = derivation.entries().flat_map(|entry| self.corpus.assigned(entry.word)).map(|&(_, id)| id);
        self.lines_until(assignments.chain(seeds).chain(self.neighbours(structure.words())).unique(), &generates)
    }

    /// Kept lines that already make an entry of `word` as specific as `ty`, none of them spare, in order.
    /// `seed` is read first, and the result is empty if the `most` nearest lines do not suffice.
    pub fn lines_forcing(&self, word: WordId, ty: TypeId, seed: Option<LineId>, most: usize) -> Vec<LineId> {
        let types = self.grammar.types();
        let is_forced = |lexicon: &mut OpenLexicon| {
            lexicon.attempt(|lexicon| {
                let mut pending = vec![(self.entry(lexicon, word, ty), ty)];
                let (mut seen, mut variables) = (FxHashSet::default(), FxHashMap::default());
                while let Some((term, ty)) = pending.pop() {
                    let class = lexicon.equations.unifier.find(term);
                    match (lexicon.equations.unifier.shape(class), types[ty]) {
                        _ if !seen.insert((class, ty)) => {}
                        (Shape::Functor { result, argument, .. }, Type::Functor { result: r, argument: a, .. }) => {
                            pending.extend([(result, r), (argument, a)]);
                        }
                        (Shape::Constant(_), Type::Constant(_) | Type::Generic(_)) => {}
                        (Shape::Atom { first, count, .. }, Type::Constant(name)) => {
                            let is_known = |&slot: &Term| lexicon.equations.unifier.shape(slot) != Shape::Variable;
                            let wanted = types.atom(name).map_or(0, |atom| atom.values.len());
                            if first.slots(count).filter(is_known).count() < wanted {
                                return false;
                            }
                        }
                        (_, Type::Variable(_)) if *variables.entry(ty).or_insert(class) == class => {}
                        _ => return false,
                    }
                }
                true
            })
        };
        self.lines_until(seed.into_iter().chain(self.neighbours([word]).take(most)), &is_forced)
    }

    fn neighbours(&self, words: impl IntoIterator<Item = WordId>) -> impl Iterator<Item = LineId> {
        Neighbours::new(self.corpus, OneType::Always, words, &self.is_kept)
    }

    /// The first of `lines` that make `holds` true, less the spare ones.
    fn lines_until(
        &self,
        mut lines: impl Iterator<Item = LineId>,
        holds: &impl Fn(&mut OpenLexicon) -> bool,
    ) -> Vec<LineId> {
        let (mut lexicon, mut read) = (OpenLexicon::default(), Vec::new());
        let found = lexicon.attempt(|lexicon| {
            lines.any(|id| {
                let before = lexicon.equations.mark();
                let is_news = self.add(lexicon, id) && lexicon.equations.has_news_since(before);
                if is_news {
                    read.push(id);
                }
                is_news && holds(lexicon)
            })
        });
        let mut lines =
            if found { shrink(&mut lexicon, &read, &|lexicon, id| self.add(lexicon, id), holds) } else { Vec::new() };
        lines.sort_by_key(|&id| self.corpus.position(id));
        lines
    }

    /// An assignment is evidence like any other line, so it says nothing until it is added.
    fn entry(&self, lexicon: &mut OpenLexicon, word: WordId, ty: TypeId) -> Term {
        lexicon.free_entry(word, slot_of(self.grammar, word, ty))
    }

    /// The assigned type that the entry is, if it is made afresh.
    fn afresh(&self, entry: Entry) -> Option<TypeId> {
        let mut assigned = self.corpus.assigned(entry.word).iter().map(|&(written, _)| written);
        assigned.find(|&written| {
            self.corpus.is_afresh(written) && self.grammar.fits(entry.ty, self.corpus.types(), written)
        })
    }

    /// Gives the entry of each word of the derivation in turn.
    fn leaves(
        &self,
        lexicon: &mut OpenLexicon,
        derivation: &Derivation,
    ) -> impl FnMut(&mut Equations, WordId) -> Term + use<K> {
        let mut terms = Vec::new();
        for entry in derivation.entries() {
            terms.push(match self.afresh(entry) {
                Some(written) => lexicon.equations.instance(self.corpus, written),
                None => self.entry(lexicon, entry.word, entry.ty),
            });
        }
        let mut terms = terms.into_iter();
        move |_, _| terms.next().expect("an entry a word")
    }

    fn add(&self, lexicon: &mut OpenLexicon, id: LineId) -> bool {
        match &self.corpus[id] {
            Line::Sample(phrase) => {
                let mut chart = self.chart.borrow_mut();
                chart.parse(phrase, self.corpus.types());
                let Some(derivation) = chart.derivation() else { return true };
                let (structure, leaf) =
                    (derivation.structure().annotated_like(phrase, |_| true), self.leaves(lexicon, &derivation));
                lexicon.equations.add_structure_with(self.corpus, &structure, Reason::GIVEN, leaf).is_ok()
            }
            Line::Assignment(entries) => {
                entries.iter().filter(|&&(_, written)| !self.corpus.is_room(written)).all(|&(word, written)| {
                    let mut learned = self.grammar.entries(word).iter();
                    learned.find(|&&ty| self.grammar.fits(ty, self.corpus.types(), written)).is_none_or(|&ty| {
                        let (entry, written) =
                            (self.entry(lexicon, word, ty), lexicon.equations.written(self.corpus, written));
                        lexicon.equations.unifier.unify(entry, written, Reason::GIVEN).is_ok()
                    })
                })
            }
            _ => true,
        }
    }
}
