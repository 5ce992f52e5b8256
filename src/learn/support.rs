//! How well attested a sample is, which decides who is blamed for a conflict.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::grammar::{Node, Phrase, WordId};

/// A word, the sides on which it takes arguments, and whether it heads its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct UseShape {
    word: WordId,
    /// A leading one, then a bit for each argument, then one for heading the line.
    bits: u32,
}

/// How often each shape of use occurs in the full structures of a corpus.
#[derive(Clone, Debug, Default)]
pub struct Support {
    shapes: FxHashMap<UseShape, u32>,
    words: Vec<u32>,
}

/// Sorts the better attested first. Both parts are logarithms, so that an edit seldom moves other samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Oddness {
    /// Of the sample's rarest shape.
    rarity: u8,
    /// Of the shape that is the smallest share of its word's uses. A word seen once is rare, but not odd.
    surprise: u8,
}

impl Support {
    pub fn count(&mut self, phrase: &Phrase, is_added: bool) {
        let change = if is_added { 1 } else { -1 };
        each_shape(phrase, |shape| {
            if self.words.len() <= shape.word.index() {
                self.words.resize(shape.word.index() + 1, 0);
            }
            for count in [self.shapes.entry(shape).or_default(), &mut self.words[shape.word.index()]] {
                *count = count.wrapping_add_signed(change);
            }
        });
    }

    /// `phrase` must have been counted.
    pub fn oddness(&self, phrase: &Phrase) -> Oddness {
        let mut oddness = Oddness { rarity: 0, surprise: 0 };
        each_shape(phrase, |shape| {
            let count = self.shapes[&shape];
            oddness.rarity = oddness.rarity.max(count.leading_zeros() as u8);
            oddness.surprise = oddness.surprise.max((self.words[shape.word.index()] / count).ilog2() as u8);
        });
        oddness
    }
}

/// A word under open structure has a shape of its own, with no bits.
fn each_shape(phrase: &Phrase, mut visit: impl FnMut(UseShape)) {
    let mut heads: SmallVec<[Option<UseShape>; 16]> = SmallVec::new();
    let ending = |head: UseShape, is_root: bool| UseShape { bits: head.bits << 1 | u32::from(is_root), ..head };
    for &node in phrase.nodes() {
        match node {
            Node::Word(word) => heads.push(Some(UseShape { word, bits: 1 })),
            Node::Apply(slash) => {
                let (right, left) = (heads.pop().flatten(), heads.pop().flatten());
                let (functor, argument) = slash.orient(left, right);
                argument.into_iter().for_each(|head| visit(ending(head, false)));
                heads.push(functor.map(|head| UseShape { bits: head.bits << 1 | slash as u32, ..head }));
            }
            Node::Open(count) => {
                heads
                    .drain(heads.len() - count as usize..)
                    .flatten()
                    .for_each(|head| visit(UseShape { bits: 0, ..head }));
                heads.push(None);
            }
            Node::Annotate(_) => {}
        }
    }
    heads.into_iter().flatten().for_each(|head| visit(ending(head, true)));
}
