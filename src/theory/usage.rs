//! Which subtypes of a grammar have a phrase (Kanazawa's U) and a context in a sentence (his V).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::Instances;
use super::groups::Groups;
use crate::grammar::{Grammar, Slash, Type, TypeId, WordId};

/// A functor type, read as a context-free production: its result is made of itself and its argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Production {
    pub functor: TypeId,
    pub slash: Slash,
    pub result: TypeId,
    pub argument: TypeId,
}

impl Production {
    /// The types of the left and the right daughter.
    pub fn daughters(self) -> [TypeId; 2] {
        self.slash.orient(self.functor, self.argument).into()
    }
}

/// The fewest words of a phrase or a context, and the functor whose production is next to the type in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Shortest {
    words: u64,
    functor: Option<TypeId>,
}

/// Why a subtype has no phrase, or no context.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// No entry has the type, or gives it once it has its arguments.
    NeverGiven,
    /// The type could only come of applying `functor`, or others like it, and no phrase is its `argument`.
    GiverStarves { functor: TypeId, argument: TypeId },
    /// No phrase is this argument of the type, and no sentence takes the type without it.
    Starves { argument: TypeId },
    /// The type ends in `head`, which is not the goal. Any functor that takes it, as `taker` does, is of no use.
    DeadEnd { head: TypeId, taker: Option<TypeId> },
}

/// The shortest phrase and context of each subtype, by Knuth's form of Dijkstra's algorithm.
#[derive(Clone, Debug)]
pub struct Usage<'a> {
    pub(super) grammar: &'a Grammar,
    subtypes: Vec<TypeId>,
    takers: Groups<Production>,
    givers: Groups<Production>,
    phrases: Vec<Option<Shortest>>,
    contexts: Vec<Option<Shortest>>,
}

impl<'a> Usage<'a> {
    pub fn new(grammar: &'a Grammar) -> Self {
        Self::counting(grammar, |_| 1)
    }

    /// The same, where each word counts as this many.
    pub(super) fn counting(grammar: &'a Grammar, weight: impl Fn(WordId) -> u64) -> Self {
        let (count, subtypes) = (grammar.types().len(), grammar.subtypes());
        let productions = || subtypes.iter().filter_map(|&ty| grammar.production(ty));
        let mut usage = Self {
            grammar,
            takers: Groups::new(count, productions().map(|production| (production.argument, production))),
            givers: Groups::new(count, productions().map(|production| (production.result, production))),
            subtypes,
            phrases: vec![None; count],
            contexts: vec![None; count],
        };
        usage.find_phrases(weight);
        usage.find_contexts();
        usage
    }

    fn find_phrases(&mut self, weight: impl Fn(WordId) -> u64) {
        let mut queue = Queue::default();
        for (word, ty) in self.grammar.assignments() {
            queue.offer(&mut self.phrases, ty, weight(word), None);
        }
        while let Some(ty) = queue.next(&self.phrases) {
            for &production in self.grammar.production(ty).iter().chain(&self.takers[ty]) {
                if let Some((functor, argument)) =
                    self.phrase_words(production.functor).zip(self.phrase_words(production.argument))
                {
                    queue.offer(
                        &mut self.phrases,
                        production.result,
                        functor.saturating_add(argument),
                        Some(production.functor),
                    );
                }
            }
        }
    }

    fn find_contexts(&mut self) {
        let mut queue = Queue::default();
        for &goal in self.grammar.goals() {
            queue.offer(&mut self.contexts, goal, 0, None);
        }
        while let Some(ty) = queue.next(&self.contexts) {
            let around = self.context_words(ty).unwrap_or_default();
            for production in &self.givers[ty] {
                for (hole, sister) in
                    [(production.functor, production.argument), (production.argument, production.functor)]
                {
                    if let Some(words) = self.phrase_words(sister) {
                        queue.offer(&mut self.contexts, hole, around.saturating_add(words), Some(production.functor));
                    }
                }
            }
        }
    }

    /// SubTp(G), parts before wholes.
    pub fn subtypes(&self) -> &[TypeId] {
        &self.subtypes
    }

    /// The words of the shortest phrase of this type, if it has one. They stop at `u64::MAX`.
    pub fn phrase_words(&self, ty: TypeId) -> Option<u64> {
        self.phrases[ty.index()].map(|shortest| shortest.words)
    }

    /// The words around the hole in the shortest context of this type, if it has one.
    pub fn context_words(&self, ty: TypeId) -> Option<u64> {
        self.contexts[ty.index()].map(|shortest| shortest.words)
    }

    /// The production at the top of the type's shortest phrase, unless that is a word.
    pub(super) fn phrase_production(&self, ty: TypeId) -> Option<Production> {
        self.grammar.production(self.phrases[ty.index()]?.functor?)
    }

    /// The production just above the hole of the type's shortest context, unless the hole is all of it.
    pub(super) fn context_production(&self, ty: TypeId) -> Option<Production> {
        self.grammar.production(self.contexts[ty.index()]?.functor?)
    }

    /// Whether some part of some sentence has this type.
    pub fn is_used(&self, ty: TypeId) -> bool {
        self.phrases[ty.index()].is_some() && self.contexts[ty.index()].is_some()
    }

    /// Whether some sentence applies this functor.
    pub fn is_applied(&self, production: Production) -> bool {
        [production.functor, production.argument, production.result].into_iter().all(|ty| self.is_used(ty))
    }

    /// The productions by which sentences make this type.
    pub fn productions_giving(&self, ty: TypeId) -> impl Iterator<Item = Production> + '_ {
        self.givers[ty].iter().copied().filter(|&production| self.is_applied(production))
    }

    /// The productions of sentences in which this type is a daughter.
    pub(super) fn productions_over(&self, ty: TypeId) -> impl Iterator<Item = Production> + '_ {
        self.grammar
            .production(ty)
            .into_iter()
            .chain(self.takers[ty].iter().copied())
            .filter(|&production| self.is_applied(production))
    }

    /// Whether every subtype has both a phrase and a context.
    pub fn is_adequate(&self) -> bool {
        self.subtypes.iter().all(|&ty| self.is_used(ty))
    }

    /// Dziemidowicz-Gryz's useless types: those of the written grammar that are part of no entry which a sentence uses.
    /// This is the usage of its instances.
    pub fn useless_types(&self, written: &Grammar, instances: &Instances) -> Vec<TypeId> {
        let entries = written.assignments().map(|(_, ty)| ty).sorted_unstable().dedup();
        let useful = written.types().subtypes(entries.filter(|&ty| self.is_used(instances.typical(ty, self))));
        instances.subtypes.iter().copied().filter(|ty| useful.binary_search(ty).is_err()).collect()
    }

    /// For each type, by index, why it has no phrase.
    pub fn phrase_gaps(&self) -> Vec<Option<Gap>> {
        let mut gaps: Vec<_> = self.phrases.iter().map(|phrase| phrase.is_none().then_some(Gap::NeverGiven)).collect();
        for Production { functor, result, argument, .. } in
            self.subtypes.iter().rev().filter_map(|&ty| self.grammar.production(ty))
        {
            if gaps[result.index()] == Some(Gap::NeverGiven) {
                gaps[result.index()] = gaps[functor.index()].or(Some(Gap::GiverStarves { functor, argument }));
            }
        }
        gaps
    }

    /// For each subtype, by index, why it has no context.
    pub fn context_gaps(&self) -> Vec<Option<Gap>> {
        let mut gaps = vec![None; self.contexts.len()];
        for &ty in self.subtypes.iter().filter(|ty| self.contexts[ty.index()].is_none()) {
            gaps[ty.index()] = match self.grammar.production(ty) {
                Some(Production { argument, .. }) if self.phrase_words(argument).is_none() => {
                    Some(Gap::Starves { argument })
                }
                Some(production) => gaps[production.result.index()],
                None => {
                    Some(Gap::DeadEnd { head: ty, taker: self.takers[ty].first().map(|production| production.functor) })
                }
            };
        }
        gaps
    }

    /// How long the sentences are.
    pub fn extent(&self) -> Extent {
        let goals = || self.grammar.goals().iter().copied().filter(|&goal| self.is_used(goal));
        let Some(shortest) = goals().filter_map(|goal| self.phrase_words(goal)).min() else { return Extent::Empty };
        // A type is measured once all the daughters of its productions are, so a cycle leaves the goal waiting.
        let mut waiting: Vec<usize> =
            self.grammar.types().ids().map(|ty| 2 * self.productions_giving(ty).count()).collect();
        let mut longest = vec![1u64; waiting.len()];
        let mut ready: Vec<TypeId> = self.subtypes.iter().copied().filter(|ty| waiting[ty.index()] == 0).collect();
        while let Some(ty) = ready.pop() {
            for Production { functor, result, argument, .. } in self.productions_over(ty) {
                let words = longest[functor.index()].saturating_add(longest[argument.index()]);
                longest[result.index()] = longest[result.index()].max(words);
                waiting[result.index()] -= 1;
                if waiting[result.index()] == 0 {
                    ready.push(result);
                }
            }
        }
        if goals().any(|goal| waiting[goal.index()] > 0) {
            return Extent::Infinite { shortest };
        }
        Extent::Finite { shortest, longest: goals().map(|goal| longest[goal.index()]).fold(shortest, u64::max) }
    }
}

/// Whether a language is empty, finite or infinite, with the lengths of its sentences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Empty,
    Finite { shortest: u64, longest: u64 },
    Infinite { shortest: u64 },
}

impl Extent {
    /// No sentence has more words than this.
    pub fn longest(self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Finite { longest, .. } => longest,
            Self::Infinite { .. } => u64::MAX,
        }
    }
}

/// Types by the fewest words found for them so far.
#[derive(Default)]
struct Queue(BinaryHeap<Reverse<(u64, TypeId)>>);

impl Queue {
    fn offer(&mut self, best: &mut [Option<Shortest>], ty: TypeId, words: u64, functor: Option<TypeId>) {
        if best[ty.index()].is_none_or(|known| words < known.words) {
            best[ty.index()] = Some(Shortest { words, functor });
            self.0.push(Reverse((words, ty)));
        }
    }

    fn next(&mut self, best: &[Option<Shortest>]) -> Option<TypeId> {
        std::iter::from_fn(|| self.0.pop())
            .find(|Reverse((words, ty))| best[ty.index()].is_some_and(|known| known.words == *words))
            .map(|Reverse((_, ty))| ty)
    }
}

impl Grammar {
    /// SubTp(G), parts before wholes.
    pub fn subtypes(&self) -> Vec<TypeId> {
        let mut is_held = vec![false; self.types().len()];
        for (_, ty) in self.assignments() {
            is_held[ty.index()] = true;
        }
        for production in self.types().ids().rev().filter_map(|ty| self.production(ty)) {
            is_held[production.result.index()] |= is_held[production.functor.index()];
            is_held[production.argument.index()] |= is_held[production.functor.index()];
        }
        self.types().ids().filter(|ty| is_held[ty.index()]).collect()
    }

    /// The production of a functor type.
    pub fn production(&self, functor: TypeId) -> Option<Production> {
        let Type::Functor { slash, result, argument } = self.types()[functor] else { return None };
        Some(Production { functor, slash, result, argument })
    }
}
