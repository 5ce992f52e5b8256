//! Where a run ends: from ground types back to choices, whose most general grammar the unifier finds.

use super::state::State;
use crate::budget::Budget;
use crate::grammar::{Node, Phrase};
use crate::learn::search::solution::{Analysis, Solution};
use crate::unify::Slot;

impl State<'_> {
    /// The choices for the covered samples, put through the unifier. Abandoning leaves the later ones out.
    pub fn solution(&self, budget: &mut Budget) -> Solution {
        let mut solution = Solution::new(self.problem);
        solution.is_refined = self.is_refined;
        for sample in (0..self.samples.len()).filter(|&sample| !self.is_uncovered(sample)) {
            if budget.charge(6 * self.uses(sample).len() as u64).is_err() {
                break;
            }
            let slots = self.uses(sample).map(|at| self.slot(at)).collect();
            solution.add(self.problem, self.samples[sample], Analysis { structure: self.structure(sample), slots });
        }
        solution
    }

    fn slot(&self, at: usize) -> Slot {
        let (word, ty) = (self.word(at), self.use_types[at]);
        match word.entries.iter().position(|&(other, _)| other == ty) {
            Some(rank) => (0..).filter(|&slot| word.assigned.iter().all(|&(_, taken)| taken != slot)).nth(rank),
            None => word.assigned.iter().find(|&&(assigned, _)| assigned == ty).map(|&(_, slot)| slot),
        }
        .expect("a placed use is counted or assigned")
    }

    fn structure(&self, sample: usize) -> Phrase {
        let phrase = self.phrase(sample);
        if phrase.is_full() {
            return phrase.clone();
        }
        let mut words = self.uses(sample).map(|at| self.ids[self.use_words[at] as usize]);
        let nodes = self.joints[self.joint_range(sample)].iter().map(|joint| match joint.slash {
            Some(slash) => Node::Apply(slash),
            None => Node::Word(words.next().expect("each leaf has a word")),
        });
        Phrase::new(&nodes.collect::<Vec<_>>()).annotated_like(phrase, |_| true)
    }
}
