//! Small sets of lines that bring something about.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::neighbours::Neighbours;
use super::typing::{Tying, Typing};
use super::unifier::{Reason, Shape, Term};
use super::{Corpus, Line, LineId};
use crate::grammar::{Chart, Derivation, Grammar, Node, Phrase, Senses, Type, TypeId, WordId};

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

/// A full structure, and the type that the grammar gives to each of its words there.
struct Reading {
    structure: Phrase,
    leaves: Vec<TypeId>,
}

impl Reading {
    /// The derivation of `phrase`, with those of the phrase's annotations that `keeps` lets through.
    fn new(phrase: &Phrase, derivation: &Derivation, keeps: impl Fn(TypeId) -> bool) -> Self {
        let leaves =
            derivation.steps.iter().filter(|step| matches!(step.node, Node::Word(_))).map(|step| step.ty).collect();
        Self { structure: derivation.annotated_like(phrase, keeps), leaves }
    }
}

/// Answers why a learned grammar is as it is. Each entry counts as a word of its own and each kept
/// sample as the grammar derives it, which makes any grammar a rigid one.
pub struct Evidence<'a, K> {
    corpus: &'a Corpus,
    grammar: &'a Grammar,
    is_kept: K,
    chart: RefCell<Chart<'a>>,
    symbols: RefCell<FxHashMap<(WordId, TypeId), WordId>>,
}

impl<'a, K: Fn(LineId) -> bool> Evidence<'a, K> {
    pub fn new(corpus: &'a Corpus, grammar: &'a Grammar, is_kept: K) -> Self {
        Self { corpus, grammar, is_kept, chart: Chart::new(grammar, Senses::Exact).into(), symbols: RefCell::default() }
    }

    /// Kept lines that already bring about this derivation of `phrase`, none of them spare, in order.
    /// Empty if it also rests on a choice of the learner that no line shows.
    pub fn lines_generating(&self, phrase: &Phrase, derivation: &Derivation) -> Vec<LineId> {
        // A wildcard stands for anything, so an annotation that holds one is no part of the claim.
        let types = self.corpus.types();
        let claimed = |ty| types.subtypes([ty]).iter().all(|&part| types[part] != Type::Wildcard);
        let reading = Reading::new(phrase, derivation, claimed);
        let generates = |typing: &mut Typing| {
            typing.attempt(|typing| {
                let structure = &reading.structure;
                structure.annotations().chain([self.corpus.goal()]).for_each(|ty| _ = typing.written(self.corpus, ty));
                let before = typing.progress();
                let mut leaves = reading.leaves.iter();
                let leaf = |typing: &mut Typing, word| self.entry(typing, word, *leaves.next().expect("a type a word"));
                let whole = typing.teach_part(self.corpus, structure, Reason::GIVEN, leaf);
                let goal = typing.written(self.corpus, self.corpus.goal());
                whole.is_ok_and(|whole| {
                    !phrase.is_sentence() || typing.unifier.unify(whole, goal, Reason::GIVEN).is_ok()
                }) && typing.progress() == before
            })
        };
        self.lines_until(self.neighbours(reading.structure.words()), &generates)
    }

    /// Kept lines that already make an entry of `word` as specific as `ty`, none of them spare, in order.
    /// `seed` is read first, and the result is empty if the `most` nearest lines do not suffice.
    pub fn lines_forcing(&self, word: WordId, ty: TypeId, seed: Option<LineId>, most: usize) -> Vec<LineId> {
        let types = self.grammar.types();
        let is_forced = |typing: &mut Typing| {
            typing.attempt(|typing| {
                let mut pending = vec![(self.entry(typing, word, ty), ty)];
                let (mut seen, mut variables) = (FxHashSet::default(), FxHashMap::default());
                while let Some((term, ty)) = pending.pop() {
                    let class = typing.unifier.find(term);
                    match (typing.unifier.shape(class), types[ty]) {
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
        holds: &impl Fn(&mut Typing) -> bool,
    ) -> Vec<LineId> {
        let mut typing = Typing::new(Tying::All);
        let mut read = Vec::new();
        let found = typing.attempt(|typing| {
            lines.any(|id| {
                let before = typing.progress();
                let is_news = self.teach(typing, id) && typing.progress() != before;
                read.extend(is_news.then_some(id));
                is_news && holds(typing)
            })
        });
        let mut lines =
            if found { shrink(&mut typing, &read, &|typing, id| self.teach(typing, id), holds) } else { Vec::new() };
        lines.sort_by_key(|&id| self.corpus.position(id));
        lines
    }

    fn entry(&self, typing: &mut Typing, word: WordId, ty: TypeId) -> Term {
        let mut symbols = self.symbols.borrow_mut();
        let next = WordId::from_index(symbols.len());
        typing.entry(*symbols.entry((word, ty)).or_insert(next))
    }

    fn teach(&self, typing: &mut Typing, id: LineId) -> bool {
        match &self.corpus[id] {
            Line::Sample(phrase) => {
                let mut chart = self.chart.borrow_mut();
                chart.parse(phrase, self.corpus.types());
                let Some(derivation) = chart.derivation() else { return true };
                let Reading { structure, leaves } = Reading::new(phrase, &derivation, |_| true);
                let mut leaves = leaves.into_iter();
                let leaf = |typing: &mut Typing, word| self.entry(typing, word, leaves.next().expect("a type a word"));
                typing.teach_with(self.corpus, &structure, Reason::GIVEN, leaf).is_ok()
            }
            Line::Assignment(entries) => {
                entries.iter().filter(|&&(_, written)| !self.corpus.is_room(written)).all(|&(word, written)| {
                    let mut learned = self.grammar.entries(word).iter();
                    learned.find(|&&ty| self.grammar.fits(ty, self.corpus.types(), written)).is_none_or(|&ty| {
                        let (entry, written) = (self.entry(typing, word, ty), typing.written(self.corpus, written));
                        typing.unifier.unify(entry, written, Reason::GIVEN).is_ok()
                    })
                })
            }
            _ => true,
        }
    }
}
