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

/// A shortest sentence that one grammar generates and another does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub words: u64,
    /// Over the vocabulary of the grammar that generates it. `None` if it is too long to write out.
    pub sentence: Option<Phrase>,
}

impl Grammar {
    /// A shortest structure that this grammar generates and `other` does not. `None` if FL(self) ⊆ FL(other).
    pub fn structure_outside(&self, other: &Grammar, budget: &mut Budget) -> Result<Option<Difference>, Exhausted> {
        budget.spend(100 + 8 * (self.types().len() + self.vocabulary().len()) as u64)?;
        let productions = Productions::new(self);
        let mut product = Product {
            productions: &productions,
            other,
            sets: IndexSet::default(),
            items: Vec::new(),
            shortest: FxHashMap::default(),
            queue: BinaryHeap::new(),
        };
        Ok(product.search(budget)?.map(|item| product.difference(item)))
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

struct Product<'a> {
    productions: &'a Productions<'a>,
    other: &'a Grammar,
    sets: IndexSet<Set, FxBuildHasher>,
    items: Vec<Item>,
    shortest: FxHashMap<(TypeId, usize), u64>,
    /// Items by the shortest sentence that they could be part of, then by the size of their set.
    queue: BinaryHeap<Reverse<(u64, usize, usize)>>,
}

impl Product<'_> {
    fn search(&mut self, budget: &mut Budget) -> Result<Option<usize>, Exhausted> {
        let (productions, grammar) = (self.productions, self.productions.grammar());
        for ty in productions.used_types() {
            for &word in productions.words(ty) {
                self.offer(ty, self.other.entries_like(grammar, word).into(), Node::Word(word), None, budget)?;
            }
        }
        // A context of a rigid grammar accepts one type (Lemma 15), so of two that differ it refuses one.
        let enough = if self.other.least_k() == 1 { 2 } else { usize::MAX };
        let mut settled: Vec<Vec<usize>> = vec![Vec::new(); grammar.types().len()];
        while let Some(Reverse((_, _, index))) = self.queue.pop() {
            let Item { ty, set, .. } = self.items[index];
            let (set, earlier) = (&self.sets[set], &settled[ty.index()]);
            if ty == grammar.goal() && !set.contains(&self.other.goal()) {
                return Ok(Some(index));
            }
            budget.spend(1 + earlier.len() as u64)?;
            let has_no_more =
                |&item: &usize| self.sets[self.items[item].set].iter().all(|ty| set.binary_search(ty).is_ok());
            if earlier.len() == enough || earlier.iter().any(has_no_more) {
                continue;
            }
            settled[ty.index()].push(index);
            for production in productions.usage.productions_over(ty) {
                let [left, right] = production.daughters();
                budget.spend(1)?;
                for &sister in &settled[if left == ty { right } else { left }.index()] {
                    let daughters = if left == ty { [index, sister] } else { [sister, index] };
                    let set = self.apply(production.slash, daughters);
                    budget.spend(4 + self.sets[self.items[index].set].len() as u64)?;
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

    fn offer(
        &mut self,
        ty: TypeId,
        mut set: Set,
        node: Node,
        daughters: Option<[usize; 2]>,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        set.sort_unstable();
        set.dedup();
        let (size, set) = (set.len(), self.sets.insert_full(set).0);
        let words = daughters.map_or(1, |[left, right]| self.items[left].words.saturating_add(self.items[right].words));
        if self.shortest.get(&(ty, set)).is_some_and(|&known| known <= words) {
            return budget.spend(2);
        }
        self.shortest.insert((ty, set), words);
        let sentence = words.saturating_add(self.productions.usage.context_words(ty).unwrap_or_default());
        self.queue.push(Reverse((sentence, size, self.items.len())));
        self.items.push(Item { ty, set, words, node, daughters });
        // A small search is soon over and gives its memory back.
        budget.spend(if self.items.len() < 100_000 { 8 } else { ITEM_STEPS + 4 * size as u64 })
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
