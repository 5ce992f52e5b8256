//! The phrases that a draft learns from, and the order in which it meets them.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::draft::Draft;
use crate::grammar::{Node, Phrase, TypeId, WordId};
use crate::learn::tuning::{JITTER, LONGEST_LESSON, NEW_WORD};
use crate::random::Random;

/// Where a node stands among the daughters of an open node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sibling {
    /// It is the first, or its mother is not open.
    None,
    Inner,
    Last,
}

#[derive(Clone, Debug)]
pub struct Lesson {
    pub phrase: Phrase,
    /// How many samples it stands for.
    pub samples: usize,
    /// What it costs a draft not to generate it.
    pub spelling: f64,
    /// By node.
    pub siblings: Vec<Sibling>,
    /// By node: the place of its annotation among the written types.
    pub written: Vec<Option<usize>>,
}

impl Lesson {
    pub fn new(phrase: Phrase, samples: usize, spelling: f64, written: &IndexSet<TypeId>) -> Self {
        let (mut siblings, mut roots) = (vec![Sibling::None; phrase.nodes().len()], Vec::<usize>::new());
        for (at, &node) in phrase.nodes().iter().enumerate() {
            let daughters = roots.split_off(roots.len() - node.daughters());
            if let Node::Open(_) = node {
                for &daughter in &daughters[1..] {
                    siblings[daughter] = if daughter + 1 == at { Sibling::Last } else { Sibling::Inner };
                }
            }
            roots.push(at);
        }
        let place = |&node: &Node| if let Node::Annotate(ty) = node { written.get_index_of(&ty) } else { None };
        Self { written: phrase.nodes().iter().map(place).collect(), phrase, samples, spelling, siblings }
    }

    pub fn is_readable(&self) -> bool {
        self.phrase.nodes().len() <= LONGEST_LESSON
    }
}

/// Short and common lessons first, each with as few new words as may be. All that needs no new word comes
/// before the next, so that a wrong guess is soon found out.
pub fn syllabus<'a>(start: &Draft, lessons: Vec<&'a Lesson>, rng: &mut Random) -> Vec<&'a Lesson> {
    let mut known: FxHashSet<WordId> = start.entries.iter().map(|entry| entry.word).collect();
    let mut left = Vec::new();
    for lesson in lessons {
        let difficulty = lesson.phrase.words().count() as f64 - libm::log(lesson.samples as f64);
        left.push((difficulty + JITTER * rng.fraction(), lesson, lesson.phrase.words().unique().collect_vec()));
    }
    left.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut order = Vec::new();
    loop {
        for (_, _, unknown) in &mut left {
            unknown.retain(|word| !known.contains(word));
        }
        order.extend(left.extract_if(.., |(_, _, unknown)| unknown.is_empty()).map(|(_, lesson, _)| lesson));
        let ranks = left.iter().map(|(difficulty, _, unknown)| difficulty + NEW_WORD * unknown.len() as f64);
        let Some(next) = ranks.position_min_by(f64::total_cmp) else { return order };
        let (_, lesson, unknown) = left.remove(next);
        known.extend(unknown);
        order.push(lesson);
    }
}

pub fn renamed(phrase: &Phrase, mut symbol: impl FnMut(WordId) -> WordId) -> Phrase {
    let rename = |&node: &Node| if let Node::Word(word) = node { Node::Word(symbol(word)) } else { node };
    Phrase::new(&phrase.nodes().iter().map(rename).collect_vec())
}
