//! φ_RG. A change of mind costs only as much as the entries that it changes.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Candidates, Change, Mind, Stage, Trace};
use crate::grammar::{Grammar, TypeId, WordId};
use crate::learn::unifier::{Shape, Term, Unifier};
use crate::learn::{Budget, Corpus, Exhausted, Rigid};

/// The steps to record an entry and each of its subtypes. Types that double can make that cubic.
const ENTRY_STEPS: u64 = 100;
const SUBTYPE_STEPS: u64 = 12;

pub(super) fn run(corpus: &Corpus, trace: &mut Trace, budget: &mut Budget) {
    let mut rigid = Rigid::new(corpus);
    let mut mirror = Mirror::new(corpus, &mut trace.latest);
    for (index, (line, phrase)) in corpus.samples().enumerate() {
        let before = rigid.typing.unifier.mark();
        let (candidates, mind) = match rigid.add(corpus, line) {
            None => (0, Mind::Undefined),
            Some(false) if index > 0 => {
                mirror.release(&rigid.typing.unifier, rigid.typing.unifier.merged_since(before));
                continue;
            }
            Some(_) => {
                let mut words = mirror.release(&rigid.typing.unifier, rigid.typing.unifier.merged_since(before));
                words.extend(phrase.words().filter(|&word| mirror.grammar.entries(word).is_empty()));
                if index == 0 {
                    words.extend(corpus.vocabulary().ids().filter(|&word| rigid.typing.known_entry(word).is_some()));
                } else if words.is_empty() {
                    continue;
                }
                (1, mirror.update(&rigid, words, budget).map_or(Mind::Undecided, Mind::Changed))
            }
        };
        let is_last = !matches!(mind, Mind::Changed(_));
        trace.stages.push(Stage { sample: index + 1, line, candidates: Candidates::Exactly(candidates), mind });
        if is_last {
            return;
        }
    }
}

/// A variable of the hypothesis, and the words whose types hold it, some perhaps twice.
struct Named {
    ty: TypeId,
    holders: Vec<WordId>,
}

/// The unifier's entries as a grammar, whose variables keep their names.
struct Mirror<'a> {
    corpus: &'a Corpus,
    grammar: &'a mut Grammar,
    /// By the representative of their class.
    variables: FxHashMap<Term, Named>,
    last_number: u32,
    constants: FxHashSet<TypeId>,
    untyped: usize,
    lengths: Vec<u64>,
    size: u128,
}

impl<'a> Mirror<'a> {
    /// `grammar` has no entries, and the corpus's table of types.
    fn new(corpus: &'a Corpus, grammar: &'a mut Grammar) -> Self {
        let (variables, constants, lengths) = Default::default();
        let untyped = corpus.word_count();
        Self { corpus, grammar, variables, last_number: 0, constants, untyped, lengths, size: 0 }
    }

    /// Follows the variables of classes that were merged, and gives the words that held one which is gone.
    /// Of two that became one, the one with more holders stays.
    fn release(&mut self, unifier: &Unifier, merged: impl Iterator<Item = Term>) -> Vec<WordId> {
        let mut words = Vec::new();
        for term in merged {
            let Some(mut named) = self.variables.remove(&term) else { continue };
            if unifier.shape(term) == Shape::Variable {
                let rank = |named: &Named| (named.holders.len(), std::cmp::Reverse(named.ty));
                let Some(rival) = self.variables.get_mut(&unifier.find(term)) else {
                    self.variables.insert(unifier.find(term), named);
                    continue;
                };
                if rank(&named) > rank(rival) {
                    std::mem::swap(&mut named, rival);
                }
            }
            words.append(&mut named.holders);
        }
        words
    }

    fn update(&mut self, rigid: &Rigid, mut words: Vec<WordId>, budget: &mut Budget) -> Result<Change, Exhausted> {
        words.sort_unstable();
        words.dedup();
        words.sort_by_cached_key(|&word| self.corpus.vocabulary().spelling(word));
        let (mut entries, mut done) = (Vec::new(), FxHashMap::default());
        for (word, term) in words.into_iter().filter_map(|word| Some((word, rigid.typing.known_entry(word)?))) {
            done.clear();
            let ty = self.write(&rigid.typing.unifier, term, word, &mut done);
            budget.spend(ENTRY_STEPS + SUBTYPE_STEPS * done.len() as u64)?;
            self.grammar.types().measure(&mut self.lengths);
            self.size += u128::from(self.lengths[ty.index()]);
            match self.grammar.entries(word).iter().exactly_one() {
                Ok(old) => self.size -= u128::from(self.lengths[old.index()]),
                Err(_) => self.untyped -= 1,
            }
            self.grammar.set_entries(word, &[ty]);
            entries.push((word, smallvec::smallvec![ty]));
        }
        let degree = self.variables.len() + self.constants.len() + self.untyped;
        Ok(Change { entries, degree, size: self.size.try_into().unwrap_or(u64::MAX), is_proved: true })
    }

    /// The type of a word's term. The word becomes a holder of its variables.
    fn write(&mut self, unifier: &Unifier, term: Term, word: WordId, done: &mut FxHashMap<Term, TypeId>) -> TypeId {
        let mut pending = smallvec::SmallVec::<[_; 8]>::from_elem(unifier.find(term), 1);
        while let Some(class) = pending.pop() {
            let ty = match unifier.shape(class) {
                Shape::Variable => {
                    let named = self.variables.entry(class).or_insert_with(|| {
                        self.last_number += 1;
                        Named { ty: self.grammar.types_mut().variable(self.last_number), holders: Vec::new() }
                    });
                    named.holders.push(word);
                    named.ty
                }
                Shape::Constant(constant) => {
                    self.constants.extend((constant != self.grammar.goal()).then_some(constant));
                    constant
                }
                Shape::Functor { slash, result, argument } => {
                    let (result, argument) = (unifier.find(result), unifier.find(argument));
                    let (Some(&gives), Some(&takes)) = (done.get(&result), done.get(&argument)) else {
                        let (left, right) = slash.orient(result, argument);
                        pending.extend([class, if done.contains_key(&left) { right } else { left }]);
                        continue;
                    };
                    self.grammar.types_mut().functor(slash, gives, takes)
                }
            };
            done.insert(class, ty);
        }
        done[&unifier.find(term)]
    }
}
