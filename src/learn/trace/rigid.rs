//! φ_RG. A change of mind costs only as much as the entries that it changes.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Candidates, Change, Mind, Stage, Trace};
use crate::budget::{Budget, Exhausted};
use crate::corpus::Corpus;
use crate::grammar::{Grammar, TypeId, Types, WordId};
use crate::learn::rigid::Rigid;
use crate::learn::tuning::{RECORDED_ENTRY_STEPS, RECORDED_SUBTYPE_STEPS};
use crate::unify::{Extractor, Naming, OneType, Shape, Term, Unifier};

pub(super) fn run(corpus: &Corpus, trace: &mut Trace, budget: &mut Budget) {
    let mut rigid = Rigid::new(corpus, OneType::UnlessAssignedSeveral);
    let mut mirror = Mirror::new(corpus, &mut trace.latest);
    for (index, (line, phrase)) in corpus.samples().enumerate() {
        let before = rigid.equations.unifier.mark();
        let (candidates, mind) = match rigid.add(corpus, line) {
            None => (0, Mind::Undefined),
            Some(false) if index > 0 => {
                mirror.release(&rigid.equations.unifier, rigid.equations.unifier.merged_since(before));
                continue;
            }
            Some(_) => {
                let mut words = mirror.release(&rigid.equations.unifier, rigid.equations.unifier.merged_since(before));
                words.extend(phrase.words().filter(|&word| mirror.grammar.entries(word).is_empty()));
                if index == 0 {
                    words.extend(corpus.vocabulary().ids().filter(|&word| rigid.equations.known_entry(word).is_some()));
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

/// The variables of the hypothesis, by the representative of their class.
#[derive(Default)]
struct Variables {
    named: FxHashMap<Term, Named>,
    last_number: u32,
}

impl Naming for Variables {
    fn variable(&mut self, class: Term, types: &mut Types) -> TypeId {
        let named = self.named.entry(class).or_insert_with(|| {
            self.last_number += 1;
            Named { ty: types.variable(self.last_number), holders: Vec::new() }
        });
        named.ty
    }
}

/// The unifier's entries as a grammar, whose variables keep their names.
struct Mirror<'a> {
    corpus: &'a Corpus,
    grammar: &'a mut Grammar,
    extractor: Extractor<'a, Variables>,
    constants: FxHashSet<TypeId>,
    untyped: usize,
    lengths: Vec<u64>,
    size: u128,
}

impl<'a> Mirror<'a> {
    /// `grammar` has no entries, and the corpus's table of types.
    fn new(corpus: &'a Corpus, grammar: &'a mut Grammar) -> Self {
        let extractor = Extractor::with_naming(corpus.types(), Variables::default());
        let (constants, lengths) = Default::default();
        Self { corpus, grammar, extractor, constants, untyped: corpus.word_count(), lengths, size: 0 }
    }

    /// Follows the variables of classes that were merged, and gives the words that held one which is gone.
    /// Of two that became one, the one with more holders stays.
    fn release(&mut self, unifier: &Unifier, merged: impl Iterator<Item = Term>) -> Vec<WordId> {
        let (variables, mut words) = (&mut self.extractor.naming.named, Vec::new());
        for term in merged {
            let Some(mut named) = variables.remove(&term) else { continue };
            if unifier.shape(term) == Shape::Variable {
                let rank = |named: &Named| (named.holders.len(), std::cmp::Reverse(named.ty));
                let Some(rival) = variables.get_mut(&unifier.find(term)) else {
                    variables.insert(unifier.find(term), named);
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
        let mut entries = Vec::new();
        for (word, term) in words.into_iter().filter_map(|word| Some((word, rigid.equations.known_entry(word)?))) {
            let ty = self.write(&rigid.equations.unifier, term, word, budget)?;
            self.grammar.types().measure(&mut self.lengths);
            self.size += u128::from(self.lengths[ty.index()]);
            match self.grammar.entries(word).iter().exactly_one() {
                Ok(old) => self.size -= u128::from(self.lengths[old.index()]),
                Err(_) => self.untyped -= 1,
            }
            self.grammar.set_entries(word, &[ty]);
            entries.push((word, smallvec::smallvec![ty]));
        }
        let degree = self.extractor.naming.named.len() + self.constants.len() + self.untyped;
        Ok(Change { entries, degree, size: self.size.try_into().unwrap_or(u64::MAX), is_proved: true })
    }

    /// The type of a word's term. The word becomes a holder of its variables.
    fn write(&mut self, unifier: &Unifier, term: Term, word: WordId, budget: &mut Budget) -> Result<TypeId, Exhausted> {
        let ty = self.extractor.extract(unifier, term, self.grammar.types_mut());
        let subtypes = self.extractor.forget();
        for &(class, subtype) in &subtypes {
            if let Some(named) = self.extractor.naming.named.get_mut(&class) {
                named.holders.push(word);
            } else if matches!(unifier.shape(class), Shape::Constant(_)) && subtype != self.grammar.goal() {
                self.constants.insert(subtype);
            }
        }
        budget.spend(RECORDED_ENTRY_STEPS + RECORDED_SUBTYPE_STEPS * subtypes.len() as u64)?;
        Ok(ty)
    }
}
