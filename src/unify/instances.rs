//! One use of a written type, with new unknowns for its generics and its features.

use rustc_hash::FxHashMap;

use super::equations::Equations;
use super::unifier::{Shape, Term};
use crate::corpus::Corpus;
use crate::grammar::{Name, Type, TypeId, Types, Value};

/// Each atom of a type has features of its own. With abbreviations a type can be exponentially long, so past this many
/// parts equal ones are shared.
const MOST_SEPARATE_PARTS: usize = 30_000;

enum Task {
    Visit(TypeId),
    /// The terms of the functor's result and argument are ready.
    Finish(TypeId),
}

impl Equations {
    /// The term of one use of a type that a line writes. Only its variables, such as `x1`, are the same at each use.
    pub fn instance(&mut self, corpus: &Corpus, root: TypeId) -> Term {
        let types = corpus.types();
        let has_features = !types.features().is_empty();
        if !has_features && !types.is_schema(root) {
            return self.written(corpus, root);
        }
        let (mut tasks, mut terms) = (vec![Task::Visit(root)], Vec::new());
        let (mut shared, mut feature_variables) = (FxHashMap::default(), FxHashMap::default());
        let mut parts = 0;
        while let Some(task) = tasks.pop() {
            let (Task::Visit(ty) | Task::Finish(ty)) = task;
            let term = match (task, types[ty]) {
                _ if shared.contains_key(&ty) => shared[&ty],
                (Task::Visit(_), Type::Functor { result, argument, .. }) => {
                    tasks.extend([Task::Finish(ty), Task::Visit(argument), Task::Visit(result)]);
                    continue;
                }
                (Task::Finish(_), Type::Functor { slash, .. }) => {
                    let (argument, result) = terms.pop().zip(terms.pop()).expect("its parts came first");
                    self.unifier.functor(slash, result, argument)
                }
                (_, Type::Generic(_)) => self.unifier.variable(),
                (_, Type::Constant(name)) if has_features => self.atom(types, name, &mut feature_variables),
                _ => self.written(corpus, ty),
            };
            parts += 1;
            if !has_features || parts > MOST_SEPARATE_PARTS || matches!(types[ty], Type::Generic(_)) {
                shared.insert(ty, term);
            }
            terms.push(term);
        }
        terms[0]
    }

    /// A constant with a slot for every declared feature, so that an edit which writes one more changes no term.
    fn atom(&mut self, types: &Types, name: Name, variables: &mut FxHashMap<Name, Term>) -> Term {
        let (stem, values) = types.atom(name).map_or((name, &[][..]), |atom| (atom.stem, &atom.values));
        let count = types.features().len() as u8;
        let slots: Vec<Term> = (0..count)
            .map(|feature| match values.iter().find(|&&(written, _)| written == feature) {
                Some(&(_, Value::Known(value))) => self.unifier.add(Shape::Value { feature, value }),
                _ => self.unifier.variable(),
            })
            .collect();
        for &(feature, value) in values {
            if let Value::Variable(name) = value {
                let slot = slots[usize::from(feature)];
                let first = *variables.entry(name).or_insert(slot);
                self.unifier.unify(first, slot, super::Reason::GIVEN).expect("both are new variables");
            }
        }
        self.unifier.add(Shape::Atom { stem, first: slots[0], count })
    }
}
