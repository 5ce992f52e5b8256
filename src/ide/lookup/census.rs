//! What the advice on a failing phrase needs to know of the whole grammar.

use crate::grammar::{Type, TypeId};
use crate::ide::snapshot::{Derived, Snapshot};

const SENTENCE_NAMES: [&str; 2] = ["s", "S"];

#[derive(Debug)]
pub struct Census {
    /// How many words have each type.
    pub words: Vec<usize>,
    /// Whether any entry gives a goal, features apart, once it has taken all of its arguments.
    pub yields_goal: bool,
    /// The constant `s` or `S`, if an entry yields it.
    pub sentence: Option<TypeId>,
}

impl Derived for Census {
    const OUTLIVES_CHECKS: bool = true;

    fn derive(snapshot: &Snapshot) -> Self {
        let (grammar, types) = (snapshot.grammar(), snapshot.grammar().types());
        let mut words = vec![0; types.len()];
        for (_, ty) in grammar.assignments() {
            words[ty.index()] += 1;
        }
        let mut is_yielded: Vec<bool> = words.iter().map(|&count| count > 0).collect();
        for ty in types.ids().rev() {
            if let Type::Functor { result, .. } = types[ty] {
                is_yielded[result.index()] |= is_yielded[ty.index()];
            }
        }
        let mut usual = SENTENCE_NAMES.iter().filter_map(|name| types.find_constant(name));
        let sentence = usual.find(|ty| is_yielded[ty.index()]);
        let is_goal = |ty| grammar.goals().iter().any(|&goal| types.outline(goal) == types.outline(ty));
        let yields_goal = types.ids().any(|ty| is_yielded[ty.index()] && is_goal(ty));
        Self { words, yields_goal, sentence }
    }
}
