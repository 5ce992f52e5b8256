//! How well attested a sample is, which decides who is blamed for a conflict.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::grammar::{Node, Phrase, WordId};

/// A word, the sides on which it takes arguments, and whether it heads its line.
#[derive(Clone, Copy, Debug)]
struct UseShape {
    word: WordId,
    /// A leading one, then a bit for each argument, then one for heading the line.
    bits: u32,
}

/// How often each shape of use occurs in the samples of a corpus, by word.
#[derive(Clone, Debug, Default)]
pub struct Support(Vec<Uses>);

#[derive(Clone, Debug, Default)]
struct Uses {
    count: u32,
    /// The bits of each shape, in order, and its count.
    shapes: SmallVec<[(u32, u32); 2]>,
}

/// Sorts the better attested first. Both parts are logarithms, so that an edit seldom moves other samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Oddness {
    /// Of the sample's rarest shape.
    rarity: u8,
    /// Of the shape that is the smallest share of its word's uses. A word seen once is rare, but not odd.
    surprise: u8,
}

impl Uses {
    fn find(&self, bits: u32) -> Result<usize, usize> {
        self.shapes.binary_search_by_key(&bits, |&(bits, _)| bits)
    }

    /// `None` if the word is never used in this shape.
    fn oddness(&self, bits: u32) -> Option<Oddness> {
        let count = self.shapes[self.find(bits).ok()?].1;
        Some(Oddness { rarity: count.leading_zeros() as u8, surprise: self.count.checked_div(count)?.ilog2() as u8 })
    }
}

impl Support {
    pub fn new<'a>(samples: impl Iterator<Item = &'a Phrase>) -> Self {
        let mut support = Self::default();
        samples.for_each(|phrase| each_shape(phrase, |shape| support.count(shape, 1)));
        support
    }

    fn count(&mut self, UseShape { word, bits }: UseShape, change: i32) {
        if self.0.len() <= word.index() {
            self.0.resize(word.index() + 1, Uses::default());
        }
        let uses = &mut self.0[word.index()];
        let at = uses.find(bits).inspect_err(|&at| uses.shapes.insert(at, (bits, 0))).unwrap_or_else(|at| at);
        for count in [&mut uses.shapes[at].1, &mut uses.count] {
            *count = count.wrapping_add_signed(change);
        }
    }

    /// Counts the samples that are added, and discounts the others. Gives the words by which the oddness
    /// of some other sample may have changed.
    pub fn recount<'a>(&mut self, samples: impl Iterator<Item = (&'a Phrase, bool)>) -> Vec<WordId> {
        let mut before: FxHashMap<WordId, Uses> = FxHashMap::default();
        for (phrase, is_added) in samples {
            each_shape(phrase, |shape| {
                before.entry(shape.word).or_insert_with(|| self.0.get(shape.word.index()).cloned().unwrap_or_default());
                self.count(shape, if is_added { 1 } else { -1 });
            });
        }
        let differ = |old: &Uses, new: &Uses| {
            old.shapes.iter().filter_map(|&(bits, _)| old.oddness(bits).zip(new.oddness(bits))).any(|(a, b)| a != b)
        };
        before.into_iter().filter(|(word, old)| differ(old, &self.0[word.index()])).map(|(word, _)| word).collect()
    }

    /// `phrase` must have been counted.
    pub fn oddness(&self, phrase: &Phrase) -> Oddness {
        let mut worst = Oddness { rarity: 0, surprise: 0 };
        each_shape(phrase, |UseShape { word, bits }| {
            let Oddness { rarity, surprise } = self.0[word.index()].oddness(bits).expect("the phrase was counted");
            worst = Oddness { rarity: worst.rarity.max(rarity), surprise: worst.surprise.max(surprise) };
        });
        worst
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
