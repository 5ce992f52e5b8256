//! Agreement between a learned lexicon and a gold one.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Score;
use crate::grammar::{Grammar, Phrase, Type, TypeId};
use crate::learn::{Corpus, Line, general_form};

/// The types that the annotations of the full structures give their words, if they have any.
pub fn settled_by(phrases: &[&Phrase], corpus: &Corpus) -> Option<Grammar> {
    let is_gold = |phrase: &Phrase| {
        phrase.is_full() && phrase.annotations().next().is_some() && !phrase.writes_variables(corpus.types())
    };
    general_form(
        &corpus.with_lines(phrases.iter().filter(|phrase| is_gold(phrase)).map(|&phrase| Line::Sample(phrase.clone()))),
    )
}

/// Counts the entries of the words that both have. Gold types with variables are no gold.
pub fn compare(learned: &Grammar, gold: &Grammar, score: &mut Score) {
    for word in gold.words() {
        let found = learned.entries_like(gold, word);
        let wanted = gold.entries(word).iter().filter(|&&ty| gold.types().is_ground(ty)).collect_vec();
        if found.is_empty() || wanted.is_empty() {
            continue;
        }
        for &ty in found {
            score.gold_precision.record(wanted.iter().any(|&&other| agrees(learned, ty, gold, other)));
        }
        for &other in wanted {
            score.gold_recall.record(found.iter().any(|&ty| agrees(learned, ty, gold, other)));
        }
    }
}

/// Whether two types take as many arguments, on the same sides, and differ nowhere but in features and in
/// what the learned one leaves as a variable.
fn agrees(learned: &Grammar, ty: TypeId, gold: &Grammar, other: TypeId) -> bool {
    let (ours, theirs) = (learned.types(), gold.types());
    let stem = |name: &'_ str| name.split('[').next().map(str::to_owned);
    let (mut pending, mut seen) = (vec![(ty, other)], FxHashSet::default());
    while let Some((ty, other)) = pending.pop() {
        let fits = match (ours[ty], theirs[other]) {
            (Type::Constant(name), Type::Constant(gold_name)) => {
                stem(ours.name(name)) == stem(theirs.name(gold_name)) || (ty, other) == (learned.goal(), gold.goal())
            }
            (Type::Functor { slash, result, argument }, _) => {
                let parts = theirs.parts(other, slash);
                let pairs = parts.iter().flat_map(|parts| [(result, parts.0), (argument, parts.1)]);
                pending.extend(pairs.filter(|&pair| seen.insert(pair)));
                parts.is_some()
            }
            (found, _) => matches!(found, Type::Variable(_)),
        };
        if !fits {
            return false;
        }
    }
    ours.results(ty).count() == theirs.results(other).count()
}
