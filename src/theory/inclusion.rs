//! Inclusion of structure languages, decided exactly.
//!
//! A grammar is a tree automaton whose states are its subtypes. Structures of one grammar are built
//! shortest first, each with all the types that the other gives it. One is dropped if an earlier one
//! of its type has no more of those, as that would do as well in any counterexample.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::{LONGEST_WITNESS, Productions};
use crate::budget::{Budget, Exhausted};
use crate::grammar::{Grammar, Node, Phrase, Slash, TypeId};

/// The steps to queue an item, which mostly pay for its memory.
const ITEM_STEPS: u64 = 240;
/// Speed only. How many phrases of a type are built on in looking for one with few types, and the most words of that.
const RIVAL_PHRASES: usize = 8;
const LONGEST_TELLING: u64 = 20;

/// A shortest sentence that one grammar generates and another does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub words: u64,
    /// Over the vocabulary of the grammar that generates it. `None` if it is too long to write out.
    pub sentence: Option<Phrase>,
}

impl Grammar {
    /// A shortest structure that this grammar generates and `other` does not. `None` if FL(self) ⊆ FL(other).
    /// Both must be plain.
    pub fn structure_outside(&self, other: &Grammar, budget: &mut Budget) -> Result<Option<Difference>, Exhausted> {
        self.structure_outside_that(other, |_, _| Ok(true), budget)
    }

    /// The same, but the search goes on past one that fails the test.
    pub(super) fn structure_outside_that(
        &self,
        other: &Grammar,
        passes: impl FnMut(&Difference, &mut Budget) -> Result<bool, Exhausted>,
        budget: &mut Budget,
    ) -> Result<Option<Difference>, Exhausted> {
        budget.spend(100 + 8 * (self.types().len() + self.vocabulary().len()) as u64)?;
        let productions = Productions::new(self);
        Product::new(&productions, other, Aim::Difference).search(passes, budget)
    }

    /// For the types that sentences use, a short phrase that has as few other types as can soon be found.
    pub(super) fn telling_phrases(&self, budget: &mut Budget) -> Result<FxHashMap<TypeId, Phrase>, Exhausted> {
        let productions = Productions::new(self);
        let mut product = Product::new(&productions, self, Aim::FewTypes);
        product.search(|_, _| Ok(false), budget)?;
        let best = |ty: TypeId| {
            let short =
                product.settled[ty.index()].iter().filter(|&&item| product.items[item].words <= LONGEST_TELLING);
            Some((ty, product.difference(*short.min_by_key(|&&item| product.size(item))?).sentence?))
        };
        Ok(productions.used_types().filter_map(best).collect())
    }

    /// Whether FL(self) ⊆ FL(other).
    pub fn is_within(&self, other: &Grammar, budget: &mut Budget) -> Result<bool, Exhausted> {
        Ok(self.structure_outside(other, budget)?.is_none())
    }
}

/// A structure, with one type that the first grammar gives it and all that the other does.
#[derive(Clone, Copy)]
struct Item {
    ty: TypeId,
    set: usize,
    words: u64,
    node: Node,
    daughters: Option<[usize; 2]>,
}

type Set = SmallVec<[TypeId; 4]>;

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    /// The shortest sentence that the other grammar lacks.
    Difference,
    /// Phrases to which it gives few types.
    FewTypes,
}

struct Product<'a> {
    aim: Aim,
    productions: &'a Productions<'a>,
    other: &'a Grammar,
    sets: IndexSet<Set, FxBuildHasher>,
    items: Vec<Item>,
    shortest: FxHashMap<(TypeId, usize), u64>,
    /// Items by the shortest sentence that they could be part of and by the size of their set, in the aim's order.
    queue: BinaryHeap<Reverse<([u64; 2], usize)>>,
    /// By type: the items that are built on.
    settled: Vec<Vec<usize>>,
}

impl<'a> Product<'a> {
    fn new(productions: &'a Productions<'a>, other: &'a Grammar, aim: Aim) -> Self {
        let (sets, items, shortest, queue) = Default::default();
        let settled = vec![Vec::new(); productions.grammar().types().len()];
        Self { aim, productions, other, sets, items, shortest, queue, settled }
    }

    fn size(&self, item: usize) -> usize {
        self.sets[self.items[item].set].len()
    }

    fn search(
        &mut self,
        mut passes: impl FnMut(&Difference, &mut Budget) -> Result<bool, Exhausted>,
        budget: &mut Budget,
    ) -> Result<Option<Difference>, Exhausted> {
        let (productions, grammar) = (self.productions, self.productions.grammar());
        let mut of_word = vec![None; grammar.vocabulary().len()];
        for ty in productions.used_types() {
            for &word in productions.words(ty) {
                let set = *of_word[word.index()]
                    .get_or_insert_with(|| self.intern(self.other.entries_like(grammar, word).into()));
                self.offer(ty, set, Node::Word(word), None, budget)?;
            }
        }
        // A context of a rigid grammar accepts one type (Lemma 15), so of two that differ it refuses one.
        let enough = if self.other.least_k() == 1 && self.other.goals().len() == 1 { 2 } else { usize::MAX };
        while let Some(Reverse((_, index))) = self.queue.pop() {
            let Item { ty, set, .. } = self.items[index];
            let (set, earlier) = (&self.sets[set], &self.settled[ty.index()]);
            if grammar.goals().contains(&ty) && self.other.goals().iter().all(|goal| set.binary_search(goal).is_err()) {
                let difference = self.difference(index);
                if passes(&difference, budget)? {
                    return Ok(Some(difference));
                }
            }
            budget.spend(1 + earlier.len() as u64)?;
            let has_no_more =
                |&item: &usize| self.sets[self.items[item].set].iter().all(|ty| set.binary_search(ty).is_ok());
            let is_outdone = self.aim == Aim::FewTypes
                && earlier.len() >= RIVAL_PHRASES
                && earlier.iter().any(|&item| self.size(item) <= set.len());
            if earlier.len() == enough || is_outdone || earlier.iter().any(has_no_more) {
                continue;
            }
            self.settled[ty.index()].push(index);
            for production in productions.usage.productions_over(ty) {
                let [left, right] = production.daughters();
                budget.spend(1)?;
                let other = if left == ty { right } else { left };
                for place in 0..self.settled[other.index()].len() {
                    let sister = self.settled[other.index()][place];
                    let daughters = if left == ty { [index, sister] } else { [sister, index] };
                    let set = self.apply(production.slash, daughters);
                    let functor = production.slash.orient(daughters[0], daughters[1]).0;
                    budget.spend(4 + (self.size(functor) / 2 + set.len()) as u64)?;
                    let set = self.intern(set);
                    self.offer(production.result, set, Node::Apply(production.slash), Some(daughters), budget)?;
                }
            }
        }
        Ok(None)
    }

    /// The types that the other grammar gives to two items together.
    fn apply(&self, slash: Slash, daughters: [usize; 2]) -> Set {
        let [left, right] = daughters.map(|item| &self.sets[self.items[item].set]);
        let (functors, arguments) = slash.orient(left, right);
        let parts = functors.iter().filter_map(|&functor| self.other.types().parts(functor, slash));
        parts.filter(|(_, argument)| arguments.binary_search(argument).is_ok()).map(|(result, _)| result).collect()
    }

    fn intern(&mut self, mut set: Set) -> usize {
        set.sort_unstable();
        set.dedup();
        self.sets.insert_full(set).0
    }

    fn offer(
        &mut self,
        ty: TypeId,
        set: usize,
        node: Node,
        daughters: Option<[usize; 2]>,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let size = self.sets[set].len();
        let words = daughters.map_or(1, |[left, right]| self.items[left].words.saturating_add(self.items[right].words));
        if self.shortest.get(&(ty, set)).is_some_and(|&known| known <= words) {
            return budget.spend(2);
        }
        self.shortest.insert((ty, set), words);
        let sentence = words.saturating_add(self.productions.usage.context_words(ty).unwrap_or_default());
        let turn = if self.aim == Aim::Difference { [sentence, size as u64] } else { [size as u64, sentence] };
        self.queue.push(Reverse((turn, self.items.len())));
        self.items.push(Item { ty, set, words, node, daughters });
        // A small search is soon over and gives its memory back.
        let kept = if daughters.is_some() { ITEM_STEPS + 4 * size as u64 } else { 8 };
        budget.spend(if self.items.len() < 100_000 { 8 } else { kept })
    }

    fn difference(&self, item: usize) -> Difference {
        let words = self.items[item].words;
        let sentence = (words <= LONGEST_WITNESS).then(|| {
            let (mut nodes, mut pending) = (Vec::new(), vec![item]);
            while let Some(item) = pending.pop() {
                nodes.push(self.items[item].node);
                pending.extend(self.items[item].daughters.into_iter().flatten());
            }
            nodes.reverse();
            Phrase::new(&nodes)
        });
        Difference { words, sentence }
    }
}
