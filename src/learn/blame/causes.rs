//! The few kept lines that a left-out sample cites.

use super::assignments::Assignments;
use super::conflict::{Conflict, describe};
use super::distant::{Misfit, Misfits};
use crate::corpus::{Corpus, LineId};
use crate::learn::neighbours::{Footprint, Neighbours, Sweep};
use crate::learn::tuning::{DIRECT_TRIES, DOUBLINGS, NEAR};
use crate::unify::{Equations, OneType, Reason, shrink};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Finds conflicts by reading a sample's neighbours, and remembers them while those stay the same.
///
/// A few conflicts rest on a line that is nowhere near. Then the first sample of the text that does not
/// fit is *pinned*, and the neighbours of both that are above it are read; and so on. Either way the lines
/// cited depend on the text alone. Each sample reads outwards from its own place, so an edit disturbs few.
#[derive(Debug)]
pub struct Causes {
    equations: Equations,
    /// How many neighbours are near.
    near: usize,
    known: FxHashMap<LineId, SmallVec<[Known; 1]>>,
    /// The assignments that `known` was found under.
    assignments: Assignments,
    misfits: Misfits,
}

/// What came of reading the pinned lines and some neighbours.
#[derive(Debug)]
pub struct Known {
    pins: Vec<LineId>,
    footprint: Footprint,
    pub conflict: Option<Arc<Conflict>>,
}

/// Speed only. A sample is explained against each of the few sets of kept lines that blame weighs.
const KNOWN_PER_SAMPLE: usize = 12;

impl Causes {
    pub fn new(one_type: OneType) -> Self {
        let (known, assignments, misfits) = Default::default();
        Self { equations: Equations::explaining(one_type), near: NEAR, known, assignments, misfits }
    }

    pub fn reading(self, near: usize) -> Self {
        Self { near, ..self }
    }

    pub fn one_type(&self) -> OneType {
        self.equations.one_type
    }

    /// Catches up with an edit, and forgets the samples that no longer matter. Says whether the samples that are left
    /// surely have the equations that they had.
    pub fn retain(&mut self, corpus: &Corpus, still_matters: impl Fn(LineId) -> bool) -> bool {
        let Some(reassigned) = self.assignments.catch_up(corpus, self.equations.one_type) else {
            self.known.clear();
            return false;
        };
        self.known.retain(|&id, known| {
            known.retain(|known| !reassigned.iter().any(|&word| known.footprint.rests_on_assignments_of(word)));
            corpus.contains(id) && still_matters(id)
        });
        true
    }

    /// The conflict of a sample with the kept lines, of which there must be one.
    /// `guess` may stand in for [`Misfits::first`], if it never gives a later line than that does.
    pub fn explain(
        &mut self,
        corpus: &Corpus,
        id: LineId,
        is_kept: impl Fn(LineId) -> bool,
        mut guess: impl FnMut(&mut Misfits, &[LineId]) -> Option<Misfit>,
    ) -> Arc<Conflict> {
        let one_type = self.equations.one_type;
        let first = |misfits: &mut Misfits, given: &[LineId]| misfits.first(corpus, one_type, given, &is_kept);
        // Above a guess that is too early there is no conflict to find. So if one is found, the guesses were right.
        self.pinning(corpus, id, &is_kept, |misfits, given| guess(misfits, given).or_else(|| first(misfits, given)))
            .or_else(|| self.pinning(corpus, id, &is_kept, first))
            .expect("a left-out sample has a conflict")
    }

    fn pinning(
        &mut self,
        corpus: &Corpus,
        id: LineId,
        is_kept: impl Fn(LineId) -> bool,
        mut first_misfit: impl FnMut(&mut Misfits, &[LineId]) -> Option<Misfit>,
    ) -> Option<Arc<Conflict>> {
        let mut given = vec![id];
        loop {
            if let Some(conflict) = self.find_near(corpus, &given, &is_kept) {
                return Some(conflict);
            }
            match first_misfit(&mut self.misfits, &given)? {
                Misfit::Sample(pin) if given[1..].iter().all(|&it| corpus.position(pin) < corpus.position(it)) => {
                    given.push(pin)
                }
                Misfit::Sample(_) => return None,
                Misfit::Assignments => {
                    return self.among(corpus, id, &mut given[1..].iter().chain(corpus.assignments()).copied());
                }
            }
        }
    }

    /// The conflict of the first of `given` with the others, which are pinned, and their neighbours.
    pub fn find_near(
        &mut self,
        corpus: &Corpus,
        given: &[LineId],
        is_kept: impl Fn(LineId) -> bool,
    ) -> Option<Arc<Conflict>> {
        let (id, pins) = (given[0], &given[1..]);
        for known in self.known.get_mut(&id).into_iter().flatten().rev() {
            if known.pins == pins && known.footprint.still_holds(corpus, &is_kept) {
                return known.conflict.clone();
            }
        }
        let found = self.read_near(corpus, given, is_kept);
        let (conflict, known) = (found.conflict.clone(), self.known.entry(id).or_default());
        if known.len() == KNOWN_PER_SAMPLE {
            known.remove(0);
        }
        known.push(found);
        conflict
    }

    /// The same, without remembering it.
    pub fn read_near(&mut self, corpus: &Corpus, given: &[LineId], is_kept: impl Fn(LineId) -> bool) -> Known {
        let (id, pins) = (given[0], &given[1..]);
        let words = given.iter().rev().flat_map(|&line| corpus[line].words());
        let sweep = pins.last().map_or(Sweep::Around(id), |&pin| Sweep::Above(pin));
        let mut neighbours = Neighbours::new(corpus, self.equations.one_type, words, &is_kept).sweeping(sweep);
        let most = self.near << pins.len().min(DOUBLINGS);
        let conflict = self.among(corpus, id, &mut pins.iter().copied().chain(neighbours.by_ref().take(most)));
        Known { pins: pins.to_vec(), footprint: neighbours.into_footprint(), conflict }
    }

    /// The conflict of a sample with some of `candidates`, if it has one.
    pub fn among(
        &mut self,
        corpus: &Corpus,
        id: LineId,
        candidates: &mut impl Iterator<Item = LineId>,
    ) -> Option<Arc<Conflict>> {
        let lines = self.witnesses(corpus, id, candidates)?;
        Some(Arc::new(describe(&mut self.equations, corpus, id, lines)))
    }

    /// Some of `candidates` that conflict with the sample, none of them spare.
    pub fn witnesses(
        &mut self,
        corpus: &Corpus,
        id: LineId,
        candidates: &mut impl Iterator<Item = LineId>,
    ) -> Option<Vec<LineId>> {
        let mut read = Vec::new();
        self.equations.attempt(|equations| {
            if !equations.add(corpus, id) {
                return Some(Vec::new());
            }
            for line in candidates.take(DIRECT_TRIES * corpus[id].words().count().min(100)) {
                read.push(line);
                if !equations.attempt(|equations| equations.add(corpus, line)) {
                    return Some(vec![line]);
                }
            }
            let tried = read.clone();
            let culprits = equations.attempt(|equations| {
                tried.into_iter().chain(candidates.inspect(|&line| read.push(line))).find_map(|line| {
                    let failure = equations.add_until_failure(corpus, line).err()?;
                    let mut reasons = equations.unifier.explain_failure(failure.has, failure.needs);
                    reasons.push(Reason::from(line));
                    reasons.sort_unstable();
                    Some(reasons)
                })
            })?;
            let culprits: Vec<LineId> =
                read.iter().copied().filter(|&line| culprits.binary_search(&Reason::from(line)).is_ok()).collect();
            Some(shrink(equations, &culprits, &|equations, line| equations.add(corpus, line), &|_| false))
        })
    }
}
