//! From a dependency tree, whose arcs may cross, to a binary structure.

use super::Annotate;
use super::relations::{self, Category, Role};
use super::tree::Part;
use super::writer::Writer;
use crate::grammar::{Slash, WordId};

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
    pub root: Option<Part>,
    /// Each token that a crossing arc cuts off from its head, and the token that it joins instead.
    pub reattached: Vec<(usize, usize)>,
}

/// A run of words that have been joined to their head.
#[derive(Clone, Copy, Debug)]
struct Block {
    head: usize,
    first: usize,
    last: usize,
    part: Part,
    category: Category,
}

/// The structure of a sentence, or else a token whose heads run in a circle.
///
/// From the leaves up, each head takes in the neighbouring runs of its descendants. So a word that a crossing
/// arc cuts off from its head goes to the nearest ancestor that reaches it.
pub fn structure(tokens: &[Token], writer: &mut Writer) -> Result<Structure, usize> {
    let ancestry = Ancestry::new(tokens)?;
    // The block that starts or ends at each word.
    let (mut blocks, mut places) = (Vec::with_capacity(tokens.len()), vec![0; tokens.len()]);
    for (head, token) in tokens.iter().enumerate() {
        let Some(word) = token.word else { continue };
        let (at, part) = (blocks.len(), writer.tree.word(word));
        blocks.push(Block { head, first: at, last: at, part, category: relations::lexical(token) });
        places[head] = at;
    }
    let heads = || ancestry.order.iter().copied().filter(|&head| tokens[head].word.is_some());
    let root = heads().next();
    // The nearest ancestor of each token that is not left out.
    let (mut governors, mut reattached) = (vec![None; tokens.len()], Vec::new());
    for &index in &ancestry.order {
        governors[index] = tokens[index].head.and_then(|head| tokens[head].word.map(|_| head).or(governors[head]));
    }
    for head in heads().rev() {
        let mut block = blocks[places[head]];
        loop {
            let dependent = |at: usize| {
                blocks.get(at).copied().filter(|other| Some(head) == root || ancestry.dominates(head, other.head))
            };
            let sides = [(Slash::Forward, block.last + 1), (Slash::Backward, block.first.wrapping_sub(1))];
            let neighbours = sides.into_iter().filter_map(|(side, at)| Some((side, dependent(at)?)));
            let Some((side, other)) = neighbours.min_by_key(|(_, other)| relations::distance(&tokens[other.head]))
            else {
                break;
            };
            if governors[other.head].is_some_and(|governor| governor != head) {
                reattached.push((other.head, head));
            }
            block = join(block, side, other, &tokens[other.head], writer);
        }
        (blocks[block.first], blocks[block.last]) = (block, block);
    }
    Ok(Structure { root: blocks.first().map(|block| block.part), reattached })
}

/// `side` is the slash that the head would need to take the dependent.
fn join(head: Block, side: Slash, dependent: Block, token: &Token, writer: &mut Writer) -> Block {
    let (role, category) = relations::attach(head.category, token.relation, dependent.category);
    let part = match role {
        Role::Argument(taken) => {
            writer.apply(head.part, side, dependent.part, Annotate::Arguments, |types| taken.intern(types))
        }
        Role::Functor => {
            writer.apply(dependent.part, side.flipped(), head.part, Annotate::All, |types| head.category.intern(types))
        }
    };
    let (left, right) = side.orient(head, dependent);
    Block { head: head.head, first: left.first, last: right.last, part, category }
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
