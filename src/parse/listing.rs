//! Every parse of a structure.

use super::Span;
use super::chart::{Chart, Item};
use crate::budget::{Budget, Exhausted};
use crate::grammar::TypeId;

impl Chart<'_> {
    /// For each derivation of the sentence last parsed, the entry that each word has in it, from the left.
    pub fn parses(&self, budget: &mut Budget) -> Result<Vec<Vec<TypeId>>, Exhausted> {
        let (mut parses, root) = (Vec::new(), self.forest.root());
        // Each holds the entries so far, and the items still to be derived, the leftmost last.
        let mut partial: Vec<_> =
            self.answers().iter().map(|&ty| (Vec::new(), vec![Item { span: root, ty }])).collect();
        while let Some((mut entries, mut pending)) = partial.pop() {
            let Some(item) = pending.pop() else {
                parses.push(entries);
                continue;
            };
            let mut ways = Vec::new();
            match self.forest.spans()[item.span] {
                Span::Word(_) => entries.push(item.ty),
                Span::Annotated { inner, .. } => pending.push(Item { span: inner, ..item }),
                Span::Compound => ways = self.ways_to(item),
            }
            let copy_steps = 100 + 8 * (entries.len() + 4 * pending.len());
            budget.spend((4 + self.types(item.span).len() + ways.len().saturating_sub(1) * copy_steps) as u64)?;
            for way in ways.iter().skip(1).rev() {
                partial.push((entries.clone(), [&pending[..], &[way.right, way.left]].concat()));
            }
            if let Some(way) = ways.first() {
                pending.extend([way.right, way.left]);
            }
            partial.push((entries, pending));
        }
        Ok(parses)
    }
}
