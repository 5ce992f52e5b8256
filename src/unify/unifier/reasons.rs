//! Which equations are behind a failure, read off the links between classes.

use super::{Cause, Clash, Reason, Term, Unifier};

impl Unifier {
    /// The earlier equations that keep two terms from unifying, sorted. Nothing changes.
    pub fn explain_failure(&mut self, a: Term, b: Term) -> Vec<Reason> {
        let mark = self.mark();
        let equal = match self.equate(a, b, Reason::GIVEN) {
            Ok(()) => Vec::new(),
            Err(Clash::Shapes(first, second)) => vec![(first, second)],
            Err(Clash::Cycle) => self.cycle(),
        };
        let reasons = self.explain(equal);
        self.undo(mark);
        reasons
    }

    /// The equations that make each pair equal.
    fn explain(&mut self, mut equal: Vec<(Term, Term)>) -> Vec<Reason> {
        let mut reasons = Vec::new();
        let mut used = rustc_hash::FxHashSet::default();
        while let Some((a, b)) = equal.pop() {
            let Some((index, below, beside)) = self.newest_link(a, b) else { continue };
            self.steps += 1;
            let link = self.links[index as usize];
            equal.extend([(below, link.from), (link.to, beside)]);
            match link.cause {
                Cause::Parts(first, second) if used.insert(index) => equal.push((first, second)),
                Cause::Equation(reason) if reason != Reason::GIVEN => reasons.push(reason),
                _ => {}
            }
        }
        reasons.sort_unstable();
        reasons.dedup();
        reasons
    }

    /// The link that first made two terms equal, then the one of them that is under it, then the other.
    fn newest_link(&self, a: Term, b: Term) -> Option<(u32, Term, Term)> {
        let link_of = |term: Term| {
            let cell = self.cells[term.index()];
            if cell.parent == term { u32::MAX } else { cell.size_or_link }
        };
        let (mut at, mut newest) = ([a, b], None);
        while at[0] != at[1] {
            let side = usize::from(link_of(at[1]) < link_of(at[0]));
            newest = Some((link_of(at[side]), [a, b][side], [b, a][side]));
            at[side] = self.cells[at[side].index()].parent;
        }
        newest
    }
}
