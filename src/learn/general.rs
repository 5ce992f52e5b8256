//! The general form GF(D) of a set of structures (Kanazawa §3.2, steps 1 and 2).
//!
//! A sentence gets the goal, each argument a new variable, and each functor the type that then follows. A word has
//! the type of each of its uses. Every grammar that generates D holds an instance of GF(D).

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::corpus::Corpus;
use crate::grammar::{Grammar, Phrase, WordId};
use crate::unify::{Equations, OneType, Reason, Term};

/// GF(D), for D the samples of the corpus. A word with one assigned entry keeps to it.
/// `None` unless the samples are definite and fit their annotations.
pub fn general_form(corpus: &Corpus) -> Option<Grammar> {
    if !corpus.indefinite().is_empty() {
        return None;
    }
    Some(GeneralForm::new(corpus, corpus.samples().map(|(_, structure)| structure))?.grammar(corpus, |_, _| {}))
}

/// GF(D) while its types are still terms, which can be unified.
pub struct GeneralForm {
    pub equations: Equations,
    /// Each use of a word, with its type.
    pub uses: Vec<(WordId, Term)>,
    /// Where the uses of each structure are.
    pub structures: Vec<Range<usize>>,
}

impl GeneralForm {
    /// `None` if the structures conflict with assignments or annotations.
    pub fn new<'a>(corpus: &Corpus, structures: impl Iterator<Item = &'a Phrase>) -> Option<Self> {
        let mut form =
            Self { equations: Equations::new(OneType::IfAssigned), uses: Vec::new(), structures: Vec::new() };
        form.equations.add_assignments(corpus);
        for structure in structures.unique_with_hasher(FxBuildHasher) {
            form.equations.add_structure(corpus, structure, Reason::GIVEN).ok()?;
            let start = form.uses.len();
            form.uses.extend(structure.words().zip(form.equations.leaves.iter().copied()));
            form.structures.push(start..form.uses.len());
        }
        Some(form)
    }

    /// `given` adds the entries that a word has besides.
    pub fn grammar(mut self, corpus: &Corpus, given: impl Fn(WordId, &mut Vec<Term>)) -> Grammar {
        let mut entries = vec![Vec::new(); corpus.vocabulary().len()];
        for &(word, term) in &self.uses {
            if corpus.assigned(word).is_empty() || OneType::IfAssigned.holds_for(corpus, word) {
                entries[word.index()].push(term);
            }
        }
        self.equations.grammar(corpus, corpus.words_in_order(), |_, word, terms| {
            given(word, terms);
            terms.extend(&entries[word.index()]);
        })
    }
}
