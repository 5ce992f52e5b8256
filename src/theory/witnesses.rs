//! The shortest members of U(A) and V(A) written out, and the characteristic sample that they make.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Productions;
use crate::budget::{Budget, Exhausted};
use crate::grammar::{Node, Phrase, TypeId, WordId};

/// The shortest phrase of a type can be exponentially long. One of more words than this is not written out.
pub const LONGEST_WITNESS: u64 = 10_000;

/// The steps to write a node of a structure and keep it.
pub(super) const KEPT_NODE_STEPS: u64 = 16;

/// Why a characteristic sample was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TooLarge {
    /// A structure would have more than [`LONGEST_WITNESS`] words.
    Structure,
    Budget,
}

impl Productions<'_> {
    /// U(A): a shortest structure of this type, unless it has none or that is too long.
    pub fn phrase(&self, ty: TypeId) -> Option<Phrase> {
        self.usage.phrase_words(ty).filter(|&words| words <= LONGEST_WITNESS)?;
        let mut nodes = Vec::new();
        self.write_phrase(ty, &mut nodes);
        Some(Phrase::new(&nodes))
    }

    /// V(A): a shortest context of this type with the word `hole` in it, unless it has none or that is too long.
    pub fn context(&self, ty: TypeId, hole: WordId) -> Option<Phrase> {
        self.usage.context_words(ty).filter(|&words| words < LONGEST_WITNESS)?;
        Some(self.in_context(ty, |nodes| nodes.push(Node::Word(hole))))
    }

    fn write_phrase(&self, ty: TypeId, nodes: &mut Vec<Node>) {
        // Mothers first and from the right, which is post-order backwards.
        let (start, mut pending) = (nodes.len(), smallvec::SmallVec::<[_; 8]>::from_elem(ty, 1));
        while let Some(ty) = pending.pop() {
            let production = self.usage.phrase_production(ty);
            nodes.push(
                production.map_or_else(|| Node::Word(self.words(ty)[0]), |production| Node::Apply(production.slash)),
            );
            pending.extend(production.into_iter().flat_map(|production| production.daughters()));
        }
        nodes[start..].reverse();
    }

    fn in_context(&self, ty: TypeId, fill: impl FnOnce(&mut Vec<Node>)) -> Phrase {
        let above = |hole| self.usage.context_production(hole).map(|production| (hole, production));
        let path: Vec<_> = std::iter::successors(above(ty), |(_, production)| above(production.result)).collect();
        let mut nodes = Vec::new();
        for (hole, production) in path.iter().rev() {
            if let [left, right] = production.daughters()
                && right == *hole
            {
                self.write_phrase(left, &mut nodes);
            }
        }
        fill(&mut nodes);
        for (hole, production) in path {
            if let [left, right] = production.daughters()
                && left == hole
            {
                self.write_phrase(right, &mut nodes);
            }
            nodes.push(Node::Apply(production.slash));
        }
        Phrase::new(&nodes)
    }

    /// CS(G), shortest first: a shortest sentence for each entry and each functor that sentences use.
    ///
    /// If the grammar is rigid, RG of these is a variant of [`Grammar::adequate`](crate::grammar::Grammar::adequate) (Corollary 20).
    /// The paper's `V(A)[U(A)]` is among them, since `U(A)` is a word or an application.
    pub fn characteristic_sample(&self, budget: &mut Budget) -> Result<Vec<Phrase>, TooLarge> {
        let words = |ty| self.usage.phrase_words(ty).unwrap_or_default();
        let mut sample = IndexSet::with_hasher(FxBuildHasher);
        for ty in self.used_types() {
            let mut pay = |inside: u64| {
                let length = inside.saturating_add(self.usage.context_words(ty).unwrap_or_default());
                if length > LONGEST_WITNESS {
                    return Err(TooLarge::Structure);
                }
                budget.spend(2 * length * KEPT_NODE_STEPS).map_err(|Exhausted| TooLarge::Budget)
            };
            for &word in self.words(ty) {
                pay(1)?;
                sample.insert(self.in_context(ty, |nodes| nodes.push(Node::Word(word))));
            }
            for production in self.giving(ty) {
                pay(words(production.functor).saturating_add(words(production.argument)))?;
                sample.insert(self.in_context(ty, |nodes| {
                    for daughter in production.daughters() {
                        self.write_phrase(daughter, nodes);
                    }
                    nodes.push(Node::Apply(production.slash));
                }));
            }
        }
        let mut sample = Vec::from_iter(sample);
        sample.sort_by_key(|structure| structure.nodes().len());
        Ok(sample)
    }
}
