//! From the unifier's terms to hash-consed types, with variables named by the text alone.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Corpus;
use super::typing::Typing;
use super::unifier::{Shape, Term, Unifier};
use crate::grammar::{Grammar, Type, TypeId, Types, Variable, WordId};

/// Writes terms into a table of types. Variables are numbered in the order in which they are printed.
pub struct Extractor<'a> {
    unifier: &'a Unifier,
    written: &'a Types,
    done: Vec<Option<TypeId>>,
    /// The numbers that the text has taken, and the classes that keep one of them.
    reserved: FxHashSet<u32>,
    named: FxHashMap<Term, u32>,
    last_number: u32,
    pending: Vec<Term>,
}

impl<'a> Extractor<'a> {
    pub fn new(unifier: &'a Unifier, written: &'a Types) -> Self {
        let (reserved, named) = Default::default();
        Self { unifier, written, done: vec![None; unifier.len()], reserved, named, last_number: 0, pending: Vec::new() }
    }

    pub fn extract(&mut self, term: Term, types: &mut Types) -> TypeId {
        let mut class = self.unifier.find(term);
        loop {
            if let Some(ty) = self.done[class.index()] {
                let Some(whole) = self.pending.pop() else { return ty };
                class = whole;
                continue;
            }
            let ty = match self.unifier.shape(class) {
                Shape::Variable => {
                    types.variable(self.named.get(&class).copied().unwrap_or_else(|| self.next_number()))
                }
                Shape::Constant(constant) => match self.written[constant] {
                    Type::Constant(name) => types.constant(self.written.name(name)),
                    other => types.intern(other),
                },
                Shape::Functor { slash, result, argument } => {
                    let (result, argument) = (self.unifier.find(result), self.unifier.find(argument));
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
        }
    }

    fn next_number(&mut self) -> u32 {
        self.last_number += 1;
        while self.reserved.contains(&self.last_number) {
            self.last_number += 1;
        }
        self.last_number
    }
}

impl Typing {
    /// The grammar that gives each of `words` its assigned types, and then the terms that `learned` adds.
    /// An entry that only leaves room is for `learned` to add.
    pub fn grammar(
        &mut self,
        corpus: &Corpus,
        words: &[WordId],
        mut learned: impl FnMut(&Typing, WordId, &mut Vec<Term>),
    ) -> Grammar {
        self.attempt(|typing| {
            let (mut terms, mut ends) = (Vec::with_capacity(words.len()), Vec::with_capacity(words.len()));
            for &word in words {
                for &(ty, _) in corpus.assigned(word).iter().filter(|&&(ty, _)| !corpus.is_room(ty)) {
                    terms.push(typing.written(corpus, ty));
                }
                learned(typing, word, &mut terms);
                ends.push(terms.len());
            }
            let goal = typing.written(corpus, corpus.goal());
            let mut variables = typing.written_variables(corpus);
            variables.retain(|(variable, _)| matches!(variable, Variable::Numbered(_)));
            variables.sort_unstable();

            let mut extractor = Extractor::new(&typing.unifier, corpus.types());
            for &(variable, term) in &variables {
                let Variable::Numbered(number) = variable else { continue };
                extractor.reserved.insert(number);
                extractor.named.entry(typing.unifier.find(term)).or_insert(number);
            }
            let mut types = Types::default();
            let goal = extractor.extract(goal, &mut types);
            let entries: Vec<TypeId> = terms.iter().map(|&term| extractor.extract(term, &mut types)).collect();
            let mut grammar = Grammar::new(corpus.vocabulary().clone(), types, goal);
            let mut start = 0;
            for (&word, end) in words.iter().zip(ends) {
                grammar.set_entries(word, &entries[std::mem::replace(&mut start, end)..end]);
            }
            variables.extend(
                typing
                    .written_variables(corpus)
                    .into_iter()
                    .filter(|(variable, _)| !matches!(variable, Variable::Numbered(_))),
            );
            for (variable, term) in variables {
                let ty = extractor.extract(term, grammar.types_mut());
                grammar.bind(variable, ty);
            }
            grammar
        })
    }

    /// The grammar of the tied words.
    pub fn tied_grammar(&mut self, corpus: &Corpus, words: &[WordId]) -> Grammar {
        self.grammar(corpus, words, |typing, word, terms| terms.extend(typing.known_entry(word)))
    }
}
