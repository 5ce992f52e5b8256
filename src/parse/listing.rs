//! Every parse of a structure.

use smallvec::{SmallVec, smallvec};

use super::Span;
use super::chart::{Chart, Item};
use crate::budget::{Budget, Exhausted};
use crate::grammar::TypeId;

impl Chart<'_> {
    /// For each derivation of the sentence last parsed, the entry that each word has in it, from the left.
    pub fn parses(&self, budget: &mut Budget) -> Result<Vec<Vec<TypeId>>, Exhausted> {
        let mut parses = Vec::new();
        // Each holds the entries so far, and the items still to be derived, the leftmost last.
        let mut partial: Vec<_> = self.answer_items().map(|item| (Vec::new(), vec![item])).collect();
        while let Some((mut entries, mut pending)) = partial.pop() {
            let Some(item) = pending.pop() else {
                parses.push(entries);
                continue;
            };
            // The daughters of each way to the item, the leftmost last.
            let ways: Vec<SmallVec<[Item; 2]>> = match self.made_from(item) {
                Some(Span::Word(_)) => {
                    entries.push(self.ty(item));
                    Vec::new()
                }
                Some(Span::Compound) => self.ways_to(item).iter().map(|way| smallvec![way.right, way.left]).collect(),
                _ => self.lifts_to(item).map(|lift| smallvec![lift.from]).collect(),
            };
            let copy_steps = 100 + 8 * (entries.len() + 4 * pending.len());
            if item.span() <= self.forest.root() {
                budget.spend((4 + self.types(item.span()).len() + ways.len().saturating_sub(1) * copy_steps) as u64)?;
            }
            for daughters in ways.iter().skip(1).rev() {
                partial.push((entries.clone(), [&pending[..], daughters].concat()));
            }
            pending.extend(ways.first().into_iter().flatten());
            partial.push((entries, pending));
        }
        Ok(parses)
    }
}
