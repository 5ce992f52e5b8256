//! Words that are probably misspelt: unknown ones in a check, and rare ones in a sample.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::corpus::LineId;
use crate::grammar::{Vocabulary, WordId};
use crate::ide::diagnostic::{Code, Finding};
use crate::ide::lookup::spelling::{Slip, Spellings};
use crate::ide::prose::count;
use crate::ide::snapshot::{Derived, Snapshot};
use crate::ide::wording::corrections::{Correction, corrections};
use crate::ide::wording::phrases::quote_word;

/// A word in more samples than this is no typo.
const RARE: usize = 2;
/// A word must be in this many samples for each that holds its misspelling.
const TIMES_AS_COMMON: usize = 3;

#[derive(Clone, Debug)]
pub struct Typo {
    pub correction: Correction,
    pub finding: Finding,
}

/// The notes on samples and `*` lines. A `?` line has its correction in its warning.
#[derive(Clone, Debug, Default)]
pub struct Typos {
    pub found: Vec<Typo>,
    neighbours: Neighbours,
}

/// The words that are one slip from each word asked about, so that an edit need not look them up again.
#[derive(Clone, Debug, Default)]
struct Neighbours {
    of_word: FxHashMap<WordId, Vec<(WordId, Slip)>>,
    vocabulary_size: usize,
}

impl Neighbours {
    /// Forgets the neighbours of the words that are near a new one.
    fn catch_up(&mut self, vocabulary: &Vocabulary, spellings: &Spellings) {
        if !self.of_word.is_empty() {
            for new in vocabulary.ids().skip(self.vocabulary_size) {
                for (word, _) in spellings.near(vocabulary.spelling(new).0) {
                    self.of_word.remove(&word);
                }
            }
        }
        self.vocabulary_size = vocabulary.len();
    }
}

impl Derived for Typos {
    fn derive(snapshot: &Snapshot) -> Self {
        let mut neighbours = snapshot.take_earlier::<Self>().neighbours;
        let mut typos = typos_in_samples(snapshot, &mut neighbours);
        if snapshot.is_learned() {
            typos.extend(typos_in_stars(snapshot));
        }
        typos.retain(|typo| !snapshot.doubts.contains_key(&typo.finding.place.line));
        Self { found: typos, neighbours }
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

/// A rare word beside a common one. The more rare words a corpus has, the less another is a surprise,
/// so running text needs far stronger evidence than a fragment with a closed vocabulary.
fn typos_in_samples(snapshot: &Snapshot, neighbours: &mut Neighbours) -> Vec<Typo> {
    let (corpus, vocabulary) = (&snapshot.corpus, snapshot.corpus.vocabulary());
    if corpus.sample_count() <= TIMES_AS_COMMON {
        return Vec::new();
    }
    let uses = |word: WordId| corpus.uses(word).len();
    // The vocabulary also holds the senses of lines that are gone.
    let has_senses = |word| vocabulary.senses(word).iter().any(|&it| uses(it) + corpus.assigned(it).len() > 0);
    let is_rare =
        |word: WordId| (1..=RARE).contains(&uses(word)) && corpus.assigned(word).is_empty() && !has_senses(word);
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
    if common.is_empty() {
        return Vec::new();
    }
    let spellings = snapshot.get::<Spellings>();
    neighbours.catch_up(vocabulary, &spellings);
    // Either side finds the same pairs, so the search starts from the smaller.
    let mut pairs = Vec::new();
    if common.len() <= rare {
        for meant in common {
            let near = neighbours.of_word.entry(meant).or_insert_with(|| spellings.near(vocabulary.spelling(meant).0));
            pairs.extend(near.iter().map(|&(written, slip)| (written, meant, slip)).filter(is_typo));
        }
    } else {
        for written in vocabulary.ids().filter(|&word| is_rare(word)).filter(is_plain) {
            let near =
                neighbours.of_word.entry(written).or_insert_with(|| spellings.near(vocabulary.spelling(written).0));
            pairs.extend(near.iter().map(|&(meant, slip)| (written, meant, slip)).filter(is_typo));
        }
    }
    pairs.sort_by_key(|&(written, meant, slip)| (written, slip, Reverse(uses(meant)), vocabulary.spelling(meant)));
    pairs.dedup_by_key(|&mut (written, ..)| written);
    let mut typos = Vec::new();
    for (written, meant, _) in pairs {
        let message = format!(
            "did you mean {}? It is in {}, and {} in only {}",
            quote_word(&snapshot.corpus, meant),
            count(uses(meant), "sample"),
            quote_word(&snapshot.corpus, written),
            uses(written)
        );
        typos
            .extend(corpus.uses(written).iter().map(|&id| typo(snapshot, id, Correction { written, meant }, &message)));
    }
    typos
}

fn typos_in_stars(snapshot: &Snapshot) -> Vec<Typo> {
    let mut typos = Vec::new();
    for &id in snapshot.corpus.stars() {
        let Some(phrase) = snapshot.corpus[id].phrase() else { continue };
        for correction in corrections(snapshot, snapshot.question(phrase, snapshot.home(id).0), true) {
            let (written, meant) =
                (quote_word(&snapshot.corpus, correction.written), quote_word(&snapshot.corpus, correction.meant));
            let message = format!("{written} is unknown, so this line tests nothing; did you mean {meant}?");
            typos.push(typo(snapshot, id, correction, &message));
        }
    }
    typos
}

fn typo(snapshot: &Snapshot, id: LineId, correction: Correction, message: &str) -> Typo {
    let statement = snapshot.sound_statement(id);
    let at = snapshot.corpus[id].words().position(|word| word == correction.written).unwrap_or_default();
    Typo { correction, finding: Finding::new(Code::Typo, statement.spot(statement.words_range(at..at + 1)), message) }
}
