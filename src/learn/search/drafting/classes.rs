//! Classes of words that fill the same places: the exchange algorithm, for words that may be in several.

use std::cmp::Reverse;

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::trigrams::{Class, Trigrams, UNPLACED};
use crate::budget::{Budget, Exhausted};
use crate::grammar::{Phrase, WordId};
use crate::learn::search::bisect::{Bisector, Bundle};
use crate::learn::tuning::{AMPLE, BONUSES, LASTING_BONUSES, MIXTURE_PASSES, MIXTURE_USES, PLAIN_SWEEPS, STAYING};
use crate::random::Random;

/// A class for each use of a word, in order. A word is in about `senses` classes at most.
pub fn classify<'a>(
    phrases: impl Iterator<Item = &'a Phrase>,
    senses: usize,
    round: usize,
    budget: &mut Budget,
) -> Result<Vec<Class>, Exhausted> {
    let mut numbers: IndexSet<WordId, FxBuildHasher> = IndexSet::default();
    let samples = phrases.map(|phrase| phrase.words().map(|word| numbers.insert_full(word).0 as u32).collect());
    let (samples, words) = (samples.collect_vec(), numbers.len());
    budget.spend(Trigrams::cost_of_starting(&samples))?;
    let mut text = Trigrams::new(&samples, words);
    let commonest_first = (0..words).sorted_by_key(|&word| Reverse(text.positions[word].len())).collect_vec();
    for (&word, class) in commonest_first.iter().zip(1..UNPLACED) {
        text.relocate(&[word], UNPLACED, &[class], 0.0);
    }
    let size = samples.len() as f64 / AMPLE;
    for (sweep, bonus) in BONUSES.into_iter().enumerate() {
        let bonus = bonus + LASTING_BONUSES[round % LASTING_BONUSES.len()] * size.min(1.0);
        for &word in &commonest_first {
            for (class, _) in text.senses[word].clone() {
                if sweep > 0 || class == UNPLACED {
                    relocate(&mut text, &[word], class, bonus, budget)?;
                }
            }
        }
        if sweep < PLAIN_SWEEPS {
            continue;
        }
        for &word in &commonest_first {
            divide(&mut text, &[word], senses, budget)?;
        }
        for class in 1..UNPLACED {
            let (mut members, bonus) = (text.members(class), bonus + STAYING * (2.0 * size).min(1.0));
            members.sort_by_key(|&word| Reverse(text.positions[word].len()));
            if members.len() > 1 && relocate(&mut text, &members, class, bonus, budget)? == class {
                divide(&mut text, &members, senses, budget)?;
            }
        }
    }
    let (mut pending, rng) = (text.classes().collect_vec(), &mut Random::with_seed(round as u64));
    while let Some(class) = pending.pop() {
        if let Some(new) = bisect(&mut text, class, rng, budget)? {
            pending.extend([class, new]);
        }
    }
    Ok(text.into_tags())
}

fn relocate(
    text: &mut Trigrams,
    words: &[usize],
    old: Class,
    bonus: f64,
    budget: &mut Budget,
) -> Result<Class, Exhausted> {
    let candidates = text.classes().chain(text.empty_class()).collect_vec();
    let (new, work) = text.relocate(words, old, &candidates, bonus);
    budget.spend(work as u64)?;
    Ok(new)
}

/// Shares out the uses of these words among the classes of the others, if that scores better.
fn divide(text: &mut Trigrams, words: &[usize], senses: usize, budget: &mut Budget) -> Result<(), Exhausted> {
    if senses == 1 {
        return Ok(());
    }
    let before = text.score;
    let old = words.iter().flat_map(|&word| &text.positions[word]).map(|&at| (at, text.tag(at))).collect_vec();
    for &(at, _) in &old {
        text.retag(at, UNPLACED);
    }
    let classes = text.classes().collect_vec();
    for &word in words.iter().filter(|_| !classes.is_empty()) {
        let positions = text.positions[word].clone();
        let shares = mixture(text, &positions, &classes, senses);
        for at in positions {
            let weights = shares.iter().map(|&(class, share)| (class, share * text.fit(at, class)));
            let (class, _) = weights.max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are classes");
            text.retag(at, class);
        }
    }
    if classes.is_empty() || text.score < before {
        for &(at, class) in &old {
            text.retag(at, class);
        }
    }
    budget.spend((old.len() * (10 + classes.len() / 2)) as u64)
}

/// The few classes that together fit these positions best, each with its share, by expectation maximisation.
fn mixture(text: &Trigrams, positions: &[u32], classes: &[Class], most: usize) -> Vec<(Class, f64)> {
    let some = positions.iter().step_by(positions.len().div_ceil(MIXTURE_USES));
    let fits = some.flat_map(|&at| classes.iter().map(move |&class| text.fit(at, class))).collect_vec();
    let mut shares = vec![1.0; classes.len()];
    for _ in 0..MIXTURE_PASSES {
        let mut next = vec![0.0; classes.len()];
        for row in fits.chunks(classes.len()) {
            let total: f64 = row.iter().zip(&shares).map(|(fit, share)| fit * share).sum();
            for ((next, fit), share) in next.iter_mut().zip(row).zip(&shares) {
                *next += fit * share / total;
            }
        }
        shares = next;
    }
    classes.iter().copied().zip(shares).sorted_by(|a, b| b.1.total_cmp(&a.1)).take(most).collect()
}

/// Splits a class whose words differ in a way that trigrams do not show. Gives the new class.
fn bisect(
    text: &mut Trigrams,
    class: Class,
    rng: &mut Random,
    budget: &mut Budget,
) -> Result<Option<Class>, Exhausted> {
    let Some(new) = text.empty_class() else { return Ok(None) };
    let words = text.members(class);
    let mut contexts: IndexSet<_, FxBuildHasher> = IndexSet::default();
    let mut links: IndexMap<[u32; 2], u32, FxBuildHasher> = IndexMap::default();
    for (port, &word) in (0..).zip(&words) {
        for &at in text.positions[word].iter().filter(|&&at| text.tag(at) == class) {
            let context = words.len() + contexts.insert_full(text.surroundings(at)).0;
            *links.entry([port, context as u32]).or_default() += 1;
        }
    }
    let bundles = links.into_iter().map(|(ports, count)| Bundle { ports, count, is_pinned: false }).collect_vec();
    let mut bisector = Bisector::new(words.len() + contexts.len());
    let mut leaves = bisector.bisect(&bundles, rng, budget)?;
    if leaves.is_none() {
        leaves = bisector.bisect(&bundles, rng, budget)?;
    }
    budget.spend(0)?;
    let mut votes = vec![0; words.len()];
    for (bundle, leaves) in bundles.iter().zip(leaves.unwrap_or_default()) {
        votes[bundle.ports[0] as usize] += if leaves { 1 } else { -1 } * i64::from(bundle.count);
    }
    let leaving = words.iter().zip(votes).filter(|&(_, votes)| votes > 0).map(|(&word, _)| word).collect_vec();
    if leaving.is_empty() || leaving.len() == words.len() {
        return Ok(None);
    }
    text.relocate(&leaving, class, &[new], 0.0);
    Ok(Some(new))
}
