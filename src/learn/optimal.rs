//! One optimal grammar of OG(D) (Dziemidowicz-Gryz §5): the general form under an optimal unifier.
//!
//! Each use of a word is unified with one of the word's entries so far. It becomes a new entry only if it unifies
//! with none. No later binding can change that, so in the end no two entries of a word unify.

use itertools::Itertools;

use super::general::GeneralForm;
use crate::corpus::Corpus;
use crate::grammar::Grammar;
use crate::unify::{Reason, Term, Unifier};

pub fn optimal(corpus: &Corpus, general: GeneralForm) -> Grammar {
    let GeneralForm { mut equations, mut uses, mut structures } = general;
    let mut entries: Vec<Vec<Term>> = vec![Vec::new(); corpus.vocabulary().len()];
    // Short structures leave the least room for a wrong guess.
    structures.sort_by_key(|structure| structure.len());
    for structure in structures {
        // A word with few entries says the most about its neighbours, and one with none says nothing.
        let uses = &mut uses[structure];
        uses.sort_by_key(|&(word, _)| (entries[word.index()].is_empty(), entries[word.index()].len()));
        for &(word, term) in uses.iter().filter(|&&(word, _)| corpus.assigned(word).is_empty()) {
            if !join_nearest(&mut equations.unifier, term, &entries[word.index()]) {
                entries[word.index()].push(term);
            }
        }
    }
    equations.grammar(corpus, corpus.words_in_order(), |equations, word, terms| {
        terms.extend(equations.known_entry(word).iter().chain(&entries[word.index()]));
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
