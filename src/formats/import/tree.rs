//! A phrase that is built in any order, and then flattened.

use crate::grammar::{Node, Phrase, Slash, TypeId, WordId};

/// A part of a [`Tree`].
#[derive(Clone, Copy, Debug)]
pub struct Part(usize);

#[derive(Clone, Copy, Debug)]
struct Entry {
    node: Node,
    daughters: Option<(Part, Part)>,
    annotation: Option<TypeId>,
    depth: usize,
}

#[derive(Debug, Default)]
pub struct Tree {
    entries: Vec<Entry>,
}

impl Tree {
    pub fn clear(&mut self) {
        self.entries.clear();
    }

    pub fn word(&mut self, word: WordId) -> Part {
        self.add(Entry { node: Node::Word(word), daughters: None, annotation: None, depth: 1 })
    }

    /// With no slash, the bracket is left unmarked.
    pub fn join(&mut self, left: Part, slash: Option<Slash>, right: Part) -> Part {
        let (node, depth) = (slash.map_or(Node::Open(2), Node::Apply), self.depth(left).max(self.depth(right)) + 1);
        self.add(Entry { node, daughters: Some((left, right)), annotation: None, depth })
    }

    pub fn words(&self) -> impl Iterator<Item = WordId> + '_ {
        self.entries.iter().filter_map(|entry| if let Node::Word(word) = entry.node { Some(word) } else { None })
    }

    pub fn annotate(&mut self, part: Part, ty: TypeId) {
        self.entries[part.0].annotation = Some(ty);
    }

    /// How many brackets may stand inside one another when the part is written.
    pub fn depth(&self, part: Part) -> usize {
        self.entries[part.0].depth
    }

    pub fn phrase(&self, root: Part) -> Phrase {
        let (mut nodes, mut pending) =
            (Vec::with_capacity(2 * self.entries.len()), Vec::with_capacity(self.depth(root)));
        pending.push(root);
        while let Some(part) = pending.pop() {
            let entry = self.entries[part.0];
            if let Some(ty) = entry.annotation {
                nodes.push(Node::Annotate(ty));
            }
            nodes.push(entry.node);
            if let Some((left, right)) = entry.daughters {
                pending.extend([left, right]);
            }
        }
        nodes.reverse();
        Phrase::new(&nodes)
    }

    fn add(&mut self, entry: Entry) -> Part {
        self.entries.push(entry);
        Part(self.entries.len() - 1)
    }
}
