//! Learning, and the words of the grammar that comes of it.

use std::fmt;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Corpus, Input, Monitor, Options};
use crate::grammar::{self, normalize, print};
use crate::ide::{self, Snapshot};

/// Learns from `.abg` text. Lines that cannot be read or learned become [diagnostics](Grammar::diagnostics).
///
/// [`Corpus::read`] and [`Corpus::learn`] do the same with options, several texts, and a way to watch and cancel.
pub fn learn(text: &str) -> Grammar {
    let corpus = Corpus::read(&[Input::text("text", text)], Options::default());
    corpus.expect("one text with no options is valid").learn(&Monitor::default())
}

/// Learns from an `.abg` file and all that it uses, or from any file that [`import`](super::import()) reads.
#[cfg(feature = "fs")]
pub fn load(path: impl Into<std::path::PathBuf>) -> Result<Grammar, super::Error> {
    Ok(Corpus::read(&[Input::File(path.into())], Options::default())?.learn(&Monitor::default()))
}

/// What was learned from a [`Corpus`]. It prints as the `.abg` file that `abgram learn` writes.
#[derive(Debug)]
pub struct Grammar {
    pub(super) corpus: Corpus,
    lexicon: OnceLock<Lexicon>,
    /// `None` inside if it is too large.
    pub(super) expansion: OnceLock<Option<grammar::Grammar>>,
}

/// A word with one of its types.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Entry {
    /// With no quotes around it.
    pub word: String,
    /// What follows the `@` of `bank@1`.
    pub sense: Option<String>,
    /// Past 24 atoms its deepest parts are written as `…`. The printed grammar has every type whole.
    #[serde(rename = "type")]
    pub ty: String,
    /// How many of the samples that the grammar covers use it.
    pub count: usize,
}

#[derive(Debug)]
struct Lexicon {
    entries: Vec<Entry>,
    /// Where in `entries` each word is.
    positions: FxHashMap<String, Vec<usize>>,
}

impl Corpus {
    /// Learns a grammar. If a search is cancelled, the result is the best so far, and [says so](Grammar::is_undecided).
    pub fn learn(mut self, monitor: &Monitor) -> Grammar {
        if let Some(search) = self.host.begin_learning() {
            self.host.finish_learning(search.run(monitor));
        }
        Grammar::new(self)
    }
}

impl Grammar {
    fn new(corpus: Corpus) -> Self {
        Self { corpus, lexicon: OnceLock::new(), expansion: OnceLock::new() }
    }

    /// What it was learned from.
    pub fn corpus(&self) -> &Corpus {
        &self.corpus
    }

    /// Such as "rigid, 412 of 415 samples, 88 words, 3 of 4 checks hold".
    pub fn summary(&self) -> String {
        ide::judge_checks(self.snapshot(), &Monitor::default());
        ide::summary(self.snapshot())
    }

    /// Whether no word has a type.
    pub fn is_empty(&self) -> bool {
        self.learned().words().next().is_none()
    }

    /// Whether learning stopped before it had covered or ruled out every sample.
    pub fn is_undecided(&self) -> bool {
        self.snapshot().outcome().is_undecided()
    }

    /// Every entry, the commonest first.
    pub fn entries(&self) -> Vec<Entry> {
        self.lexicon().entries.clone()
    }

    /// The entries of a word in all its senses, the commonest first. An unknown word has none.
    pub fn look_up(&self, word: &str) -> Vec<Entry> {
        let Lexicon { entries, positions } = self.lexicon();
        positions.get(&*normalize(word)).into_iter().flatten().map(|&position| entries[position].clone()).collect()
    }

    pub(super) fn snapshot(&self) -> &Snapshot {
        self.corpus.snapshot()
    }

    pub(super) fn learned(&self) -> &grammar::Grammar {
        self.snapshot().grammar()
    }

    /// Counting takes a pass over the samples, so it is done once, when first needed.
    fn lexicon(&self) -> &Lexicon {
        self.lexicon.get_or_init(|| {
            let vocabulary = self.learned().vocabulary();
            let mut lexicon = Lexicon { entries: Vec::new(), positions: FxHashMap::default() };
            for (word, ty, count) in ide::counted_entries(self.snapshot(), self.snapshot().main_file()) {
                let (word, sense) = vocabulary.spelling(word);
                lexicon.positions.entry(word.into()).or_default().push(lexicon.entries.len());
                lexicon.entries.push(Entry { word: word.into(), sense: sense.map(Into::into), ty, count });
            }
            lexicon
        })
    }
}

/// For a text that goes on being edited.
#[cfg(feature = "playground")]
impl Grammar {
    pub(crate) fn of_host(host: ide::Host) -> Self {
        Self::new(Corpus::of_host(host))
    }

    pub(crate) fn host(&self) -> &ide::Host {
        &self.corpus.host
    }

    pub(crate) fn host_mut(&mut self) -> &mut ide::Host {
        (self.lexicon, self.expansion) = Default::default();
        &mut self.corpus.host
    }
}

impl fmt::Display for Grammar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(least) = ide::describe_least(self.snapshot()) {
            writeln!(f, "# {least}")?;
        }
        f.write_str(&print::grammar(self.learned(), self.corpus.notation()))
    }
}
