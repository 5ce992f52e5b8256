//! Buszkowski's RG (Kanazawa §3.2) and Kanazawa's RG₂ (§3.4): one type a word, by unification.
//!
//! RG(D) is GF(D) with all the types of each word unified. Here a word has one term from the start, and each structure
//! adds its equations in turn. That comes to the same, as RG₂(RG(D₁), D₂) = RG(D₁ ∪ D₂) (Lemma 23).

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::corpus::{Corpus, LineId};
use crate::grammar::{Grammar, Phrase};
use crate::unify::{Equations, OneType, Reason};

/// RG(D), for D the samples of the corpus, if it exists. They must all be definite.
pub fn rg(corpus: &Corpus) -> Option<Grammar> {
    if !corpus.indefinite().is_empty() {
        return None;
    }
    Some(Rigid::of(corpus, OneType::UnlessAssignedSeveral)?.grammar(corpus))
}

/// RG₂(G, D): the most general instance of a rigid grammar that also generates the structures, if there is one.
/// Their words are among the corpus's. G stays as it is.
pub fn rg2(corpus: &Corpus, grammar: &mut Rigid, structures: &[Phrase]) -> Option<Grammar> {
    grammar.equations.attempt(|equations| {
        for structure in structures {
            equations.add_structure(corpus, structure, Reason::GIVEN).ok()?;
        }
        Some(equations.rigid_grammar(corpus, corpus.words_in_order()))
    })
}

/// RG of a corpus's assignments and of some of its definite samples, while its types are still terms.
#[derive(Clone, Debug)]
pub struct Rigid {
    pub(super) equations: Equations,
    /// The samples that changed the grammar, which imply all the others. By the Key Lemma they are few.
    pub(super) basis: IndexMap<LineId, Phrase, FxBuildHasher>,
}

impl Rigid {
    /// The grammar of the assignments alone.
    pub fn new(corpus: &Corpus, one_type: OneType) -> Self {
        let mut equations = Equations::new(one_type);
        equations.add_assignments(corpus);
        Self { equations, basis: IndexMap::default() }
    }

    /// The grammar of all the definite samples, unless they conflict.
    pub fn of(corpus: &Corpus, one_type: OneType) -> Option<Self> {
        let mut rigid = Self::new(corpus, one_type);
        for id in corpus.definite() {
            rigid.add(corpus, id)?;
        }
        Some(rigid)
    }

    /// Makes G into RG₂(G, {T}) for a definite sample T, and says whether that differs. `None` leaves G as it was.
    pub fn add(&mut self, corpus: &Corpus, id: LineId) -> Option<bool> {
        let (is_news, structure) = (self.equations.add_news(corpus, id)?, corpus.sample(id)?);
        // What a sample says of a written variable need not show in any word.
        if is_news || corpus.shares_variables(structure) {
            self.basis.insert(id, structure.clone());
        }
        Some(is_news)
    }

    /// Adds each sample that fits those before it, and gives the others.
    pub fn misfits(&mut self, corpus: &Corpus, samples: impl Iterator<Item = LineId>) -> impl Iterator<Item = LineId> {
        samples.filter(move |&id| self.add(corpus, id).is_none())
    }

    pub fn grammar(&mut self, corpus: &Corpus) -> Grammar {
        self.equations.rigid_grammar(corpus, corpus.words_in_order())
    }
}
