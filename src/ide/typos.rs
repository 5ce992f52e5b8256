//! Words that are probably misspelt: unknown ones in a check, and rare ones in a sample.

use std::cmp::Reverse;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use itertools::Itertools;

use super::diagnostic::Finding;
use super::prose::{code, count};
use super::spelling::{Slip, Spellings};
use super::{Code, Project};
use crate::grammar::{Node, Phrase, WordId, print};
use crate::learn::LineId;

/// A word in more samples than this is no typo.
const RARE: usize = 2;
/// A word must be in this many samples for each that holds its misspelling.
const TIMES_AS_COMMON: usize = 3;
/// How many spellings of an unknown word are tried, and in a phrase of how many words at most.
const TRIED: usize = 8;
const LONGEST_TRIED: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Correction {
    pub written: WordId,
    pub meant: WordId,
}

#[derive(Debug)]
pub(super) struct Typo {
    pub correction: Correction,
    pub finding: Finding,
}

/// Nothing here is worked out until it is asked for.
#[derive(Debug, Default)]
pub(super) struct Typos {
    spellings: Mutex<Spellings>,
    found: OnceLock<Vec<Typo>>,
}

impl Typos {
    /// Call this when the text or the grammar changes.
    pub fn forget(&mut self) {
        self.found.take();
    }

    fn spellings(&self) -> MutexGuard<'_, Spellings> {
        self.spellings.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// How much likelier this slip is, in one use of a word of this length, than a given new word happening to be
/// spelt so. Short words lie close together, and real words differ at their ends.
fn odds(slip: Slip, length: usize) -> f64 {
    let from_three_letters = match slip {
        Slip::Swap => [2.0, 8.0, 32.0, 64.0, 256.0],
        Slip::Accent | Slip::Doubling => [1.0, 2.0, 8.0, 16.0, 128.0],
        Slip::Case | Slip::Punctuation | Slip::Inside => [0.25, 0.5, 1.0, 2.0, 4.0],
        Slip::Edge => [0.25, 0.25, 0.25, 0.5, 0.5],
    };
    from_three_letters[length.clamp(3, 7) - 3]
}

impl Project {
    /// The notes on samples and `*` lines. A `?` line has its correction in its warning.
    pub(super) fn typos(&self) -> &[Typo] {
        self.typos.found.get_or_init(|| {
            let mut typos = self.typos_in_samples();
            if self.is_learned() {
                typos.extend(self.typos_in_stars());
            }
            typos.retain(|typo| !self.lookalikes.contains_key(&typo.finding.place.line));
            typos
        })
    }

    /// A rare word beside a common one. The more rare words a corpus has, the less another is a surprise,
    /// so running text needs far stronger evidence than a fragment with a closed vocabulary.
    fn typos_in_samples(&self) -> Vec<Typo> {
        let (corpus, vocabulary) = (&self.corpus, self.corpus.vocabulary());
        if corpus.sample_count() <= TIMES_AS_COMMON {
            return Vec::new();
        }
        let uses = |word: WordId| corpus.uses(word).len();
        let is_rare = |word: WordId| {
            (1..=RARE).contains(&uses(word)) && corpus.assigned(word).is_empty() && vocabulary.senses(word).is_empty()
        };
        let rare = vocabulary.ids().filter(|&word| uses(word) == 1 && corpus.assigned(word).is_empty()).count();
        let is_likely = |meant: WordId, slip: Slip, times: usize| {
            let length = || vocabulary.spelling(meant).0.chars().count();
            uses(meant) >= TIMES_AS_COMMON * times
                && uses(meant) as f64 * odds(slip, length()) >= ((rare + 1) * times * times) as f64
        };
        let is_typo = |&(written, meant, slip): &(WordId, WordId, Slip)| {
            // A capital is no slip where it can start a sentence.
            let is_capital = || slip == Slip::Case && vocabulary.spelling(meant).0.starts_with(char::is_lowercase);
            let starts = |&id: &LineId| corpus[id].words().next() == Some(written);
            is_rare(written)
                && is_likely(meant, slip, uses(written))
                && !(is_capital() && corpus.uses(written).iter().all(starts))
        };
        let is_plain = |&word: &WordId| vocabulary.spelling(word).1.is_none();
        let common = vocabulary.ids().filter(|&word| is_likely(word, Slip::Swap, 1)).filter(is_plain).collect_vec();
        let mut spellings = self.typos.spellings();
        // Either side finds the same pairs, so the search starts from the smaller.
        let mut pairs = Vec::new();
        if common.len() <= rare {
            for meant in common {
                let near = spellings.near(vocabulary, meant).iter();
                pairs.extend(near.map(|&(written, slip)| (written, meant, slip)).filter(is_typo));
            }
        } else {
            for written in vocabulary.ids().filter(|&word| is_rare(word)).filter(is_plain) {
                let near = spellings.near(vocabulary, written).iter();
                pairs.extend(near.map(|&(meant, slip)| (written, meant, slip)).filter(is_typo));
            }
        }
        pairs.sort_by_key(|&(written, meant, slip)| (written, slip, Reverse(uses(meant)), vocabulary.spelling(meant)));
        pairs.dedup_by_key(|&mut (written, ..)| written);
        let mut typos = Vec::new();
        for (written, meant, _) in pairs {
            let message = format!(
                "did you mean {}? It is in {}, and {} in only {}",
                self.quoted_word(meant),
                count(uses(meant), "sample"),
                self.quoted_word(written),
                uses(written)
            );
            typos.extend(corpus.uses(written).iter().map(|&id| self.typo(id, Correction { written, meant }, &message)));
        }
        typos
    }

    fn typos_in_stars(&self) -> Vec<Typo> {
        let mut typos = Vec::new();
        for &id in self.corpus.stars() {
            let Some(phrase) = self.corpus[id].phrase() else { continue };
            for correction in self.corrections(phrase, true) {
                let (written, meant) = (self.quoted_word(correction.written), self.quoted_word(correction.meant));
                let message = format!("{written} is unknown, so this line tests nothing; did you mean {meant}?");
                typos.push(self.typo(id, correction, &message));
            }
        }
        typos
    }

    fn typo(&self, id: LineId, correction: Correction, message: &str) -> Typo {
        let statement = self.sound_statement(id);
        let at = self.corpus[id].words().position(|word| word == correction.written).unwrap_or_default();
        Typo {
            correction,
            finding: Finding::new(Code::Typo, statement.spot(statement.words_range(at..at + 1)), message),
        }
    }

    pub(super) fn quoted_word(&self, word: WordId) -> String {
        code(print::word(self.corpus.vocabulary(), word))
    }

    /// What the unknown words of a check were meant to be. A word with other letters counts only if the phrase
    /// is then generated, or if the phrase is starred and so need not be.
    pub(super) fn corrections(&self, phrase: &Phrase, is_starred: bool) -> Vec<Correction> {
        let vocabulary = self.corpus.vocabulary();
        let is_known = |word: WordId| vocabulary.readings(word).any(|word| !self.grammar().entries(word).is_empty());
        let candidates = |written: WordId| {
            let (mut spellings, sense) = (self.typos.spellings(), vocabulary.spelling(written).1);
            let near = spellings.near(vocabulary, written).iter().filter_map(|&(plain, slip)| {
                Some((slip, vocabulary.get(vocabulary.spelling(plain).0, sense).filter(|&meant| is_known(meant))?))
            });
            (written, near.k_smallest_by_key(TRIED, |&(slip, meant)| (slip, vocabulary.spelling(meant))).collect_vec())
        };
        let unknown = phrase.words().filter(|&word| !is_known(word)).unique().map(candidates).collect_vec();
        if unknown.is_empty() {
            return Vec::new();
        }
        if phrase.words().count() <= LONGEST_TRIED {
            let choices = unknown
                .iter()
                .map(|(written, near)| near.iter().map(|&(_, meant)| Correction { written: *written, meant }));
            let mut chart = self.chart();
            let mut tried = choices.multi_cartesian_product().take(TRIED);
            if let Some(passing) = tried.find(|choice| chart.parse(&corrected(phrase, choice), self.corpus.types())) {
                return passing;
            }
        }
        let likeliest = unknown.iter().filter_map(|(written, near)| {
            let &(slip, meant) = near.first()?;
            (slip.keeps_letters() || is_starred).then_some(Correction { written: *written, meant })
        });
        likeliest.collect()
    }
}

fn corrected(phrase: &Phrase, corrections: &[Correction]) -> Phrase {
    let correct = |&node: &Node| {
        let correction = corrections.iter().find(|correction| node == Node::Word(correction.written));
        correction.map_or(node, |correction| Node::Word(correction.meant))
    };
    Phrase::new(&phrase.nodes().iter().map(correct).collect_vec())
}
