//! Lists that may be exponentially long, and the papers' sets of grammars as one of them.

use std::fmt;

use serde::Serialize;

use super::{Corpus, Monitor, Note};
use crate::budget::{Budget, Exhausted};
use crate::grammar::{Grammar, print};
use crate::learn::GrammarSet;

type Next<'a> = Box<dyn FnMut(&mut Budget) -> Result<Option<String>, Exhausted> + Send + 'a>;

/// Texts that are worked out one at a time, until there are no more or the budget runs out.
pub struct Listing<'a> {
    corpus: &'a Corpus,
    monitor: Monitor,
    budget: Budget,
    next: Next<'a>,
    /// What to say of a whole list of this length.
    remark: Box<dyn Fn(usize) -> Option<Note> + Send + 'a>,
    count: usize,
    ending: Option<Result<(), Exhausted>>,
}

/// The size of a set of grammars.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Count {
    pub count: usize,
    /// If so, there may be more.
    pub is_cut_short: bool,
    pub notes: Vec<Note>,
}

impl<'a> Listing<'a> {
    pub(super) fn new(
        corpus: &'a Corpus,
        monitor: &Monitor,
        next: impl FnMut(&mut Budget) -> Result<Option<String>, Exhausted> + Send + 'a,
        remark: impl Fn(usize) -> Option<Note> + Send + 'a,
    ) -> Self {
        let (budget, monitor) = (corpus.fresh_budget(monitor), monitor.clone());
        Self { corpus, monitor, budget, next: Box::new(next), remark: Box::new(remark), count: 0, ending: None }
    }

    /// Whether the list has ended because the budget ran out or was cancelled.
    pub fn is_cut_short(&self) -> bool {
        self.ending == Some(Err(Exhausted))
    }

    /// What there is to say once the list has ended.
    pub fn notes(&self) -> Vec<Note> {
        match self.ending {
            None => Vec::new(),
            Some(Ok(())) => Vec::from_iter((self.remark)(self.count)),
            Some(Err(Exhausted)) => {
                vec![self.corpus.cut_short(&self.monitor, format_args!("the list is cut short at {}", self.count))]
            }
        }
    }
}

impl Iterator for Listing<'_> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        if self.ending.is_some() {
            return None;
        }
        match (self.next)(&mut self.budget) {
            Ok(Some(text)) => {
                self.count += 1;
                Some(text)
            }
            ending => {
                self.ending = Some(ending.map(drop));
                None
            }
        }
    }
}

impl Corpus {
    /// The class's whole set of grammars as `.abg` texts, each once up to renaming: VG_k, OG or MG for structures,
    /// and amb\[ψ\] for strings.
    pub fn grammars(&self, monitor: &Monitor) -> Listing<'_> {
        self.list_grammars(monitor, |grammar| print::grammar(grammar, self.notation()))
    }

    /// How many [`Corpus::grammars`] there are.
    pub fn count_grammars(&self, monitor: &Monitor) -> Count {
        let mut listing = self.list_grammars(monitor, |_| String::new());
        Count { count: listing.by_ref().count(), is_cut_short: listing.is_cut_short(), notes: listing.notes() }
    }

    fn list_grammars<'a>(&'a self, monitor: &Monitor, write: impl Fn(&Grammar) -> String + Send + 'a) -> Listing<'a> {
        let class = self.class();
        let mut set = GrammarSet::new(self.snapshot().corpus(), class);
        let remark = move |count| {
            (count == 0).then(|| {
                Note::warning(format!(
                    "warning[not-learnable]: no {class} grammar covers every sample; `abgram check` shows the conflicts"
                ))
            })
        };
        Listing::new(self, monitor, move |budget| Ok(set.next(budget)?.as_ref().map(&write)), remark)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", if self.is_cut_short { "at least " } else { "" }, self.count)
    }
}
