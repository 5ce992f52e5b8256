//! The note on a sample that makes two kinds of phrase one.
//!
//! Finding those takes a pass over the whole corpus. A small one gets it at each edit; a large one
//! keeps its last notes until it is reviewed.

use std::cmp::Reverse;

use indexmap::IndexMap;
use itertools::Itertools;

use crate::grammar::{WordId, print};
use crate::ide::diagnostic::{Code, Finding};
use crate::ide::prose::{code, list};
use crate::ide::slow::Slow;
use crate::ide::snapshot::{Derived, Snapshot};
use crate::ide::wording::phrases::describe_role;
use crate::learn;
use crate::learn::{Class, Collapse};

/// The most samples of a corpus that is reviewed at each edit.
const SMALL: usize = 4_000;
/// The most notes. A corpus that has more is far from rigid.
const MOST: usize = 10;
const WORDS_NAMED: usize = 3;

#[derive(Debug, Default)]
pub struct Collapses(Vec<Finding>);

impl Derived for Collapses {
    const OUTLIVES_CHECKS: bool = true;

    fn derive(snapshot: &Snapshot) -> Self {
        if !can_collapse(snapshot) {
            return Self::default();
        }
        let found = learn::collapses(&snapshot.corpus, |id| snapshot.left_out(id).is_none());
        // Samples that join the same kinds do so only together. The last of them gets the note.
        let mut alike: IndexMap<Vec<Option<WordId>>, Vec<&Collapse>> = IndexMap::new();
        for collapse in &found {
            let commonest = [Some(collapse.words[0]), collapse.others.as_ref().map(|others| others[0])];
            alike.entry(commonest.into_iter().sorted().collect()).or_default().push(collapse);
        }
        let gravest = alike.into_values().sorted_by_key(|group| Reverse(group[0].words.len())).take(MOST);
        Self(gravest.filter_map(|group| note_on_collapse(snapshot, &group)).collect())
    }
}

/// Where the learner has choices, it is not one sample that merges two kinds.
fn can_collapse(snapshot: &Snapshot) -> bool {
    snapshot.settings().class == Class::RIGID && snapshot.corpus.indefinite().is_empty()
}

impl Slow for Collapses {
    fn is_slow(snapshot: &Snapshot) -> bool {
        can_collapse(snapshot) && snapshot.corpus.sample_count() > SMALL
    }
}

/// Brings the notes up to date, whatever the size of the corpus.
pub fn find_collapses(snapshot: &Snapshot) {
    if snapshot.is_learned() {
        snapshot.get::<Collapses>();
    }
}

pub fn collapse_notes(snapshot: &Snapshot) -> Vec<Finding> {
    let notes = snapshot.at_hand::<Collapses>().unwrap_or_default();
    notes.0.iter().filter(|note| note.is_in(&snapshot.corpus)).cloned().collect()
}

fn note_on_collapse(snapshot: &Snapshot, group: &[&Collapse]) -> Option<Finding> {
    let (&Collapse { line, words, others }, accomplices) = group.split_last()?;
    let name = |&word: &WordId| code(print::word(snapshot.corpus.vocabulary(), word));
    let named = |words: &[WordId]| list(words.iter().map(name), WORDS_NAMED, "and");
    let effect = match others {
        None => format!("gives the type of a whole sentence to {}", named(words)),
        Some(others) => format!("gives {} the same type as {}", named(words), named(others)),
    };
    let message = format!(
        "two kinds of phrase collapse into one: this sample {effect}, and without it they are apart. \
         If that is not meant, check its marks and brackets, or give one of its words a sense"
    );
    let mut finding = Finding::new(Code::Collapse, snapshot.sound_statement(*line).whole(), message);
    for other in accomplices.iter().take(MOST) {
        finding =
            finding.with_related(snapshot.sound_statement(other.line).whole(), "the collapse needs this sample too");
    }
    for word in std::iter::once(words).chain(others).map(|kind| kind[0]) {
        let Some(witness) = snapshot.kept_uses(word).find(|&id| group.iter().all(|other| other.line != id)) else {
            continue;
        };
        let (statement, phrase) = (snapshot.sound_statement(witness), snapshot.corpus.sample(witness)?);
        let at = phrase.words().position(|other| other == word)?;
        let role = format!("here {} {}", name(&word), describe_role(&snapshot.corpus, phrase, at));
        finding = finding.with_related(statement.spot(statement.words_range(at..at + 1)), role);
    }
    Some(finding)
}
