//! Words as small integers.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use string_interner::{StringInterner, Symbol, backend::StringBackend, symbol::SymbolU32};
use unicode_normalization::UnicodeNormalization;

pub(super) type Interner = StringInterner<StringBackend>;

/// Joins a word to its sense in the interner. `normalize` removes it from every word.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// A word, or one sense of a word. Ids are dense, and their order carries no meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct WordId(u32);

impl WordId {
    pub fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The form in which words and type names are compared: NFC, with no byte-order marks.
pub fn normalize(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || (unicode_normalization::is_nfc(text) && !text.contains(BYTE_ORDER_MARK)) {
        Cow::Borrowed(text)
    } else {
        text.chars().filter(|&c| c != BYTE_ORDER_MARK).nfc().collect()
    }
}

/// The words that a corpus or grammar has met.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    /// The vocabulary that this one extends, whose words come first.
    base: Option<Arc<Vocabulary>>,
    base_len: usize,
    spellings: Interner,
    /// Speed only. Most words fit in an integer, and are found here with no string to normalise or compare.
    short: FxHashMap<u64, WordId>,
    senses: FxHashMap<WordId, Vec<WordId>>,
}

impl Vocabulary {
    /// A vocabulary with the same words, which can take more without a copy of those.
    pub fn extending(base: Arc<Self>) -> Self {
        Self { base_len: base.len(), base: Some(base), ..Self::default() }
    }

    pub fn intern(&mut self, text: &str, sense: Option<&str>) -> WordId {
        if let Some(known) = self.get(text, sense) {
            return known;
        }
        let word = WordId::from_index(self.base_len + self.spellings.get_or_intern(key(text, sense)).to_usize());
        if let Some(key) = packed(text, sense) {
            self.short.insert(key, word);
        }
        if let Some(sense) = sense {
            let plain = self.intern(text, None);
            let mut senses = self.senses(plain).to_vec();
            senses.insert(senses.partition_point(|&w| self.spelling(w).1 < Some(sense)), word);
            self.senses.insert(plain, senses);
        }
        word
    }

    #[inline]
    pub fn get(&self, text: &str, sense: Option<&str>) -> Option<WordId> {
        if let Some(word) = self.base.as_ref().and_then(|base| base.get(text, sense)) {
            return Some(word);
        }
        let short = packed(text, sense).and_then(|key| self.short.get(&key).copied());
        short.or_else(|| self.look_up(text, sense))
    }

    fn look_up(&self, text: &str, sense: Option<&str>) -> Option<WordId> {
        self.spellings.get(key(text, sense)).map(|symbol| WordId::from_index(self.base_len + symbol.to_usize()))
    }

    /// The word's text and sense. These pairs sort in code point order.
    pub fn spelling(&self, word: WordId) -> (&str, Option<&str>) {
        if let Some(base) = self.base.as_ref().filter(|_| word.index() < self.base_len) {
            return base.spelling(word);
        }
        let key = SymbolU32::try_from_usize(word.index() - self.base_len)
            .and_then(|symbol| self.spellings.resolve(symbol))
            .expect("the word is of this vocabulary");
        if self.senses.is_empty() {
            return (key, None);
        }
        match key.split_once(BYTE_ORDER_MARK) {
            Some((text, sense)) => (text, Some(sense)),
            None => (key, None),
        }
    }

    /// The senses of a plain word, in code point order.
    pub fn senses(&self, word: WordId) -> &[WordId] {
        match (self.senses.get(&word), &self.base) {
            (Some(senses), _) => senses,
            (None, Some(base)) => base.senses(word),
            (None, None) => &[],
        }
    }

    /// The word and its senses: all that it stands for in a check.
    pub fn readings(&self, word: WordId) -> impl Iterator<Item = WordId> + Clone {
        std::iter::once(word).chain(self.senses(word).iter().copied())
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = WordId> + use<> {
        (0..self.len()).map(WordId::from_index)
    }

    pub fn len(&self) -> usize {
        self.base_len + self.spellings.len()
    }
}

/// The bytes and the length of a plain word of up to seven bytes.
fn packed(text: &str, sense: Option<&str>) -> Option<u64> {
    let bytes = text.as_bytes();
    let ends = match (bytes.first_chunk(), bytes.last_chunk(), bytes.len()) {
        (Some(&first), Some(&last), length @ ..8) => {
            u64::from(u32::from_le_bytes(first)) | u64::from(u32::from_le_bytes(last)) << (8 * (length - 4))
        }
        (_, _, length @ 1..4) => {
            u64::from(bytes[0]) | u64::from(bytes[length / 2]) << 8 | u64::from(bytes[length - 1]) << 16
        }
        _ => return None,
    };
    sense.is_none().then_some(ends | (bytes.len() as u64) << 56)
}

fn key<'a>(text: &'a str, sense: Option<&str>) -> Cow<'a, str> {
    match sense {
        None => normalize(text),
        Some(sense) => format!("{}{BYTE_ORDER_MARK}{}", normalize(text), normalize(sense)).into(),
    }
}
