//! What speaks for a head and a relation, if a word's own link is hidden and all the rest of its tree is known.

use super::tree::Tree;
use crate::weights::hash::{Key, key};

pub type Features = [Key; 24];

/// The heads that a word may have, with the features of each. The first is `own`.
pub fn options(tree: &Tree, position: usize, own: usize) -> (Vec<usize>, Vec<Features>) {
    let in_reach = tree.heads_in_reach(position);
    let others = in_reach.iter().copied().filter(|&head| head != own && tree.words[head].has_letters);
    let heads: Vec<usize> = std::iter::once(own).chain(others).collect();
    let features = heads.iter().map(|&head| features(tree, position, head, in_reach.contains(&head))).collect();
    (heads, features)
}

fn features(tree: &Tree, position: usize, head_position: usize, is_in_reach: bool) -> Features {
    let (word, head, span) = (&tree.words[position], &tree.words[head_position], &tree.spans[position]);
    let is_before = position < head_position;
    let gap = if is_before { head_position.abs_diff(span.end) } else { span.start.abs_diff(head_position + 1) };
    let side = Key::from(is_before);
    let distance = key([side, Key::from((gap + 1).ilog2()), Key::from(gap == 2)]);
    let tags = key([side, word.tag, head.tag]);
    let (before, after) = (tree.at(span.start.wrapping_sub(1)), tree.at(span.end));

    // The first and the last dependent are where languages put their prepositions, postpositions and conjunctions.
    let dependents = &tree.dependents[position];
    let [first, last] = [dependents.first(), dependents.last()].map(|it| it.map(|&it| tree.at(it)).unwrap_or_default());
    let roles = set_of_roles(tree, dependents.iter().copied());

    let siblings = tree.dependents[head_position].iter().copied().filter(|&other| other != position);
    let nearest = |is_wanted: &dyn Fn(&usize) -> bool| {
        let nearest = siblings.clone().filter(is_wanted).min_by_key(|other| other.abs_diff(position));
        nearest.map_or(0, |other| tree.words[other].role())
    };
    let inner = nearest(&|other| (position.min(head_position)..position.max(head_position)).contains(other));
    let outer = nearest(&|&other| (other < position) == is_before);

    let features = [
        key([distance, Key::from(is_in_reach)]),
        tags,
        key([tags, distance]),
        key([side, word.form]),
        key([side, word.form, head.tag]),
        key([side, word.tag, head.form]),
        key([side, word.form, head.form]),
        key([side, word.shape, head.tag]),
        key([side, word.tag, head.shape]),
        key([tags, head.role()]),
        key([side, roles]),
        key([tags, roles]),
        key([tags, set_of_roles(tree, siblings.clone())]),
        key([tags, first.role(), first.tag]),
        key([tags, last.role(), last.tag]),
        key([distance, first.form, head.tag]),
        key([side, first.form, head.form]),
        key([distance, last.form, head.tag]),
        key([tags, inner]),
        key([tags, outer]),
        key([tags, before.tag, after.tag]),
        key([distance, word.form, before.form]),
        key([distance, word.form, after.form]),
        key([tags, tree.at(head_position.wrapping_sub(1)).tag, tree.at(head_position + 1).tag]),
    ];
    std::array::from_fn(|index| key([index as Key, features[index]]))
}

/// A bit for each relation that these words have.
fn set_of_roles(tree: &Tree, positions: impl Iterator<Item = usize>) -> Key {
    positions.fold(0, |set, position| set | 1 << (tree.words[position].role() % Key::from(Key::BITS)))
}
