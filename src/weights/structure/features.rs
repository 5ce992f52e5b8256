//! What the bracketer looks at: the words around the ends and the split of a phrase (Hall and others 2014).

use smallvec::SmallVec;

use crate::weights::hash::{Key, join, key};
use crate::weights::tokens::{Token, Tokens, at};

/// Narrower spans are told apart by their exact width, and wider ones by half octaves.
const EXACT_WIDTH: Key = 6;

#[derive(Clone, Copy, Default)]
pub struct Word {
    form: Key,
    endings: [Key; 2],
    broad: Key,
    narrow: Key,
}

/// A rare word is seen only by its looks, as an unknown one will be.
pub fn words(tokens: &Tokens, sentence: &[Token]) -> Vec<Word> {
    let word = |token: Token| {
        let Token { endings, broad, narrow, .. } = token;
        Word { form: if token.is_rare() { token.shape } else { token.form }, endings, broad, narrow }
    };
    tokens.masked(sentence).into_iter().map(word).collect()
}

/// What a place in the sentence can be to a phrase.
#[derive(Clone, Copy)]
pub enum Role {
    Start,
    End,
    Split,
    /// The word after this place is its left daughter.
    LeftWord,
    RightWord,
}

pub const ROLES: [Role; 5] = [Role::Start, Role::End, Role::Split, Role::LeftWord, Role::RightWord];

pub type OfPlace = SmallVec<[Key; 15]>;

/// The features of the place before the word at `position`.
pub fn of_place(words: &[Word], position: usize, role: Role) -> OfPlace {
    let [second_last, last, this, next] = [-2, -1, 0, 1].map(|offset| at(words, position, offset));
    let features: &[Key] = match role {
        Role::Start | Role::End | Role::Split => &[
            key([0, last.form]),
            key([1, this.form]),
            key([2, last.endings[1]]),
            key([3, this.endings[1]]),
            key([4, last.broad, this.broad]),
            key([5, last.narrow]),
            key([6, this.narrow]),
            key([7, last.form, this.broad]),
            key([8, last.broad, this.form]),
            key([9, this.broad, next.broad]),
            key([10, second_last.broad, last.broad]),
            key([11, last.broad, this.broad, next.broad]),
            key([12, second_last.broad, last.broad, this.broad]),
            key([13, last.form, this.form]),
            key([14, last.narrow, this.narrow]),
        ],
        Role::LeftWord | Role::RightWord => &[
            key([0, this.form]),
            key([1, this.endings[0]]),
            key([2, this.endings[1]]),
            key([3, this.narrow]),
            key([4, last.broad, this.broad]),
            key([5, next.broad, this.broad]),
            key([6, last.narrow]),
            key([7, next.narrow]),
        ],
    };
    features.iter().map(|&feature| join(feature, role as Key)).collect()
}

/// The features that need both ends of a span.
#[inline(always)]
pub fn of_span(words: &[Word], start: usize, end: usize) -> [Key; 8] {
    let (before, first, last, after) = (at(words, start, -1), words[start], words[end - 1], at(words, end, 0));
    let width = (end - start) as Key;
    let size = if width < EXACT_WIDTH { width } else { Key::from((width * width).ilog2()) + 1 };
    [
        key([20, size, first.broad]),
        key([21, first.broad, last.broad]),
        key([22, before.broad, after.broad]),
        key([23, first.narrow, after.narrow]),
        key([24, before.broad, first.broad, after.broad]),
        key([25, size, after.narrow]),
        key([26, before.narrow, last.broad]),
        key([27, first.broad, words[start + 1].broad, after.broad]),
    ]
}
