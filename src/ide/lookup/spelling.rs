//! Which words are spelt nearly alike, and what slip would turn one into the other.

use std::hash::BuildHasher;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

use crate::grammar::{Vocabulary, WordId};
use crate::ide::snapshot::{Derived, Snapshot};

/// A longer word is more likely a sentence or an address.
const LONGEST: usize = 40;

/// How two spellings differ, the likeliest slip first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slip {
    Case,
    /// At either end of the word.
    Punctuation,
    Accent,
    /// Two neighbours change places.
    Swap,
    /// A letter is doubled, or a double one is not.
    Doubling,
    /// A letter is added, lost or changed.
    Inside,
    /// The same at either end, or an accent on the last letter, where words of one stem differ too.
    Edge,
}

impl Slip {
    fn between(a: &str, b: &str) -> Option<Self> {
        let (x, y) = (letters(a), letters(b));
        if x == y {
            let slip = if a.to_lowercase() == b.to_lowercase() {
                Self::Case
            } else if trimmed(a).to_lowercase() == trimmed(b).to_lowercase() {
                Self::Punctuation
            } else if a.chars().last() != b.chars().last() {
                Self::Edge
            } else {
                Self::Accent
            };
            return (a != b).then_some(slip);
        }
        let (short, long) = if x.len() <= y.len() { (x, y) } else { (y, x) };
        let start = short.iter().zip(&long).take_while(|(a, b)| a == b).count();
        let end = short[start..].iter().rev().zip(long.iter().rev()).take_while(|(a, b)| a == b).count();
        match (&short[start..short.len() - end], &long[start..long.len() - end]) {
            // Words that differ in a digit are numbered, not misspelt.
            (a, b) if long.len() < 2 || a.iter().chain(b).any(|c| c.is_numeric()) => None,
            ([a, b], [c, d]) if (a, b) == (d, c) => Some(Self::Swap),
            ([], [added]) if long[..start].last() == Some(added) => Some(Self::Doubling),
            ([] | [_], [_]) => Some(if start == 0 || end < 2 { Self::Edge } else { Self::Inside }),
            _ => None,
        }
    }

    /// Whether the letters are right, though their form, order or number is not.
    pub fn keeps_letters(self) -> bool {
        self < Self::Inside
    }
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| {
        !c.is_ascii_alphanumeric() && c.general_category_group() == GeneralCategoryGroup::Punctuation
    })
}

/// The word without case, accents and punctuation at its ends.
fn letters(text: &str) -> SmallVec<[char; 16]> {
    if text.is_ascii() {
        return trimmed(text).chars().map(|c| c.to_ascii_lowercase()).collect();
    }
    let bare = trimmed(text).nfkd().filter(|c| c.general_category() != GeneralCategory::NonspacingMark);
    bare.flat_map(char::to_lowercase).collect()
}

/// Hashes of the letters, whole and without each in turn. Words that are one slip apart share one.
fn keys(text: &str) -> SmallVec<[u64; 16]> {
    let mut letters = letters(text);
    if letters.is_empty() || letters.len() > LONGEST {
        return SmallVec::new();
    }
    let mut keys: SmallVec<[u64; 16]> = smallvec::smallvec![FxBuildHasher.hash_one(&letters)];
    if letters.len() > 1 && !letters.iter().any(|c| c.is_numeric()) {
        for at in 0..letters.len() {
            let letter = letters.remove(at);
            keys.push(FxBuildHasher.hash_one(&letters));
            letters.insert(at, letter);
        }
    }
    keys
}

/// An index of the project's words. A vocabulary only grows, so an edit costs just its new words.
#[derive(Clone, Debug, Default)]
pub struct Spellings {
    vocabulary: Arc<Vocabulary>,
    by_key: Arc<ByKey>,
    /// The words that came while another snapshot shared `by_key`, which is too large to copy at a keystroke.
    later: ByKey,
}

type ByKey = FxHashMap<u64, SmallVec<[WordId; 4]>>;

impl Derived for Spellings {
    fn derive(snapshot: &Snapshot) -> Self {
        let mut spellings: Self = snapshot.take_earlier();
        let vocabulary = snapshot.corpus.vocabulary();
        let by_key = Arc::get_mut(&mut spellings.by_key).unwrap_or(&mut spellings.later);
        for word in vocabulary.ids().skip(spellings.vocabulary.len()) {
            let (text, None) = vocabulary.spelling(word) else { continue };
            for key in keys(text) {
                by_key.entry(key).or_default().push(word);
            }
        }
        Self { vocabulary: vocabulary.clone(), ..spellings }
    }
}

impl Spellings {
    /// The plain words that are one slip from this text, in no particular order. Some may be in use no longer.
    pub fn near(&self, text: &str) -> Vec<(WordId, Slip)> {
        let others = keys(text)
            .into_iter()
            .flat_map(|key| [self.by_key.get(&key), self.later.get(&key)])
            .flatten()
            .flatten()
            .unique();
        others.filter_map(|&other| Some((other, Slip::between(text, self.vocabulary.spelling(other).0)?))).collect()
    }
}
