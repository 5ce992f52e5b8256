//! Structures, partial structures and strings, stored flat so that no walk needs recursion.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Slash, TypeId, Types, WordId};

/// One node of a phrase. Its daughters are the subphrases that end just before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Word(WordId),
    /// Two daughters, of which the slash names the functor.
    Apply(Slash),
    /// This many daughters side by side, two or more, with their structure left open.
    Open(u32),
    /// One daughter, which has this type.
    Annotate(TypeId),
}

impl Node {
    pub fn daughters(self) -> usize {
        match self {
            Self::Word(_) => 0,
            Self::Annotate(_) => 1,
            Self::Apply(_) => 2,
            Self::Open(count) => count as usize,
        }
    }
}

/// A phrase as its nodes in post-order. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Phrase {
    nodes: Arc<[Node]>,
    word_count: u32,
    is_full: bool,
}

impl Phrase {
    /// `nodes` must be one whole tree in post-order.
    pub fn new(nodes: &[Node]) -> Self {
        assert_eq!(nodes.iter().map(|node| node.daughters()).sum::<usize>() + 1, nodes.len(), "a phrase is one tree");
        let word_count = nodes.iter().filter(|node| matches!(node, Node::Word(_))).count() as u32;
        Self { nodes: nodes.into(), word_count, is_full: !nodes.iter().any(|node| matches!(node, Node::Open(_))) }
    }

    /// The plain string of one or more words.
    pub fn string(words: impl IntoIterator<Item = WordId>) -> Self {
        let mut nodes: SmallVec<[Node; 32]> = words.into_iter().map(Node::Word).collect();
        if nodes.len() > 1 {
            nodes.push(Node::Open(nodes.len() as u32));
        }
        Self::new(&nodes)
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn words(&self) -> impl Iterator<Item = WordId> + '_ {
        self.nodes.iter().filter_map(|node| match node {
            Node::Word(word) => Some(*word),
            _ => None,
        })
    }

    pub fn word_count(&self) -> usize {
        self.word_count as usize
    }

    pub fn annotations(&self) -> impl Iterator<Item = TypeId> + '_ {
        self.nodes.iter().filter_map(|node| match node {
            Node::Annotate(ty) => Some(*ty),
            _ => None,
        })
    }

    /// Whether an annotation holds a variable. `written` is the table of its types.
    pub fn writes_variables(&self, written: &Types) -> bool {
        self.annotations().any(|ty| !written.is_ground(ty))
    }

    /// Whether no structure is left open.
    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// Whether the whole phrase must have the goal type, for want of an annotation.
    pub fn is_sentence(&self) -> bool {
        !matches!(self.nodes.last(), Some(Node::Annotate(_)))
    }

    /// For each node, the index of the first node of its subphrase.
    pub fn starts(&self) -> Vec<usize> {
        let mut starts: Vec<usize> = Vec::with_capacity(self.nodes.len());
        for (index, node) in self.nodes.iter().enumerate() {
            starts.push((0..node.daughters()).fold(index, |start, _| starts[start - 1]));
        }
        starts
    }

    /// For each node, the positions of its words.
    pub fn word_ranges(&self) -> Vec<Range<usize>> {
        let (starts, mut ranges, mut end) = (self.starts(), Vec::<Range<usize>>::new(), 0);
        for (node, start) in self.nodes.iter().zip(starts) {
            let first = ranges.get(start).map_or(end, |words| words.start);
            end += usize::from(matches!(node, Node::Word(_)));
            ranges.push(first..end);
        }
        ranges
    }

    /// This full structure, with the annotations of `phrase`, which it fits, that `keeps` lets through.
    pub fn annotated_like(&self, phrase: &Phrase, keeps: impl Fn(TypeId) -> bool) -> Phrase {
        let mut annotations = (phrase.nodes.iter().zip(phrase.word_ranges()))
            .filter(|(node, _)| matches!(node, Node::Annotate(ty) if keeps(*ty)))
            .peekable();
        let mut nodes = Vec::new();
        for (&node, words) in self.nodes.iter().zip(self.word_ranges()) {
            nodes.push(node);
            while let Some((&annotation, _)) = annotations.next_if(|(_, annotated)| *annotated == words) {
                nodes.push(annotation);
            }
        }
        Phrase::new(&nodes)
    }

    /// Each way to move the brackets of a part of the application at this node: between `(a b) c` and `a (b c)`.
    pub fn rotations(&self, node: usize) -> Vec<Self> {
        let (nodes, mut rotations) = (self.nodes(), Vec::new());
        let outer @ Node::Apply(_) = nodes[node] else { return rotations };
        let starts = self.starts();
        let (right, left) = (node - 1, starts[node - 1] - 1);
        if let inner @ Node::Apply(_) = nodes[left] {
            rotations.push(Self::new(
                &[&nodes[..left], &nodes[left + 1..node], &[outer, inner], &nodes[node + 1..]].concat(),
            ));
        }
        if let inner @ Node::Apply(_) = nodes[right] {
            let last = starts[right - 1];
            rotations.push(Self::new(
                &[&nodes[..last], &[outer], &nodes[last..right], &[inner], &nodes[node + 1..]].concat(),
            ));
        }
        rotations
    }

    /// The subphrase whose root is the node at `root`.
    pub fn subphrase(&self, root: usize) -> Self {
        Self::new(&self.nodes[self.starts()[root]..=root])
    }
}
