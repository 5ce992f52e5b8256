//! A *demand* is what one sample asks of a word's type, whatever the other words are. It is a type in which a
//! wildcard stands for all that the sample leaves open: `John < walks` demands `_\t` of `walks`.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::grammar::{Node, Phrase, Type, TypeId, Types, WordId};

#[derive(Clone, Debug, Default)]
pub struct DemandTable {
    pub types: Types,
    /// What each written type has become in `types`.
    copies: FxHashMap<TypeId, TypeId>,
}

impl DemandTable {
    /// The demand on each word of the phrase, from the last to the first. `written` has the goal and its annotations.
    pub fn read(&mut self, written: &Types, goal: TypeId, phrase: &Phrase, mut visit: impl FnMut(WordId, TypeId)) {
        let (nodes, unknown) = (phrase.nodes(), self.types.intern(Type::Wildcard));
        let starts = if phrase.annotations().next().is_some() { phrase.starts() } else { Vec::new() };
        let annotation = |table: &mut Self, index: usize| match nodes[index] {
            Node::Annotate(ty) if written.is_ground(ty) && !written.is_schema(ty) => Some(table.copy(written, ty)),
            _ => None,
        };
        let whole = if phrase.is_sentence() { self.copy(written, goal) } else { unknown };
        let mut pending: SmallVec<[TypeId; 16]> = smallvec![whole];
        for (index, &node) in nodes.iter().enumerate().rev() {
            let demand = pending.pop().expect("a phrase is a whole tree");
            match node {
                Node::Word(word) => visit(word, demand),
                Node::Annotate(_) => pending.push(annotation(self, index).unwrap_or(demand)),
                Node::Open(count) => pending.extend((0..count).map(|_| unknown)),
                Node::Apply(slash) => {
                    let argument = starts.get(index - 1).map(|&right| slash.orient(right - 1, index - 1).1);
                    let argument = argument.and_then(|node| annotation(self, node)).unwrap_or(unknown);
                    let (left, right) = slash.orient(self.types.functor(slash, demand, argument), unknown);
                    pending.push(left);
                    pending.push(right);
                }
            }
        }
    }

    fn copy(&mut self, written: &Types, ty: TypeId) -> TypeId {
        *self.copies.entry(ty).or_insert_with(|| self.types.import(written, [ty])[&ty])
    }
}
