//! The note on a sample that makes two kinds of phrase one.
//!
//! Finding those takes a pass over the whole corpus. A small one gets it at each edit; a large one
//! keeps its last notes until it is reviewed.

use std::cmp::Reverse;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::diagnostic::Finding;
use super::prose::{code, list};
use super::{Code, Project};
use crate::grammar::{WordId, print};
use crate::learn::{self, Class, Collapse, Corpus, LineId};

/// The most samples of a corpus that is reviewed at each edit.
const SMALL: usize = 4_000;
/// The most notes. A corpus that has more is far from rigid.
const MOST: usize = 10;
const WORDS_NAMED: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Collapses {
    findings: Vec<Finding>,
    is_stale: bool,
}

impl Collapses {
    pub fn findings<'a>(&'a self, corpus: &'a Corpus) -> impl Iterator<Item = &'a Finding> {
        let is_current = |finding: &&Finding| {
            corpus.contains(finding.place.line) && finding.related.iter().all(|other| corpus.contains(other.place.line))
        };
        self.findings.iter().filter(is_current)
    }
}

/// The pass over a large corpus. It owns all that it needs, so it can run on another thread.
#[derive(Debug)]
pub struct Review {
    corpus: Corpus,
    left_out: FxHashSet<LineId>,
}

impl Review {
    pub fn run(self) -> Vec<Collapse> {
        learn::collapses(&self.corpus, |id| !self.left_out.contains(&id))
    }
}

impl Project {
    pub(super) fn update_collapses(&mut self) {
        // Where the learner has choices, it is not one sample that merges two kinds.
        self.collapses.is_stale = self.settings().class == Class::RIGID && self.corpus.indefinite().is_empty();
        if !self.collapses.is_stale {
            self.collapses.findings.clear();
        } else if self.corpus.sample_count() <= SMALL {
            self.review();
        }
    }

    pub fn needs_review(&self) -> bool {
        self.collapses.is_stale && !self.is_searching()
    }

    /// Brings the notes on collapses up to date, whatever the size of the corpus.
    pub fn review(&mut self) {
        if self.needs_review() {
            self.finish_review(&learn::collapses(&self.corpus, |id| self.left_out(id).is_none()));
        }
    }

    /// The same, except that the work is handed back to be run. An edit makes it void.
    pub fn begin_review(&mut self) -> Option<Review> {
        self.needs_review().then(|| {
            self.collapses.is_stale = false;
            let left_out = self.outcome.left_out.iter().map(|left_out| left_out.line).collect();
            Review { corpus: self.corpus.clone(), left_out }
        })
    }

    /// Says whether the diagnostics have changed.
    pub fn finish_review(&mut self, found: &[Collapse]) -> bool {
        // Samples that join the same kinds do so only together. The last of them gets the note.
        let mut alike: IndexMap<Vec<Option<WordId>>, Vec<&Collapse>> = IndexMap::new();
        for collapse in found {
            let commonest = [Some(collapse.words[0]), collapse.others.as_ref().map(|others| others[0])];
            alike.entry(commonest.into_iter().sorted().collect()).or_default().push(collapse);
        }
        let gravest = alike.into_values().sorted_by_key(|group| Reverse(group[0].words.len())).take(MOST);
        let findings: Vec<Finding> = gravest.filter_map(|group| self.word_collapse(&group)).collect();
        let has_changed = !self.collapses.findings(&self.corpus).eq(&findings);
        self.collapses = Collapses { findings, is_stale: false };
        has_changed
    }

    fn word_collapse(&self, group: &[&Collapse]) -> Option<Finding> {
        let (&Collapse { line, words, others }, accomplices) = group.split_last()?;
        let name = |&word: &WordId| code(print::word(self.corpus.vocabulary(), word));
        let named = |words: &[WordId]| list(words.iter().map(name), WORDS_NAMED, "and");
        let effect = match others {
            None => format!("gives the type of a whole sentence to {}", named(words)),
            Some(others) => format!("gives {} the same type as {}", named(words), named(others)),
        };
        let message = format!(
            "two kinds of phrase collapse into one: this sample {effect}, and without it they are apart. \
             If that is not meant, check its marks and brackets, or give one of its words a sense"
        );
        let mut finding = Finding::new(Code::Collapse, self.sound_statement(*line).whole(), message);
        for other in accomplices.iter().take(MOST) {
            finding =
                finding.with_related(self.sound_statement(other.line).whole(), "the collapse needs this sample too");
        }
        for word in std::iter::once(words).chain(others).map(|kind| kind[0]) {
            let Some(witness) = self.kept_uses(word).find(|&id| group.iter().all(|other| other.line != id)) else {
                continue;
            };
            let (statement, phrase) = (self.sound_statement(witness), self.corpus.sample(witness)?);
            let at = phrase.words().position(|other| other == word)?;
            let role = format!("here {} {}", name(&word), self.word_role(phrase, at));
            finding = finding.with_related(statement.spot(statement.words_range(at..at + 1)), role);
        }
        Some(finding)
    }
}
