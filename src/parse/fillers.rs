//! The types that would fill the place of an unknown word: the chart read from the root downwards.

use super::{Chart, Span};
use crate::grammar::{Grammar, Phrase, Type, TypeId, Types};

/// How many types a constituent may ask for when new ones are made, which would otherwise multiply.
const BEAM: usize = 4;

/// The table in which the types that a constituent must have are looked for.
enum Table<'a> {
    Known(&'a Grammar),
    Growing(&'a mut Grammar),
}

impl Table<'_> {
    fn grammar(&self) -> &Grammar {
        match self {
            Self::Known(grammar) => grammar,
            Self::Growing(grammar) => grammar,
        }
    }

    fn get(&mut self, ty: Type) -> Option<TypeId> {
        match self {
            Self::Known(grammar) => grammar.types().find(ty),
            Self::Growing(grammar) => Some(grammar.types_mut().intern(ty)),
        }
    }
}

impl Chart<'_> {
    /// Every type of the grammar with which the word at `position` would make the phrase last parsed pass.
    pub fn fillers(&self, position: usize, phrase: &Phrase, written: &Types) -> Vec<TypeId> {
        self.wanted_at(position, phrase, written, Table::Known(self.grammar))
    }

    /// A few such types, which are added to the table of `copy`, a clone of the grammar.
    pub fn new_fillers(&self, position: usize, phrase: &Phrase, written: &Types, copy: &mut Grammar) -> Vec<TypeId> {
        let is_fully_written = |&ty: &TypeId| {
            written.is_ground(ty) && written.subtypes([ty]).iter().all(|&part| written[part] != Type::Wildcard)
        };
        copy.types_mut().import(written, phrase.annotations().filter(is_fully_written));
        self.wanted_at(position, phrase, written, Table::Growing(copy))
    }

    fn wanted_at(&self, position: usize, phrase: &Phrase, written: &Types, mut table: Table) -> Vec<TypeId> {
        let forest = &self.forest;
        let mut wanted = vec![Vec::new(); forest.spans().len()];
        wanted[forest.root()] =
            if phrase.is_sentence() { vec![self.grammar.goal()] } else { table.grammar().types().ids().collect() };
        for span in (0..wanted.len()).rev() {
            let mut results = std::mem::take(&mut wanted[span]);
            results.sort_unstable();
            results.dedup();
            if let (Table::Growing(_), Span::Word(_) | Span::Compound) = (&table, forest.spans()[span]) {
                results.truncate(BEAM);
            }
            match forest.spans()[span] {
                _ if results.is_empty() => {}
                Span::Word(_) => return results,
                Span::Annotated { inner, annotation } => {
                    results.retain(|&ty| table.grammar().fits(ty, written, annotation));
                    wanted[inner] = results;
                }
                Span::Compound => {
                    for (slash, functor, argument) in forest.splits(span).flat_map(|split| split.applications()) {
                        if forest.words(functor).contains(&position) {
                            let pairs = itertools::iproduct!(&results, self.types(argument));
                            let types = pairs.map(|(&result, &argument)| Type::Functor { slash, result, argument });
                            wanted[functor].extend(types.filter_map(|ty| table.get(ty)));
                        } else {
                            let parts =
                                self.types(functor).iter().filter_map(|&ty| self.grammar.types().parts(ty, slash));
                            let useful = parts.filter(|(result, _)| results.binary_search(result).is_ok());
                            wanted[argument].extend(useful.map(|(_, argument)| argument));
                        }
                    }
                }
            }
        }
        Vec::new()
    }
}
