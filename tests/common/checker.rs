//! Membership and equality of grammars, straight from the definitions.

use std::collections::{BTreeMap, BTreeSet};

use super::model::{Lexicon, Side, Tree, Ty};

impl Lexicon {
    /// Whether the phrase has the goal type or, if it is annotated as a whole, that type.
    pub fn generates(&self, phrase: &Tree) -> bool {
        let types = self.types(phrase);
        if let Tree::Annotated(..) = phrase { !types.is_empty() } else { types.contains(&Ty::atom("t")) }
    }

    /// Every type of the phrase. A variable is one more primitive type here.
    pub fn types(&self, phrase: &Tree) -> BTreeSet<Ty> {
        match phrase {
            Tree::Word(word) => self.0.get(word).cloned().unwrap_or_default(),
            Tree::Apply(side, left, right) => results(*side, &self.types(left), &self.types(right)),
            Tree::Annotated(inner, ty) => self.types(inner).into_iter().filter(|found| found == ty).collect(),
            Tree::Open(items) => {
                // By width less one, then by start.
                let mut chart = vec![items.iter().map(|item| self.types(item)).collect::<Vec<_>>()];
                for width in 2..=items.len() {
                    let cell = |start: usize| {
                        let cuts = itertools::iproduct!(1..width, Side::BOTH);
                        cuts.flat_map(|(cut, side)| {
                            results(side, &chart[cut - 1][start], &chart[width - cut - 1][start + cut])
                        })
                        .collect()
                    };
                    chart.push((0..=items.len() - width).map(cell).collect());
                }
                chart.swap_remove(items.len() - 1).swap_remove(0)
            }
        }
    }

    /// Whether the grammars are the same up to a renaming of variables.
    pub fn is_variant_of(&self, other: &Self) -> bool {
        let counts = |lexicon: &Self| lexicon.assignments().map(|(word, _)| word.clone()).collect::<Vec<_>>();
        let entries: Vec<_> = self.assignments().map(|(word, ty)| (&**word, ty)).collect();
        counts(self) == counts(other) && embeds(&entries, other, Renaming::default())
    }
}

fn results(side: Side, left: &BTreeSet<Ty>, right: &BTreeSet<Ty>) -> BTreeSet<Ty> {
    let (functors, arguments) = side.order(left, right);
    let result = |functor: &Ty| match functor {
        Ty::Functor(takes, result, argument) if *takes == side && arguments.contains(argument) => {
            Some((**result).clone())
        }
        _ => None,
    };
    functors.iter().filter_map(result).collect()
}

/// One-to-one: the map each way.
#[derive(Clone, Default)]
struct Renaming([BTreeMap<Ty, Ty>; 2]);

impl Renaming {
    fn extend(&mut self, a: &Ty, b: &Ty) -> bool {
        match (a, b) {
            (Ty::Functor(side, r, x), Ty::Functor(other, s, y)) => {
                side == other && self.extend(r, s) && self.extend(x, y)
            }
            _ if a.is_variable() && b.is_variable() => {
                self.0[0].entry(a.clone()).or_insert(b.clone()) == b
                    && self.0[1].entry(b.clone()).or_insert(a.clone()) == a
            }
            _ => a == b,
        }
    }
}

/// Whether the renaming can be extended to take each of the entries to one of `target`.
fn embeds(entries: &[(&str, &Ty)], target: &Lexicon, mut renaming: Renaming) -> bool {
    for (index, &(word, ty)) in entries.iter().enumerate() {
        let candidates = &target.0[word];
        if candidates.len() > 1 {
            return candidates.iter().any(|candidate| {
                let mut renaming = renaming.clone();
                renaming.extend(ty, candidate) && embeds(&entries[index + 1..], target, renaming)
            });
        }
        if !candidates.iter().all(|only| renaming.extend(ty, only)) {
            return false;
        }
    }
    true
}
