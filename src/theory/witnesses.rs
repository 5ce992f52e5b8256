//! The shortest members of U(A) and V(A) written out, and the characteristic sample that they make.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Production, Productions};
use crate::budget::{Budget, Exhausted};
use crate::grammar::{Entry, Node, Phrase, TypeId, WordId};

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
            if let Some(phrase) = self.phrases.get(&ty) {
                nodes.extend(phrase.nodes().iter().rev());
                continue;
            }
            let production = self.usage.phrase_production(ty);
            nodes.push(
                production.map_or_else(|| Node::Word(self.example(ty)), |production| Node::Apply(production.slash)),
            );
            pending.extend(production.into_iter().flat_map(|production| production.daughters()));
        }
        nodes[start..].reverse();
    }

    /// The productions over the hole of a type's context, from the hole up, each with its daughter on the way.
    fn path_above(&self, ty: TypeId) -> impl Iterator<Item = (TypeId, Production)> {
        let above = |hole| self.usage.context_production(hole).map(|production| (hole, production));
        std::iter::successors(above(ty), move |(_, production)| above(production.result))
    }

    fn in_context(&self, ty: TypeId, fill: impl FnOnce(&mut Vec<Node>)) -> Phrase {
        let path: Vec<_> = self.path_above(ty).collect();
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
        self.sample_for(|_| true, budget)
    }

    /// The same for the functors and some of the entries.
    pub fn sample_for(&self, is_wanted: impl Fn(Entry) -> bool, budget: &mut Budget) -> Result<Vec<Phrase>, TooLarge> {
        let words = |ty| self.usage.phrase_words(ty).unwrap_or_default();
        let (mut sample, frames) = (IndexSet::with_hasher(FxBuildHasher), self.frames());
        for ty in self.used_types() {
            let mut pay = |inside: u64| {
                let length = inside.saturating_add(self.usage.context_words(ty).unwrap_or_default());
                if length > LONGEST_WITNESS {
                    return Err(TooLarge::Structure);
                }
                budget.spend(2 * length * KEPT_NODE_STEPS).map_err(|Exhausted| TooLarge::Budget)
            };
            let goal = self.path_above(ty).take(LONGEST_WITNESS as usize).last().map_or(ty, |(_, top)| top.result);
            let frame = frames.iter().find(|frame| frame.argument == goal);
            let framed = |sentence| match frame {
                Some(&frame) => self.as_argument(&sentence, frame),
                None => sentence,
            };
            for &word in self.words(ty).iter().filter(|&&word| is_wanted(Entry { word, ty })) {
                pay(1)?;
                sample.insert(framed(self.in_context(ty, |nodes| nodes.push(Node::Word(word)))));
            }
            for production in self.giving(ty) {
                pay(words(production.functor).saturating_add(words(production.argument)))?;
                sample.insert(framed(self.in_context(ty, |nodes| {
                    for daughter in production.daughters() {
                        self.write_phrase(daughter, nodes);
                    }
                    nodes.push(Node::Apply(production.slash));
                })));
            }
        }
        // It takes a sentence without a frame to show that the frame's argument is a goal.
        sample.extend(frames.iter().filter_map(|frame| self.phrase(frame.argument)));
        let mut sample = Vec::from_iter(sample);
        sample.sort_by_key(|structure| structure.nodes().len());
        Ok(sample)
    }

    /// With several goals, a sentence by itself does not show which of them it has. As the argument of one of these
    /// it does.
    fn frames(&self) -> Vec<Production> {
        let (usage, goals) = (&self.usage, self.grammar().goals());
        let words = |frame: Production| {
            let words = usage.phrase_words(frame.functor)?.saturating_add(usage.context_words(frame.result)?);
            (words <= LONGEST_WITNESS).then_some(words)
        };
        let shortest = |&goal: &TypeId| {
            let takers = usage.productions_over(goal).filter(|frame| frame.argument == goal);
            takers.filter(|&frame| words(frame).is_some()).min_by_key(|&frame| words(frame))
        };
        if goals.len() == 1 { Vec::new() } else { goals.iter().filter_map(shortest).collect() }
    }

    fn as_argument(&self, phrase: &Phrase, frame: Production) -> Phrase {
        self.in_context(frame.result, |nodes| {
            for daughter in frame.daughters() {
                if daughter == frame.argument {
                    nodes.extend(phrase.nodes());
                } else {
                    self.write_phrase(daughter, nodes);
                }
            }
            nodes.push(Node::Apply(frame.slash));
        })
    }
}
