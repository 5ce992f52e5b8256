//! Small sets of lines that bring something about.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lexicon::{Lexicon, slot_of};
use super::neighbours::Neighbours;
use super::typing::{Tying, Typing};
use super::unifier::{Reason, Shape, Term};
use super::{Corpus, Line, LineId};
use crate::grammar::{Chart, Derivation, Grammar, Phrase, Senses, Type, TypeId, WordId};

/// A subset of `lines` that suffices, none of it spare. All of them together must suffice.
///
/// Lines suffice if `teach` fails on one or `holds` is then true. Halving with undo teaches each line
/// only a logarithmic number of times.
pub(super) fn shrink<S: AsMut<Typing>, L: Copy>(
    state: &mut S,
    lines: &[L],
    teach: &impl Fn(&mut S, L) -> bool,
    holds: &impl Fn(&mut S) -> bool,
) -> Vec<L> {
    if lines.len() <= 1 {
        return lines.to_vec();
    }
    let mut needed_beside = |given: &[L], candidates: &[L]| {
        let mark = state.as_mut().mark();
        let suffices = !given.iter().all(|&line| teach(state, line)) || (!given.is_empty() && holds(state));
        let needed = if suffices { Vec::new() } else { shrink(state, candidates, teach, holds) };
        state.as_mut().undo(mark);
        needed
    };
    let (near, far) = lines.split_at(lines.len() / 2);
    let needed_far = needed_beside(near, far);
    let mut needed = needed_beside(&needed_far, near);
    needed.extend(needed_far);
    needed
}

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
    /// Empty if it also rests on a choice of the learner that no line shows.
    pub fn lines_generating(&self, phrase: &Phrase, derivation: &Derivation) -> Vec<LineId> {
        // A wildcard stands for anything, so an annotation that holds one is no part of the claim.
        let types = self.corpus.types();
        let claimed = |ty| types.subtypes([ty]).iter().all(|&part| types[part] != Type::Wildcard);
        let structure = derivation.structure().annotated_like(phrase, claimed);
        let generates = |lexicon: &mut Lexicon| {
            lexicon.attempt(|lexicon| {
                structure.annotations().for_each(|ty| _ = lexicon.typing.written(self.corpus, ty));
                let goal = lexicon.typing.written(self.corpus, self.corpus.goal());
                let before = lexicon.typing.progress();
                let (leaf, typing) = (self.leaves(lexicon, derivation), &mut lexicon.typing);
                typing.teach_part(self.corpus, &structure, Reason::GIVEN, leaf).is_ok_and(|whole| {
                    !phrase.is_sentence() || typing.unifier.unify(whole, goal, Reason::GIVEN).is_ok()
                }) && typing.progress() == before
            })
        };
        self.lines_until(self.neighbours(structure.words()), &generates)
    }

    /// Kept lines that already make an entry of `word` as specific as `ty`, none of them spare, in order.
    /// `seed` is read first, and the result is empty if the `most` nearest lines do not suffice.
    pub fn lines_forcing(&self, word: WordId, ty: TypeId, seed: Option<LineId>, most: usize) -> Vec<LineId> {
        let types = self.grammar.types();
        let is_forced = |lexicon: &mut Lexicon| {
            lexicon.attempt(|lexicon| {
                let mut pending = vec![(self.entry(lexicon, word, ty), ty)];
                let (mut seen, mut variables) = (FxHashSet::default(), FxHashMap::default());
                while let Some((term, ty)) = pending.pop() {
                    let class = lexicon.typing.unifier.find(term);
                    match (lexicon.typing.unifier.shape(class), types[ty]) {
                        _ if !seen.insert((class, ty)) => {}
                        (Shape::Functor { result, argument, .. }, Type::Functor { result: r, argument: a, .. }) => {
                            pending.extend([(result, r), (argument, a)]);
                        }
                        (Shape::Constant(_), Type::Constant(_)) => {}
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
        Neighbours::new(self.corpus, Tying::All, words, &self.is_kept)
    }

    /// The first of `lines` that make `holds` true, less the spare ones.
    fn lines_until(
        &self,
        mut lines: impl Iterator<Item = LineId>,
        holds: &impl Fn(&mut Lexicon) -> bool,
    ) -> Vec<LineId> {
        let (mut lexicon, mut read) = (Lexicon::default(), Vec::new());
        let found = lexicon.attempt(|lexicon| {
            lines.any(|id| {
                let before = lexicon.typing.progress();
                let is_news = self.teach(lexicon, id) && lexicon.typing.progress() != before;
                read.extend(is_news.then_some(id));
                is_news && holds(lexicon)
            })
        });
        let mut lines =
            if found { shrink(&mut lexicon, &read, &|lexicon, id| self.teach(lexicon, id), holds) } else { Vec::new() };
        lines.sort_by_key(|&id| self.corpus.position(id));
        lines
    }

    /// An assignment is evidence like any other line, so it says nothing until it is taught.
    fn entry(&self, lexicon: &mut Lexicon, word: WordId, ty: TypeId) -> Term {
        lexicon.free_entry(word, slot_of(self.grammar, word, ty))
    }

    /// Gives the entry of each word of the derivation in turn.
    fn leaves(
        &self,
        lexicon: &mut Lexicon,
        derivation: &Derivation,
    ) -> impl FnMut(&mut Typing, WordId) -> Term + use<K> {
        let mut terms = Vec::from_iter(
            derivation.entries().map(|crate::grammar::Entry { word, ty }| self.entry(lexicon, word, ty)),
        )
        .into_iter();
        move |_, _| terms.next().expect("an entry a word")
    }

    fn teach(&self, lexicon: &mut Lexicon, id: LineId) -> bool {
        match &self.corpus[id] {
            Line::Sample(phrase) => {
                let mut chart = self.chart.borrow_mut();
                chart.parse(phrase, self.corpus.types());
                let Some(derivation) = chart.derivation() else { return true };
                let (structure, leaf) =
                    (derivation.structure().annotated_like(phrase, |_| true), self.leaves(lexicon, &derivation));
                lexicon.typing.teach_with(self.corpus, &structure, Reason::GIVEN, leaf).is_ok()
            }
            Line::Assignment(entries) => {
                entries.iter().filter(|&&(_, written)| !self.corpus.is_room(written)).all(|&(word, written)| {
                    let mut learned = self.grammar.entries(word).iter();
                    learned.find(|&&ty| self.grammar.fits(ty, self.corpus.types(), written)).is_none_or(|&ty| {
                        let (entry, written) =
                            (self.entry(lexicon, word, ty), lexicon.typing.written(self.corpus, written));
                        lexicon.typing.unifier.unify(entry, written, Reason::GIVEN).is_ok()
                    })
                })
            }
            _ => true,
        }
    }
}
