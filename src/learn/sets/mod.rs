//! The papers' whole sets of grammars, listed lazily: VG_k, OG, MG and amb\[ψ\].
//!
//! All come of one search, which gives each use of a word one of the word's entries or a new one.
//! The class says when a new one is allowed. To find just one grammar, [`super::learn`] is far quicker.

mod analyses;
mod guess;
mod harmless;
mod space;
mod walk;

use itertools::Itertools;
use rustc_hash::FxHashSet;

pub(super) use analyses::Analyses;
pub(super) use guess::Guess;
pub(super) use space::Space;
use walk::Walk;
pub(super) use walk::covers;

use super::class::Class;
use super::tuning::LISTING_STEPS;
use crate::budget::{Budget, Exhausted};
use crate::corpus::Corpus;
use crate::grammar::{Grammar, Phrase};
use crate::theory::Fingerprint;

/// The grammars of a class for a corpus, each once up to a renaming of variables.
///
/// For full structures that is VG_k for the given or the least k, OG, MG under either order, or GF
/// alone. If any sample leaves structure open it is the members of the class in amb\[ψ\], where a
/// sample changes only the grammars that do not generate it yet. `*` lines play no part.
///
/// ```
/// use abgram::ide::learn_text;
/// use abgram::budget::Budget;
/// use abgram::learn::{Class, GrammarSet};
///
/// let project = learn_text("John walks\nevery man walks\n");
/// let mut set = GrammarSet::new(project.corpus(), Class::RIGID);
/// let mut budget = Budget::new(1_000_000);
/// assert_eq!(std::iter::from_fn(|| set.next(&mut budget).unwrap()).count(), 15);
/// ```
#[derive(Debug)]
pub struct GrammarSet<'a> {
    space: Space<'a>,
    samples: Vec<&'a Phrase>,
    /// `None` until the space has been narrowed to the class.
    walk: Option<Walk>,
    seen: FxHashSet<Fingerprint>,
}

impl<'a> GrammarSet<'a> {
    pub fn new(corpus: &'a Corpus, class: Class) -> Self {
        let samples = || corpus.samples().map(|(_, phrase)| phrase);
        Self::of_samples(Space::new(corpus, class, !samples().all(Phrase::is_full)), samples())
    }

    pub(super) fn of_samples(space: Space<'a>, samples: impl Iterator<Item = &'a Phrase>) -> Self {
        let mut samples = samples.unique().collect_vec();
        if samples.iter().all(|sample| sample.is_full()) && space.class != Class::General {
            // The order makes no difference to the set, and short samples leave the fewest choices.
            samples.sort_by_key(|sample| sample.nodes().len());
        }
        Self { space, samples, walk: None, seen: FxHashSet::default() }
    }

    /// The next grammar, or `None` once all have been given. After an error the set is of no more use.
    pub fn next(&mut self, budget: &mut Budget) -> Result<Option<Grammar>, Exhausted> {
        self.next_within(None, budget)
    }

    /// The next grammar that has no structure which `ceiling` lacks.
    pub(super) fn next_within(
        &mut self,
        ceiling: Option<&Grammar>,
        budget: &mut Budget,
    ) -> Result<Option<Grammar>, Exhausted> {
        let walk = match self.walk.take() {
            Some(walk) => walk,
            None => self.narrow(budget).map(|()| Walk::new(&self.space))?,
        };
        let (space, walk) = (&self.space, self.walk.insert(walk));
        while walk.advance(space, &self.samples, ceiling, budget)? {
            if space.class == Class::Optimal && walk.guess.has_pair(space, Guess::could_merge) {
                continue;
            }
            let grammar = walk.guess.grammar(space, budget)?;
            if self.seen.insert(grammar.fingerprint(budget)?) {
                return budget
                    .spend(LISTING_STEPS + grammar.size().min(100 * grammar.types().len() as u64))
                    .map(|()| Some(grammar));
            }
        }
        Ok(None)
    }

    /// Finds how many entries the class allows, where that depends on the samples.
    fn narrow(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        let space = &mut self.space;
        // Samples that contradict assignments or annotations do so however their words' uses are joined.
        let general = Space::new(space.corpus, Class::General, false);
        if self.samples.iter().all(|sample| sample.is_full()) {
            if !Walk::new(&general).advance(&general, &self.samples, None, budget)? {
                *space = general;
            } else if matches!(space.class, Class::Optimal | Class::Minimal | Class::MinimalLex) {
                space.harmless = harmless::harmless_nodes(space.corpus, &self.samples);
            }
        }
        while matches!(space.class, Class::LeastValued | Class::Minimal | Class::MinimalLex) {
            budget.spend(10 * space.caps.len() as u64)?;
            let mut walk = Walk::new(space);
            if walk.advance(space, &self.samples, None, budget)? {
                if space.class == Class::MinimalLex {
                    space.caps = least_counts(space, &self.samples, walk, budget)?;
                }
                break;
            }
            if !walk.guess.was_refused {
                break;
            }
            space.widen();
        }
        Ok(())
    }
}

/// The entries of each word, by index, in the guess that is least under ≼₁, from the walk's present one on.
fn least_counts(
    space: &Space,
    samples: &[&Phrase],
    mut walk: Walk,
    budget: &mut Budget,
) -> Result<Vec<usize>, Exhausted> {
    let vocabulary = space.corpus.vocabulary();
    let words = vocabulary.ids().sorted_by_key(|&word| vocabulary.spelling(word)).collect_vec();
    let counts = |walk: &Walk| words.iter().map(|&word| walk.guess.entries(word).len()).collect_vec();
    let mut least = counts(&walk);
    while walk.advance(space, samples, None, budget)? {
        budget.spend(words.len() as u64)?;
        least = least.min(counts(&walk));
    }
    Ok(words.iter().zip(least).sorted().map(|(_, count)| count).collect())
}
