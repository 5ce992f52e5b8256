//! Taking samples back by reading only their neighbours.
//!
//! Most of what a sample says, other samples nearby say too. Call a word *rare* once all of its kept
//! uses have been read. If the lines read already imply all that the sample says of the other words,
//! then only the rare words can loosen without it, and those lines alone decide how.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::corpus::{Corpus, LineId};
use crate::grammar::{Phrase, WordId};
use crate::learn::neighbours::Neighbours;
use crate::unify::{Equations, Reason, Shape, Term};

/// Speed only. How many more neighbours are read before each try.
const READS: [usize; 6] = [64, 64, 128, 256, 512, 1_024];

#[derive(Debug)]
pub struct Patch {
    /// The words whose types may loosen. All other types stay.
    pub loosened: Vec<WordId>,
    /// Lines that stand in for the samples, and that give the loosened words their types.
    pub lines: Vec<LineId>,
}

impl Patch {
    /// The patch for samples that are no longer kept, if their neighbours make one. `equations` is left as it was.
    pub fn find(
        equations: &mut Equations,
        corpus: &Corpus,
        gone: &[Phrase],
        is_kept: impl Fn(LineId) -> bool,
    ) -> Option<Self> {
        let mut met: IndexSet<WordId, FxBuildHasher> = gone.iter().flat_map(Phrase::words).collect();
        let mut neighbours = Neighbours::new(corpus, equations.one_type, met.iter().copied(), &is_kept);
        let (mut read, mut lines) = (FxHashSet::default(), Vec::new());
        let loosened = equations.attempt(|equations| {
            READS.into_iter().find_map(|count| {
                for id in neighbours.by_ref().take(count) {
                    if equations.add_news(corpus, id) == Some(true) {
                        lines.push(id);
                    }
                    met.extend(corpus[id].words());
                    read.insert(id);
                }
                let (rare, common): (Vec<WordId>, Vec<WordId>) = met.iter().partition(|&&word| {
                    corpus.assigned(word).is_empty()
                        && corpus.uses(word).iter().all(|&id| read.contains(&id) || !is_kept(id))
                });
                let is_news = equations.attempt(|equations| news_apart_from(equations, corpus, gone, &common))?;
                Some(if is_news { rare } else { Vec::new() })
            })
        })?;
        Some(Self { loosened, lines })
    }
}

/// Whether the samples say anything new, or `None` if they do so of these words or of a written variable.
fn news_apart_from(equations: &mut Equations, corpus: &Corpus, samples: &[Phrase], words: &[WordId]) -> Option<bool> {
    let mut pending: Vec<Term> = words.iter().map(|&word| equations.entry(word)).collect();
    pending.extend(equations.written_variables(corpus).into_iter().map(|(_, term)| term));
    let (mut seen, mut variables) = (FxHashSet::default(), Vec::new());
    while let Some(class) = pending.pop().map(|term| equations.unifier.find(term)) {
        match seen.insert(class).then(|| equations.unifier.shape(class)) {
            Some(Shape::Variable) => variables.push(class),
            Some(Shape::Functor { result, argument, .. }) => pending.extend([result, argument]),
            Some(Shape::Atom { first, count, .. }) => pending.extend(first.slots(count)),
            _ => {}
        }
    }
    let before = equations.mark();
    samples.iter().try_for_each(|sample| equations.add_structure(corpus, sample, Reason::GIVEN)).ok()?;
    seen.clear();
    let is_free =
        |&term: &Term| equations.unifier.shape(term) == Shape::Variable && seen.insert(equations.unifier.find(term));
    variables.iter().all(is_free).then(|| equations.has_news_since(before))
}
