//! A value for each type and each length of phrase, worked out for ever longer sentences.

use std::cmp::Reverse;

use super::{Production, Productions};
use crate::budget::{Budget, Exhausted};
use crate::grammar::{Grammar, TypeId, WordId};

/// The most words in a sentence that is generated or compared.
pub const LONGEST_SENTENCE: usize = 1_000;

/// A type that sentences use, and what they make it of.
#[derive(Clone, Debug, Default)]
pub(super) struct Row<T> {
    pub words: Vec<WordId>,
    pub productions: Vec<Production>,
    /// From length one.
    values: Vec<T>,
}

#[derive(Clone, Debug)]
pub(super) struct Lengths<T> {
    rows: Vec<Row<T>>,
    /// The types, each with the words of its shortest context, longest first.
    order: Vec<(usize, TypeId)>,
    goal: TypeId,
    /// No sentence is longer.
    pub longest: u64,
    reached: usize,
}

impl<T: Copy + Default> Lengths<T> {
    pub fn new(grammar: &Grammar) -> Self {
        let productions = Productions::new(grammar);
        let (mut rows, mut order) = (vec![Row::default(); grammar.types().len()], Vec::new());
        for ty in productions.used_types() {
            rows[ty.index()] = Row {
                words: productions.words(ty).to_vec(),
                productions: productions.giving(ty).to_vec(),
                values: Vec::new(),
            };
            order
                .extend(productions.usage.context_words(ty).and_then(|words| Some((usize::try_from(words).ok()?, ty))));
        }
        order.sort_by_key(|&(context, _)| Reverse(context));
        Self { rows, order, goal: grammar.goal(), longest: productions.usage.extent().longest(), reached: 0 }
    }

    pub fn row(&self, ty: TypeId) -> &Row<T> {
        &self.rows[ty.index()]
    }

    /// The default stands for a phrase that is too long for the sentences reached so far.
    pub fn get(&self, ty: TypeId, length: usize) -> T {
        self.row(ty).values.get(length - 1).copied().unwrap_or_default()
    }

    /// The value for sentences of this length. `make` gives that of a type and a length from those of shorter
    /// phrases, and pays for its work.
    pub fn sentences(
        &mut self,
        length: usize,
        budget: &mut Budget,
        mut make: impl FnMut(&Self, TypeId, usize, &mut Budget) -> Result<T, Exhausted>,
    ) -> Result<T, Exhausted> {
        if length > LONGEST_SENTENCE {
            return Err(Exhausted);
        }
        while self.reached < length {
            for index in 0..self.order.len() {
                let (context, ty) = self.order[index];
                // A round that the budget cut short has left some rows done.
                let wanted = (self.reached + 1).saturating_sub(context);
                if self.row(ty).values.len() < wanted {
                    budget.spend(2)?;
                    let value = make(self, ty, wanted, budget)?;
                    self.rows[ty.index()].values.push(value);
                }
            }
            self.reached += 1;
        }
        Ok(self.get(self.goal, length))
    }
}
