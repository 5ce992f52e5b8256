//! From the unifier's terms to hash-consed types, with variables named by the text alone.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::equations::Equations;
use super::unifier::{Shape, Term, Unifier};
use crate::corpus::Corpus;
use crate::grammar::{Atom, Grammar, Name, TypeId, Types, Value, Variable, WordId};

/// Chooses the variable for a class of terms that nothing has bound.
pub trait Naming {
    fn variable(&mut self, class: Term, types: &mut Types) -> TypeId;
}

/// Numbers variables in the order in which they are printed.
#[derive(Default)]
pub struct Numbering {
    /// The numbers that the text has taken, and the classes that keep one of them.
    reserved: FxHashSet<u32>,
    named: FxHashMap<Term, u32>,
    last: u32,
}

impl Naming for Numbering {
    fn variable(&mut self, class: Term, types: &mut Types) -> TypeId {
        if let Some(&number) = self.named.get(&class) {
            return types.variable(number);
        }
        self.last += 1;
        while self.reserved.contains(&self.last) {
            self.last += 1;
        }
        types.variable(self.last)
    }
}

/// Writes terms into a table of types, each class once.
pub struct Extractor<'a, N = Numbering> {
    pub naming: N,
    written: &'a Types,
    /// The type of each class, by its index, and the classes that have one.
    done: Vec<Option<TypeId>>,
    classes: Vec<Term>,
    pending: Vec<Term>,
}

impl<'a> Extractor<'a> {
    /// `written` is the table that the unifier's constants are of.
    pub fn new(written: &'a Types) -> Self {
        Self::with_naming(written, Numbering::default())
    }
}

impl<'a, N: Naming> Extractor<'a, N> {
    pub fn with_naming(written: &'a Types, naming: N) -> Self {
        Self { naming, written, done: Vec::new(), classes: Vec::new(), pending: Vec::new() }
    }

    pub fn extract(&mut self, unifier: &Unifier, term: Term, types: &mut Types) -> TypeId {
        self.done.resize(unifier.len(), None);
        let mut class = unifier.find(term);
        loop {
            if let Some(ty) = self.done[class.index()] {
                let Some(whole) = self.pending.pop() else { return ty };
                class = whole;
                continue;
            }
            let ty = match unifier.shape(class) {
                Shape::Variable => self.naming.variable(class, types),
                Shape::Constant(constant) => types.copy_leaf(self.written, constant),
                Shape::Atom { stem, first, count } => self.atom(unifier, stem, first.slots(count), types),
                Shape::Value { .. } => unreachable!("a value is only in a slot"),
                Shape::Functor { slash, result, argument } => {
                    let (result, argument) = (unifier.find(result), unifier.find(argument));
                    let (Some(done_result), Some(done_argument)) =
                        (self.done[result.index()], self.done[argument.index()])
                    else {
                        let (left, right) = slash.orient(result, argument);
                        self.pending.push(class);
                        class = if self.done[left.index()].is_none() { left } else { right };
                        continue;
                    };
                    types.functor(slash, done_result, done_argument)
                }
            };
            self.done[class.index()] = Some(ty);
            self.classes.push(class);
        }
    }

    /// A feature whose value is not known is left out, and so fits any.
    fn atom(&self, unifier: &Unifier, stem: Name, slots: impl Iterator<Item = Term>, types: &mut Types) -> TypeId {
        let mut values = SmallVec::new();
        for (feature, slot) in (0..).zip(slots) {
            if let Shape::Value { value, .. } = unifier.shape(slot) {
                values.push((feature, Value::Known(value)));
            }
        }
        types.copy_atom(self.written, &Atom { stem, values })
    }

    /// The classes written since the last call, parts before wholes, each with its type. They stay known while the
    /// unifier changes, so each whose type does must be given to [`Extractor::forget_class`].
    pub fn take_written(&mut self) -> Vec<(Term, TypeId)> {
        self.classes.drain(..).filter_map(|class| Some((class, self.done[class.index()]?))).collect()
    }

    pub fn forget_class(&mut self, class: Term) {
        self.done[class.index()] = None;
    }

    /// Forgets the classes written so far, as it must before the unifier changes.
    pub fn forget(&mut self) {
        for class in self.classes.drain(..) {
            self.done[class.index()] = None;
        }
    }
}

impl Equations {
    /// The grammar that gives each of `words` its assigned types, and then the terms that `learned` adds.
    /// An entry that only leaves room is for `learned` to add.
    pub fn grammar(
        &mut self,
        corpus: &Corpus,
        words: &[WordId],
        mut learned: impl FnMut(&Equations, WordId, &mut Vec<Term>),
    ) -> Grammar {
        self.attempt(|equations| {
            let (mut terms, mut ends) = (Vec::with_capacity(words.len()), Vec::with_capacity(words.len()));
            for &word in words {
                for &(ty, _) in corpus.assigned(word).iter().filter(|&&(ty, _)| !corpus.is_room(ty)) {
                    terms.push(equations.written(corpus, ty));
                }
                learned(equations, word, &mut terms);
                ends.push(terms.len());
            }
            let goal = equations.written(corpus, corpus.goal());
            let mut variables = equations.written_variables(corpus);
            variables.retain(|(variable, _)| matches!(variable, Variable::Numbered(_)));
            variables.sort_unstable();

            let mut extractor = Extractor::new(corpus.types());
            for &(variable, term) in &variables {
                let Variable::Numbered(number) = variable else { continue };
                extractor.naming.reserved.insert(number);
                extractor.naming.named.entry(equations.unifier.find(term)).or_insert(number);
            }
            let mut types = Types::default();
            let goal = extractor.extract(&equations.unifier, goal, &mut types);
            let entries: Vec<TypeId> =
                terms.iter().map(|&term| extractor.extract(&equations.unifier, term, &mut types)).collect();
            let mut grammar = Grammar::new(corpus.vocabulary().clone(), types, goal);
            let mut start = 0;
            for (&word, end) in words.iter().zip(ends) {
                grammar.set_entries(word, &entries[std::mem::replace(&mut start, end)..end]);
            }
            variables.extend(
                equations
                    .written_variables(corpus)
                    .into_iter()
                    .filter(|(variable, _)| !matches!(variable, Variable::Numbered(_))),
            );
            for (variable, term) in variables {
                let ty = extractor.extract(&equations.unifier, term, grammar.types_mut());
                grammar.bind(variable, ty);
            }
            grammar
        })
    }

    /// The grammar of the words that have one type.
    pub fn rigid_grammar(&mut self, corpus: &Corpus, words: &[WordId]) -> Grammar {
        self.grammar(corpus, words, |equations, word, terms| terms.extend(equations.known_entry(word)))
    }
}
