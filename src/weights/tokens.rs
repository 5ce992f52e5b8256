//! What the models see of a word, whether they know it or not.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::classes::Clues;
use super::hash::{Key, text_key};
use super::ranked::ranked;
use super::samples::Tree;
use crate::grammar::{Vocabulary, WordId};
use crate::parallel;

/// How many broad, narrow and fine classes there are. Each size errs in its own way, so together they do better.
const CLASSES: [usize; 3] = [24, 96, 200];
/// The class of a word that looks like no other.
const NO_CLASS: Key = Key::MAX;
/// A word with no more uses than this is learned from as if it were unknown, so that unknown words are learned too.
const RARE: u32 = 2;
/// How many rare words must look alike to say anything of a new one.
const FEWEST_ALIKE: usize = 5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Token {
    pub word: Option<WordId>,
    /// How often the samples use it.
    pub count: u32,
    /// Its spelling in lower case.
    pub form: Key,
    /// Its last two and three letters.
    pub endings: [Key; 2],
    /// Its first runs of capitals, small letters, digits and other signs.
    pub shape: Key,
    /// Whether it has a letter or a digit, as punctuation has not.
    pub has_letters: bool,
    /// Its classes, counted from one.
    pub broad: Key,
    pub narrow: Key,
    pub fine: Key,
}

impl Token {
    fn spelled(spelling: &str) -> Self {
        let lower = spelling.to_lowercase();
        Self {
            form: text_key(lower.chars()),
            endings: [2, 3].map(|letters| text_key(lower.chars().rev().take(letters))),
            shape: text_key(spelling.chars().map(kind_of).dedup().take(4)),
            has_letters: spelling.chars().any(char::is_alphanumeric),
            ..Self::default()
        }
    }

    pub fn is_rare(&self) -> bool {
        self.count <= RARE
    }

    fn with_classes(self, [broad, narrow, fine]: [Key; 3]) -> Self {
        Self { broad, narrow, fine, ..self }
    }

    /// What an unknown word may share with known ones, the most telling first.
    fn looks(&self) -> [Looks; 4] {
        [(3, self.shape, self.endings[1]), (2, self.shape, self.endings[0]), (1, self.shape, 0), (0, 0, 0)]
    }
}

/// How much of a word is compared, its shape and its ending.
pub type Looks = (usize, Key, Key);

/// What an unknown word may share with some known ones but not with all, the most telling first.
pub fn looks(spelling: &str) -> [Looks; 3] {
    let [telling @ .., _] = Token::spelled(spelling).looks();
    telling
}

fn kind_of(letter: char) -> char {
    match letter {
        _ if letter.is_uppercase() => 'A',
        _ if letter.is_alphabetic() => 'a',
        _ if letter.is_numeric() => '0',
        _ => letter,
    }
}

/// What stands at an offset from a position. Beyond either end is a blank.
pub fn at<T: Copy + Default>(tokens: &[T], position: usize, offset: isize) -> T {
    tokens.get(position.wrapping_add_signed(offset)).copied().unwrap_or_default()
}

pub struct Tokens {
    /// By word id.
    known: Vec<Token>,
    /// The usual classes of rare words that look alike.
    guesses: FxHashMap<Looks, [Key; 3]>,
}

impl Tokens {
    pub fn learn(vocabulary: &Vocabulary, samples: &[&Tree]) -> Self {
        let clues = Clues::new(samples, vocabulary.len());
        let classes: Vec<_> = parallel::jobs(CLASSES.len(), |size| clues.classes(CLASSES[size]));
        let mut known = Vec::new();
        for word in vocabulary.ids() {
            let token = Token { word: Some(word), ..Token::spelled(vocabulary.spelling(word).0) };
            known.push(token.with_classes([0, 1, 2].map(|size| Key::from(classes[size][word.index()]) + 1)));
        }
        for (word, _) in samples.iter().flat_map(|sample| sample.leaves()) {
            known[word.index()].count += 1;
        }
        let mut alike = FxHashMap::<_, Vec<_>>::default();
        for token in clues.words().map(|word| known[word.index()]).filter(Token::is_rare) {
            for looks in token.looks() {
                alike.entry(looks).or_default().push([token.broad, token.narrow, token.fine]);
            }
        }
        alike.retain(|_, classes| classes.len() >= FEWEST_ALIKE);
        Self { known, guesses: alike.into_iter().map(|(looks, classes)| (looks, ranked(classes)[0].0)).collect() }
    }

    pub fn of_spelling(&self, vocabulary: &Vocabulary, spelling: &str) -> Token {
        vocabulary.get(spelling, None).map_or_else(|| self.guessed(Token::spelled(spelling)), |word| self.of_word(word))
    }

    pub fn of_sample(&self, sample: &Tree) -> Vec<Token> {
        let mut tokens = Vec::with_capacity(sample.entries.len());
        tokens.extend(sample.leaves().map(|(word, _)| self.of_word(word)));
        tokens
    }

    /// A rare word's classes were fitted to its few uses, and would give their answers away. These are guessed anew.
    pub fn masked(&self, tokens: &[Token]) -> Vec<Token> {
        tokens.iter().map(|&token| if token.is_rare() { self.guessed(token) } else { token }).collect()
    }

    pub fn of_word(&self, word: WordId) -> Token {
        let token = self.known[word.index()];
        if token.count == 0 { self.guessed(token) } else { token }
    }

    /// The token with the classes that its looks suggest.
    fn guessed(&self, token: Token) -> Token {
        token.with_classes(
            token.looks().iter().find_map(|looks| self.guesses.get(looks)).copied().unwrap_or([NO_CLASS; 3]),
        )
    }
}
