//! φ_RG. A change of mind costs only as much as the entries that it changes.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::holders::Holders;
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

/// A variable of the hypothesis, and the classes that it was written for.
struct Named {
    ty: TypeId,
    classes: Vec<Term>,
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
            Named { ty: types.variable(self.last_number), classes: Vec::new() }
        });
        named.classes.push(class);
        named.ty
    }
}

/// The unifier's entries as a grammar, whose variables keep their names.
struct Mirror<'a> {
    corpus: &'a Corpus,
    grammar: &'a mut Grammar,
    extractor: Extractor<'a, Variables>,
    holders: Holders,
    /// The atoms that were written without some feature, by the representative of that feature's slot.
    open_slots: FxHashMap<Term, Vec<Term>>,
    constants: FxHashSet<TypeId>,
    untyped: usize,
    lengths: Vec<u64>,
    size: u128,
}

impl<'a> Mirror<'a> {
    /// `grammar` has no entries, and the corpus's table of types.
    fn new(corpus: &'a Corpus, grammar: &'a mut Grammar) -> Self {
        let extractor = Extractor::with_naming(corpus.types(), Variables::default());
        let (holders, open_slots, constants, lengths) = Default::default();
        Self {
            corpus,
            grammar,
            extractor,
            holders,
            open_slots,
            constants,
            untyped: corpus.word_count(),
            lengths,
            size: 0,
        }
    }

    /// Follows the classes that were merged, and gives the words whose types have changed.
    fn release(&mut self, unifier: &Unifier, merged: impl Iterator<Item = Term>) -> Vec<WordId> {
        let (mut changed, mut words) = (Vec::new(), Vec::new());
        for term in merged {
            let heir = (unifier.shape(term) == Shape::Variable).then(|| unifier.find(term));
            if heir == Some(term) {
                continue;
            }
            changed.extend(self.follow_variable(term, heir));
            match (self.open_slots.remove(&term), heir) {
                (Some(atoms), Some(heir)) => self.open_slots.entry(heir).or_default().extend(atoms),
                (atoms, _) => changed.extend(atoms.into_iter().flatten()),
            }
        }
        self.holders.remove(changed, |class, holders| {
            self.extractor.forget_class(class);
            words.extend(holders);
        });
        words
    }

    /// Gives the classes of a variable that is gone. `heir` is the variable that the term now is, unless it is bound.
    /// Of two that became one, the one that more words hold stays.
    fn follow_variable(&mut self, term: Term, heir: Option<Term>) -> Vec<Term> {
        let variables = &mut self.extractor.naming.named;
        let Some(mut named) = variables.remove(&term) else { return Vec::new() };
        if let Some(heir) = heir {
            let Some(rival) = variables.get_mut(&heir) else {
                variables.insert(heir, named);
                return Vec::new();
            };
            let [own, rivals] = self.holders.compare([&named.classes, &rival.classes]);
            if (own, Reverse(named.ty)) > (rivals, Reverse(rival.ty)) {
                std::mem::swap(&mut named, rival);
            }
        }
        named.classes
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

    /// The type of a word's term. Only those of its parts are written that are new, or have changed.
    fn write(&mut self, unifier: &Unifier, term: Term, word: WordId, budget: &mut Budget) -> Result<TypeId, Exhausted> {
        let ty = self.extractor.extract(unifier, term, self.grammar.types_mut());
        let written = self.extractor.take_written();
        self.holders.add_word(unifier.find(term), word);
        for &(class, subtype) in &written {
            match unifier.shape(class) {
                Shape::Functor { result, argument, .. } => {
                    self.holders.add_whole(unifier.find(result), class);
                    self.holders.add_whole(unifier.find(argument), class);
                }
                Shape::Atom { first, count, .. } => {
                    for slot in first.slots(count).filter(|&slot| unifier.shape(slot) == Shape::Variable) {
                        self.open_slots.entry(unifier.find(slot)).or_default().push(class);
                    }
                }
                _ => {}
            }
            if matches!(unifier.shape(class), Shape::Constant(_)) && subtype != self.grammar.goal() {
                self.constants.insert(subtype);
            }
        }
        budget.spend(RECORDED_ENTRY_STEPS + RECORDED_SUBTYPE_STEPS * written.len() as u64)?;
        Ok(ty)
    }
}
