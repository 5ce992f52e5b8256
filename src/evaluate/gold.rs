//! Agreement between a learned lexicon and a gold one.

use itertools::Itertools;

use super::Score;
use crate::corpus::{Corpus, Line};
use crate::grammar::{Grammar, Match, Phrase, Type, TypeId, matches};
use crate::learn::general_form;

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
    let judge = |ty, other| match (ours[ty], theirs[other]) {
        (Type::Constant(name), Type::Constant(gold_name)) => Match::from(
            stem(ours.name(name)) == stem(theirs.name(gold_name)) || (ty, other) == (learned.goal(), gold.goal()),
        ),
        (Type::Variable(_), _) => Match::Yes,
        _ => Match::ByParts,
    };
    matches((ours, ty), (theirs, other), judge) && ours.results(ty).count() == theirs.results(other).count()
}
