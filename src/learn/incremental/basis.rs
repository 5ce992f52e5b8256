//! Explains any number of conflicts after one pass over the kept samples.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::corpus::{Corpus, LineId};
use crate::learn::blame::{Causes, Conflict};
use crate::parallel;
use crate::unify::{Equations, Mark, OneType};

/// Speed only. From this many conflicts it pays to give each thread a copy of the equations.
const SHARED: usize = 1_000;

/// The kept samples that say something new in the order of the text. Unlike the basis of a run, it depends on the text
/// alone. After an edit it is taken back to the first kept sample that differs.
#[derive(Debug)]
pub struct TextBasis {
    equations: Equations,
    assignments: Vec<LineId>,
    /// Each kept sample, and the state before it.
    kept: Vec<LineId>,
    before: Vec<Mark>,
    /// The conflicts last asked for, each with the lines that it was found among.
    known: FxHashMap<LineId, (Vec<LineId>, Arc<Conflict>)>,
}

impl TextBasis {
    pub fn new(corpus: &Corpus, one_type: OneType) -> Self {
        let mut equations = Equations::explaining(one_type);
        equations.add_assignments(corpus);
        let (kept, before, known) = Default::default();
        Self { equations, assignments: corpus.assignments().to_vec(), kept, before, known }
    }

    pub fn catch_up(&mut self, corpus: &Corpus, is_kept: impl Fn(LineId) -> bool) {
        if self.assignments != corpus.assignments() {
            *self = Self::new(corpus, self.equations.one_type);
        }
        let kept = corpus.sequence().iter().copied().filter(|&id| is_kept(id)).collect_vec();
        let same = kept.iter().zip(&self.kept).take_while(|(now, then)| now == then).count();
        if let Some(mark) = self.before.drain(same..).next() {
            self.equations.undo(mark);
        }
        for &id in &kept[same..] {
            self.before.push(self.equations.mark());
            if self.equations.would_be_news(corpus, id) {
                self.equations.add(corpus, id);
            }
        }
        self.kept = kept;
    }

    /// The conflicts of these left-out samples.
    pub fn explain(&mut self, corpus: &Corpus, lines: &[LineId]) -> Vec<Arc<Conflict>> {
        let (known, mut causes) = (std::mem::take(&mut self.known), Causes::new(self.equations.one_type));
        let explain = |equations: &mut Equations, causes: &mut Causes, id: LineId| {
            let mut objectors = equations.objectors(corpus, id).expect("a left-out sample has a conflict");
            objectors.sort_by_key(|&line| corpus.position(line));
            let conflict = match known.get(&id) {
                Some((same, conflict)) if *same == objectors => conflict.clone(),
                _ => causes.among(corpus, id, &mut objectors.iter().copied()).expect("the objectors suffice"),
            };
            (objectors, conflict)
        };
        if lines.len() >= SHARED {
            let start = || (self.equations.clone(), Causes::new(self.equations.one_type));
            return parallel::map_with(lines, start, |(equations, causes), &id| explain(equations, causes, id).1);
        }
        self.known = lines.iter().map(|&id| (id, explain(&mut self.equations, &mut causes, id))).collect();
        lines.iter().map(|id| self.known[id].1.clone()).collect()
    }
}
