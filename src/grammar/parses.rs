//! Every parse of a structure.

use super::{Budget, Chart, Exhausted, Span, TypeId};

impl Chart<'_> {
    /// For each derivation of the sentence last parsed, the entry that each word has in it, from the left.
    pub fn parses(&self, budget: &mut Budget) -> Result<Vec<Vec<TypeId>>, Exhausted> {
        let mut parses = Vec::new();
        let mut partial: Vec<_> =
            self.answers().iter().map(|&ty| (Vec::new(), vec![(self.forest.root(), ty)])).collect();
        while let Some((mut entries, mut pending)) = partial.pop() {
            let Some((span, ty)) = pending.pop() else {
                parses.push(entries);
                continue;
            };
            let mut ways = Vec::new();
            match self.forest.spans()[span] {
                Span::Word(_) => entries.push(ty),
                Span::Annotated { inner, .. } => pending.push((inner, ty)),
                Span::Compound => self.each_application(span, |way| {
                    let (left, right) = way.slash.orient(way.functor, way.argument);
                    ways.extend((way.result == ty).then_some([right, left]));
                }),
            }
            let copy_steps = 100 + 8 * (entries.len() + 4 * pending.len());
            budget.spend((4 + self.types(span).len() + ways.len().saturating_sub(1) * copy_steps) as u64)?;
            partial.extend(ways.iter().skip(1).rev().map(|way| (entries.clone(), [&pending[..], way].concat())));
            pending.extend(ways.first().into_iter().flatten());
            partial.push((entries, pending));
        }
        Ok(parses)
    }
}
