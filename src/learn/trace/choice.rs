//! Kanazawa's χ: the first grammar whose strings of up to n words all the others have too.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Exhausted};
use crate::grammar::Grammar;
use crate::learn::tuning::{COMPARISON_STEPS, LANGUAGE_STEPS};
use crate::theory::{Fingerprint, StringLanguage, StringSets};

pub(super) type Candidate<'a> = (Fingerprint, &'a Grammar);

/// What is known of whether one grammar's strings are among another's.
#[derive(Clone, Copy, Debug)]
enum Inclusion {
    Always,
    UpTo(usize),
    Fails,
}

/// Remembers its comparisons from one n to the next, which must not be smaller.
pub(super) struct Chooser {
    sets: StringSets,
    languages: FxHashMap<Fingerprint, StringLanguage>,
    known: FxHashMap<[Fingerprint; 2], Inclusion>,
}

impl Chooser {
    /// For grammars over the vocabulary of this one.
    pub fn new(grammar: &Grammar) -> Self {
        Self { sets: StringSets::new(&[grammar]), languages: FxHashMap::default(), known: FxHashMap::default() }
    }

    /// The index of χ(candidates, n), unless that is undefined. The candidates are distinct, and one or more.
    pub fn choose(
        &mut self,
        candidates: &[Candidate],
        n: usize,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Exhausted> {
        // Only a least one can hold off all that follow, and none before it can hold it off.
        let mut least = 0;
        for next in 1..candidates.len() {
            if !self.is_within([candidates[least], candidates[next]], n, budget)? {
                least = next;
            }
        }
        for &earlier in &candidates[..least] {
            if !self.is_within([candidates[least], earlier], n, budget)? {
                return Ok(None);
            }
        }
        Ok(Some(least))
    }

    fn is_within(&mut self, pair: [Candidate; 2], n: usize, budget: &mut Budget) -> Result<bool, Exhausted> {
        budget.spend(2)?;
        let key = pair.map(|(key, _)| key);
        let known = match self.known.get(&key) {
            Some(&known) => known,
            None => {
                budget.spend(COMPARISON_STEPS)?;
                let has_structures = budget.within(budget.left() / 4, |budget| pair[0].1.is_within(pair[1].1, budget));
                if has_structures == Ok(true) { Inclusion::Always } else { Inclusion::UpTo(0) }
            }
        };
        let known = match known {
            Inclusion::UpTo(done) => self.compare_strings(pair, done + 1..=n, budget)?,
            settled => settled,
        };
        self.known.insert(key, known);
        Ok(!matches!(known, Inclusion::Fails))
    }

    fn compare_strings(
        &mut self,
        pair: [Candidate; 2],
        lengths: std::ops::RangeInclusive<usize>,
        budget: &mut Budget,
    ) -> Result<Inclusion, Exhausted> {
        for (key, grammar) in pair {
            if !self.languages.contains_key(&key) {
                budget.spend(LANGUAGE_STEPS * (grammar.types().len() + grammar.vocabulary().len()) as u64)?;
                self.languages.insert(key, self.sets.language(grammar));
            }
        }
        let [Some(own), Some(other)] = self.languages.get_disjoint_mut([&pair[0].0, &pair[1].0]) else {
            unreachable!("both languages were just made");
        };
        for length in lengths.clone() {
            if length > own.longest() {
                return Ok(Inclusion::Always);
            }
            if !self.sets.is_within_at([own, other], length, budget)? {
                return Ok(Inclusion::Fails);
            }
        }
        Ok(Inclusion::UpTo(*lengths.end()))
    }
}
