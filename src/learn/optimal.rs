//! One optimal grammar of OG(D) (Dziemidowicz-Gryz §5): the general form under an optimal unifier.
//!
//! Each use of a word is unified with one of the word's entries so far. It becomes a new entry only if it unifies
//! with none. No later binding can change that, so in the end no two entries of a word unify.

use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::general::GeneralForm;
use crate::corpus::Corpus;
use crate::grammar::{Grammar, WordId};
use crate::unify::{Reason, Term, Unifier};

/// `given` adds the entries that a word has from the start, of which no two unify.
pub fn optimal(corpus: &Corpus, general: GeneralForm, given: impl Fn(WordId, &mut Vec<Term>)) -> Grammar {
    let GeneralForm { mut equations, mut uses, mut structures } = general;
    let mut entries: FxHashMap<WordId, Vec<Term>> = FxHashMap::default();
    for &(word, _) in &uses {
        if let Entry::Vacant(place) = entries.entry(word) {
            given(word, place.insert(Vec::new()));
        }
    }
    // Short structures leave the least room for a wrong guess.
    structures.sort_by_key(|structure| structure.len());
    for structure in structures {
        // A word with few entries says the most about its neighbours, and one with none says nothing.
        let uses = &mut uses[structure];
        uses.sort_by_key(|&(word, _)| (entries[&word].is_empty(), entries[&word].len()));
        for &(word, term) in uses.iter().filter(|&&(word, _)| corpus.assigned(word).is_empty()) {
            if !join_nearest(&mut equations.unifier, term, &entries[&word]) {
                entries.entry(word).or_default().push(term);
            }
        }
    }
    equations.grammar(corpus, corpus.words_in_order(), |equations, word, terms| {
        terms.extend(equations.known_entry(word));
        match entries.get(&word) {
            Some(entries) => terms.extend(entries),
            None => given(word, terms),
        }
    })
}

/// Unifies a use with the entry that it changes least, if it unifies with any.
fn join_nearest(unifier: &mut Unifier, term: Term, entries: &[Term]) -> bool {
    if let [only] = *entries {
        return unifier.unify(term, only, Reason::GIVEN).is_ok();
    }
    let fitting = entries.iter().filter_map(|&entry| Some((unifier.trial(term, entry)?, entry)));
    let nearest = fitting.take_while_inclusive(|&(bindings, _)| bindings > 0).min_by_key(|&(bindings, _)| bindings);
    nearest.is_some_and(|(_, entry)| unifier.unify(term, entry, Reason::GIVEN).is_ok())
}
