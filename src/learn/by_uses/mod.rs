//! The classes in which a word may have any number of types: `optimal` and `general`.
//!
//! The entries of the [typed](typed) samples are counted as the text is edited. The other samples, of which a treebank
//! has few, are learned afresh beside those entries.

mod reading;
mod typed;

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::reading::Reader;
pub use self::typed::Typed;
use self::typed::is_entangled;
use super::blame::Causes;
use super::class::Class;
use super::general::GeneralForm;
use super::incremental::Selection;
use super::optimal::optimal;
use super::outcome::{LeftOut, Outcome, Why};
use super::tuning::SMALL;
use crate::corpus::{Corpus, LineId};
use crate::grammar::{Entry, Grammar, Phrase, TypeId, WordId};
use crate::unify::{Equations, OneType, Term};

/// What a search makes of one sample, with the assignments as its only company.
pub enum Alone {
    /// A full structure, which annotates each word that has a choice of assigned types.
    Fits(Phrase),
    Fails(Why),
}

/// Whether the samples that leave a choice are few beside a treebank, and so can be read one at a time.
pub fn can_read_singly(corpus: &Corpus, typed: &Typed) -> bool {
    let indefinite = corpus.indefinite();
    indefinite.is_empty()
        || (typed.class == Class::Optimal
            && typed.annotated_count() > SMALL.max(indefinite.len())
            && !indefinite.iter().filter_map(|&id| corpus.sample(id)).any(|phrase| is_entangled(corpus, phrase)))
}

/// The general form or an optimal grammar, if [`can_read_singly`]. Only assignments and annotations can make samples
/// conflict. `None` if `search` gives no answer for a sample that the treebank's types cannot read.
pub fn by_uses(corpus: &Corpus, typed: &Typed, mut search: impl FnMut(LineId) -> Option<Alone>) -> Option<Outcome> {
    let sample = |id: LineId| corpus.sample(id).expect("the line is a sample");
    let others = typed.others(corpus);
    let (mut structures, mut left_out, mut read) = (Vec::new(), Vec::new(), Vec::new());
    if !corpus.indefinite().is_empty() {
        let phrases = corpus.indefinite().iter().map(|&id| sample(id)).collect_vec();
        let reader = Reader::new(corpus, typed, &phrases);
        let readings = crate::parallel::map(&phrases, |phrase| reader.read(corpus, phrase));
        for (&line, reading) in corpus.indefinite().iter().zip(readings) {
            match reading {
                Some(entries) => read.extend(entries),
                None => match search(line)? {
                    Alone::Fits(structure) => structures.push(structure),
                    Alone::Fails(why) => left_out.push(LeftOut { line, why }),
                },
            }
        }
    }
    let form_of = |lines: &[LineId]| GeneralForm::new(corpus, lines.iter().map(|&id| sample(id)).chain(&structures));
    let general = form_of(&others).unwrap_or_else(|| {
        left_out.extend(conflicts(corpus, &others));
        left_out.sort_by_key(|it| corpus.position(it.line));
        let is_kept =
            |&id: &LineId| left_out.binary_search_by_key(&corpus.position(id), |it| corpus.position(it.line)).is_err();
        form_of(&others.iter().copied().filter(is_kept).collect_vec()).expect("the kept samples are consistent")
    });
    Some(Outcome::new(grammar(corpus, typed, read, general), left_out))
}

/// The grammar of the typed samples and the assignments alone. Every grammar for the corpus generates what it does.
pub fn least_grammar(corpus: &Corpus, typed: &Typed) -> Arc<Grammar> {
    grammar(corpus, typed, Vec::new(), GeneralForm::new(corpus, [].into_iter()).expect("nothing can conflict"))
}

/// `read` are further entries, of the table of `typed`.
fn grammar(corpus: &Corpus, typed: &Typed, read: Vec<Entry>, mut general: GeneralForm) -> Arc<Grammar> {
    let terms = typed.terms(corpus, &mut general.equations.unifier);
    let mut further: FxHashMap<WordId, Vec<TypeId>> = FxHashMap::default();
    for entry in read.into_iter().unique().filter(|&entry| typed.uses(entry) == 0) {
        further.entry(entry.word).or_default().push(entry.ty);
    }
    let given = |word: WordId, entries: &mut Vec<Term>| {
        let types = typed.types_of(word).iter().chain(further.get(&word).into_iter().flatten());
        entries.extend(types.map(|ty| terms[ty.index()]));
    };
    Arc::new(match typed.class {
        Class::General => general.grammar(corpus, given),
        _ => optimal(corpus, general, given),
    })
}

/// Those of these definite samples that are left out.
fn conflicts(corpus: &Corpus, samples: &[LineId]) -> Vec<LeftOut> {
    let mut equations = Equations::new(OneType::IfAssigned);
    equations.add_assignments(corpus);
    let (sound, unsound): (Vec<LineId>, Vec<LineId>) =
        samples.iter().partition(|&&id| equations.attempt(|equations| equations.add(corpus, id)));
    // Only where samples conflict with each other is there any blame to share out.
    if !sound.iter().all(|&id| equations.add(corpus, id)) {
        return Selection::new(corpus, OneType::IfAssigned).left_out(corpus);
    }
    let explain = |causes: &mut Causes, &line: &LineId| {
        let mut assignments = corpus[line].words().flat_map(|word| corpus.assigned(word)).map(|&(_, id)| id).unique();
        let conflict = causes.among(corpus, line, &mut assignments).expect("it fails by the assignments of its words");
        LeftOut { line, why: Why::Conflict(conflict) }
    };
    crate::parallel::map_with(&unsound, || Causes::new(OneType::IfAssigned), explain)
}
