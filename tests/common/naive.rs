//! Unification by substitution, and the papers' GF and RG on top of it. For small inputs only.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;

use super::model::{Lexicon, Tree, Ty};

#[derive(Clone, Debug, Default)]
pub struct Substitution {
    bound: BTreeMap<Ty, Ty>,
    fresh: u32,
}

impl Substitution {
    /// A variable that no test writes.
    pub fn fresh(&mut self) -> Ty {
        self.fresh += 1;
        Ty::atom(&format!("x{}", 1_000_000 + self.fresh))
    }

    pub fn apply(&self, ty: &Ty) -> Ty {
        ty.map(&mut |atom| self.bound.get(atom).map_or_else(|| atom.clone(), |bound| self.apply(bound)))
    }

    /// After `None` the substitution is of no more use.
    pub fn unify(&mut self, a: &Ty, b: &Ty) -> Option<()> {
        match (self.apply(a), self.apply(b)) {
            (a, b) if a == b => Some(()),
            (variable, ty) | (ty, variable) if variable.is_variable() => {
                (!occurs(&variable, &ty)).then(|| _ = self.bound.insert(variable, ty))
            }
            (Ty::Functor(side, r, x), Ty::Functor(other, s, y)) if side == other => {
                self.unify(&r, &s).and_then(|()| self.unify(&x, &y))
            }
            _ => None,
        }
    }

    /// The type of each use of a word in a full structure, from left to right.
    pub fn uses(&mut self, structure: &Tree) -> Option<Vec<(Rc<str>, Ty)>> {
        let whole = if let Tree::Annotated(..) = structure { self.fresh() } else { Ty::atom("t") };
        self.uses_as(structure, whole)
    }

    fn uses_as(&mut self, structure: &Tree, ty: Ty) -> Option<Vec<(Rc<str>, Ty)>> {
        match structure {
            Tree::Word(word) => Some(vec![(word.clone(), ty)]),
            Tree::Annotated(inner, written) => self.unify(&ty, written).and_then(|()| self.uses_as(inner, ty)),
            Tree::Apply(side, left, right) => {
                let argument = self.fresh();
                let types = side.order(Ty::functor(*side, ty, argument.clone()), argument);
                Some([self.uses_as(left, types.0)?, self.uses_as(right, types.1)?].concat())
            }
            Tree::Open(_) => panic!("not a full structure: {structure}"),
        }
    }

    pub fn lexicon<'a>(&self, entries: impl IntoIterator<Item = (&'a Rc<str>, &'a Ty)>) -> Lexicon {
        let mut lexicon = Lexicon::default();
        entries.into_iter().for_each(|(word, ty)| lexicon.assign(word, self.apply(ty)));
        lexicon
    }
}

fn occurs(variable: &Ty, ty: &Ty) -> bool {
    ty == variable
        || matches!(ty, Ty::Functor(_, result, argument) if occurs(variable, result) || occurs(variable, argument))
}

pub fn unifiable(a: &Ty, b: &Ty) -> bool {
    Substitution::default().unify(a, b).is_some()
}

/// GF(D), unless annotations contradict one another.
pub fn general_form(structures: &[Tree]) -> Option<Lexicon> {
    let mut substitution = Substitution::default();
    let uses: Vec<_> =
        structures.iter().unique().map(|structure| substitution.uses(structure)).collect::<Option<_>>()?;
    Some(substitution.lexicon(uses.iter().flatten().map(|(word, ty)| (word, ty))))
}

/// RG(D).
pub fn rg(structures: &[Tree]) -> Option<Lexicon> {
    rg2(&Lexicon::default(), structures)
}

/// RG₂(G, D).
pub fn rg2(grammar: &Lexicon, structures: &[Tree]) -> Option<Lexicon> {
    let mut substitution = Substitution::default();
    let mut uses: Vec<_> = grammar.assignments().map(|(word, ty)| (word.clone(), ty.clone())).collect();
    for structure in structures {
        uses.extend(substitution.uses(structure)?);
    }
    let mut entries = BTreeMap::new();
    for (word, ty) in uses {
        substitution.unify(entries.entry(word).or_insert(ty.clone()), &ty)?;
    }
    Some(substitution.lexicon(&entries))
}
