//! The generated corpora.

use std::fmt;

use abgram::ide;
use fastrand::Rng;
use itertools::Itertools;

use crate::common::corpora::{Family, Hidden, typo};
use crate::common::model::{Tree, lines};
use crate::table::number;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub samples: usize,
    pub words: usize,
}

pub const SMALL: Size = Size { samples: 20, words: 30 };
pub const MEDIUM: Size = Size { samples: 10_000, words: 2_000 };
pub const LARGE: Size = Size { samples: 100_000, words: 20_000 };
pub const HUGE: Size = Size { samples: 1_000_000, words: 200_000 };

pub const SIZES: [Size; 3] = [SMALL, MEDIUM, LARGE];
pub const SIZE_NAMES: [&str; 3] = ["20 samples", "10,000", "100,000"];

/// The most words in a structure.
pub const LONGEST: usize = 40;

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", number(self.samples), number(self.words))
    }
}

/// Structures of a hidden `k`-valued grammar.
pub fn draw(rng: &mut Rng, family: Family, size: Size, k: usize) -> (Hidden, Vec<Tree>) {
    let hidden = Hidden::new(rng, family, size.words, k);
    let samples = hidden.structures(rng, size.samples, LONGEST);
    (hidden, samples)
}

/// The lines of the samples, among which are typos that `conflicts` samples are left out for, and `checks` of their strings.
pub fn troubled(rng: &mut Rng, samples: &[Tree], conflicts: usize, checks: usize) -> Vec<String> {
    let mut text = samples.iter().map(Tree::to_string).collect_vec();
    let spoiled = rng.choose_multiple(0..samples.len(), 2 * conflicts);
    spoiled.iter().for_each(|&index| text[index] = typo(rng, &samples[index], samples).to_string());
    let project = ide::learn_text(&lines(&text));
    let is_left_out = |&index: &usize| project.left_out(project.corpus().sequence()[index]).is_some();
    let standing = spoiled.iter().copied().filter(is_left_out).take(conflicts).collect_vec();
    for index in spoiled.into_iter().filter(|index| !standing.contains(index)) {
        text[index] = samples[index].to_string();
    }
    for index in rng.choose_multiple((0..samples.len()).filter(|index| !standing.contains(index)), checks) {
        text[index] += &format!("\n? {}", samples[index].string());
    }
    text.iter().flat_map(|entry| entry.lines()).map(String::from).collect()
}
