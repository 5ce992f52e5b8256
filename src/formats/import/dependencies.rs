//! From a dependency tree, whose arcs may cross, to a binary structure.

use super::headed::{Headed, PhraseId};
use super::relations::{self, Subtree};
use crate::grammar::WordId;

#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// `None` if the token is left out.
    pub word: Option<WordId>,
    /// An index of the sentence; a root has none.
    pub head: Option<usize>,
    /// As [`labels`](super::labels) gives them.
    pub tag: &'static str,
    pub relation: &'static str,
}

#[derive(Debug)]
pub struct Structure {
    /// `None` if the sentence has no word.
    pub root: Option<PhraseId>,
    pub sentence: Headed,
    /// Each token that a crossing arc cuts off from its head, and the token that it joins instead.
    pub reattached: Vec<(usize, usize)>,
}

/// A run of words that have been joined to their head.
#[derive(Clone, Copy, Debug)]
struct Block {
    head: usize,
    first: usize,
    last: usize,
    subtree: Subtree,
}

/// The structure of a sentence, or else a token whose heads run in a circle.
///
/// From the leaves up, each head takes in the neighbouring runs of its descendants. So a word that a crossing
/// arc cuts off from its head goes to the nearest ancestor that reaches it.
pub fn structure(tokens: &[Token]) -> Result<Structure, usize> {
    let ancestry = Ancestry::new(tokens)?;
    let mut sentence = Headed { phrases: Vec::with_capacity(2 * tokens.len()) };
    // The block that starts or ends at each word.
    let (mut blocks, mut places) = (Vec::with_capacity(tokens.len()), vec![0; tokens.len()]);
    for (head, token) in tokens.iter().enumerate() {
        let Some(word) = token.word else { continue };
        let (at, phrase) = (blocks.len(), sentence.word(word, relations::lexical(token.tag, token.relation)));
        blocks.push(Block { head, first: at, last: at, subtree: Subtree::word(phrase, token.tag, token.relation) });
        places[head] = at;
    }
    let heads = || ancestry.order.iter().copied().filter(|&head| tokens[head].word.is_some());
    let root = heads().next();
    // The nearest ancestor of each token that is not left out.
    let (mut governors, mut reattached) = (vec![None; tokens.len()], Vec::new());
    for &index in &ancestry.order {
        governors[index] = tokens[index].head.and_then(|head| tokens[head].word.map(|_| head).or(governors[head]));
    }
    let (mut left, mut right) = (Vec::new(), Vec::new());
    for head in heads().rev() {
        let mut block = blocks[places[head]];
        let mut dependent_at = |at: usize| {
            let is_below = |other: &Block| Some(head) == root || ancestry.dominates(head, other.head);
            let mut other = blocks.get(at).copied().filter(is_below)?;
            if governors[other.head].is_some_and(|governor| governor != head) {
                reattached.push((other.head, head));
                // A stranded preposition does not make a prepositional phrase of the verb.
                if other.subtree.is_marker() {
                    other.subtree.relation = "dep";
                }
            }
            Some(other)
        };
        left.clear();
        right.clear();
        while let Some(other) = dependent_at(block.first.wrapping_sub(1)) {
            left.push(other.subtree);
            block.first = other.first;
        }
        while let Some(other) = dependent_at(block.last + 1) {
            right.push(other.subtree);
            block.last = other.last;
        }
        block.subtree = relations::project(block.subtree, &mut left, &mut right, &mut sentence);
        (blocks[block.first], blocks[block.last]) = (block, block);
    }
    Ok(Structure { root: blocks.first().map(|block| block.subtree.phrase), sentence, reattached })
}

/// The tokens in pre-order, where each one's descendants follow it.
struct Ancestry {
    order: Vec<usize>,
    rank: Vec<usize>,
    size: Vec<usize>,
}

impl Ancestry {
    fn new(tokens: &[Token]) -> Result<Self, usize> {
        let count = tokens.len();
        let (mut first_child, mut sibling) = (vec![None; count + 1], vec![None; count]);
        for (index, token) in tokens.iter().enumerate().rev() {
            sibling[index] = first_child[token.head.unwrap_or(count)].replace(index);
        }
        let (mut order, mut rank) = (Vec::with_capacity(count), vec![usize::MAX; count]);
        let mut pending = Vec::from_iter(first_child[count]);
        while let Some(index) = pending.pop() {
            rank[index] = order.len();
            order.push(index);
            pending.extend(sibling[index].into_iter().chain(first_child[index]));
        }
        if let Some(unreached) = rank.iter().position(|&rank| rank == usize::MAX) {
            return Err(unreached);
        }
        let mut size = vec![1; count];
        for &index in order.iter().rev() {
            if let Some(head) = tokens[index].head {
                size[head] += size[index];
            }
        }
        Ok(Self { order, rank, size })
    }

    fn dominates(&self, head: usize, other: usize) -> bool {
        (self.rank[head]..self.rank[head] + self.size[head]).contains(&self.rank[other])
    }
}
