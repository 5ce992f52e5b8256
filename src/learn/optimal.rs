//! The general form, and one optimal unifier of it.

use itertools::Itertools;

use super::typing::{Tying, Typing};
use super::unifier::{Reason, Shape, Term, Unifier};
use super::{Corpus, LineId};
use crate::grammar::{Grammar, Phrase, WordId};

/// GF(D): each use of a word in a distinct structure gets a type of its own, except that a word
/// with one assigned entry keeps to it. `None` unless the samples are definite and fit their annotations.
pub fn general_form(corpus: &Corpus) -> Option<Grammar> {
    corpus.indefinite().is_empty().then(|| unify_uses(corpus, |_| true, Merging::None))?
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Merging {
    None,
    /// A use joins an entry of its word if it can. It gets a new one only if it unifies with none,
    /// and no later binding changes that, so the result is optimal.
    Greedy,
}

/// The grammar of the kept samples, which must be definite. `None` if they conflict with the
/// assignments or annotations.
pub(super) fn unify_uses(corpus: &Corpus, is_kept: impl Fn(LineId) -> bool, merging: Merging) -> Option<Grammar> {
    let mut typing = Typing::new(Tying::Assigned);
    corpus.assignments().iter().for_each(|&id| _ = typing.teach(corpus, id));
    let mut seen = rustc_hash::FxHashSet::default();
    let mut samples: Vec<&Phrase> =
        corpus.samples().filter(|&(id, phrase)| is_kept(id) && seen.insert(phrase)).map(|(_, phrase)| phrase).collect();
    if merging == Merging::Greedy {
        // Short samples leave the least room for a wrong guess.
        samples.sort_by_cached_key(|phrase| phrase.words().count());
    }
    // What samples say of shared terms is no matter of choice, so it comes before any merging.
    let shares_terms = |phrase: &Phrase| {
        phrase.words().any(|word| Tying::Assigned.ties(corpus, word)) || phrase.writes_variables(corpus.types())
    };
    let leaves_of = |typing: &mut Typing, phrase| {
        typing.teach_phrase(corpus, phrase, Reason::GIVEN).ok().map(|()| typing.leaves.clone())
    };
    let mut early = Vec::new();
    for &phrase in &samples {
        early.push(if shares_terms(phrase) { Some(leaves_of(&mut typing, phrase)?) } else { None });
    }
    let mut entries: Vec<Vec<Term>> = vec![Vec::new(); corpus.vocabulary().len()];
    for (phrase, leaves) in samples.into_iter().zip(early) {
        let leaves = leaves.or_else(|| leaves_of(&mut typing, phrase))?;
        let mut uses: Vec<(WordId, Term)> =
            phrase.words().zip(leaves).filter(|&(word, _)| corpus.assigned(word).is_empty()).collect();
        if merging == Merging::Greedy {
            // A word with few entries says the most about its neighbours.
            uses.sort_by_key(|&(word, _)| entries[word.index()].len().wrapping_sub(1));
        }
        for (word, term) in uses {
            if merging == Merging::None || !join_nearest(&mut typing, term, &entries[word.index()]) {
                entries[word.index()].push(term);
            }
        }
    }
    Some(typing.grammar(corpus, corpus.words_in_order(), |typing, word, terms| {
        terms.extend(typing.known_entry(word).iter().chain(&entries[word.index()]));
    }))
}

/// Unifies a use with the entry that it changes least, if it unifies with any.
fn join_nearest(typing: &mut Typing, term: Term, entries: &[Term]) -> bool {
    let nearest = match entries {
        [only] => Some(*only),
        _ => entries
            .iter()
            .filter_map(|&entry| {
                let may_unify = !differ_near_top(&typing.unifier, term, entry, 4);
                Some((may_unify.then(|| typing.unifier.trial(term, entry))??, entry))
            })
            .take_while_inclusive(|&(bound, _)| bound > 0)
            .min_by_key(|&(bound, _)| bound)
            .map(|(_, entry)| entry),
    };
    nearest.is_some_and(|entry| typing.unifier.unify(term, entry, Reason::GIVEN).is_ok())
}

/// Whether the terms clash within `depth` slashes of their tops, which is quicker to see than by a trial.
fn differ_near_top(unifier: &Unifier, a: Term, b: Term, depth: u32) -> bool {
    match (unifier.shape(a), unifier.shape(b)) {
        (Shape::Variable, _) | (_, Shape::Variable) => false,
        (Shape::Functor { slash, result, argument }, Shape::Functor { slash: s, result: r, argument: x }) => {
            let differ = |a, b| depth > 0 && differ_near_top(unifier, a, b, depth - 1);
            slash != s || differ(argument, x) || differ(result, r)
        }
        (first, second) => first != second,
    }
}
