//! The types that would fill the place of an unknown word: the chart read from the root downwards.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::type_set::TypeSet;
use super::{Chart, Semiring, Span};
use crate::grammar::{Entry, Phrase, Slash, Type, TypeId, Types, WordId};

/// How many types a constituent may ask for when new ones are made, which would otherwise multiply.
const BEAM: usize = 4;
/// Speed only. Past this many types for a constituent, which is past the beam, its functors are found in an index.
const FEW_RESULTS: usize = 2 * BEAM;

/// Where matching by id would miss some, a grammar with at most this many types of entries has each of them tried.
const TRIED: usize = 200;
/// The steps for one such trial.
const TRIAL_STEPS: u64 = 2_000_000;
const MOST_UNDECIDED: usize = 8;

/// The table in which the types that a constituent must have are looked for.
enum Table<'a> {
    Known(&'a Types),
    Growing(&'a mut Types),
}

impl Table<'_> {
    fn types(&self) -> &Types {
        match self {
            Self::Known(types) => types,
            Self::Growing(types) => types,
        }
    }

    fn get(&mut self, ty: Type) -> Option<TypeId> {
        match self {
            Self::Known(types) => types.find(ty),
            Self::Growing(types) => Some(types.intern(ty)),
        }
    }
}

impl<S: Semiring> Chart<'_, S> {
    /// Types of the grammar with which the unknown word at `position` would make the phrase last parsed pass.
    /// In a classical grammar, these are all that there are.
    pub fn fillers(&self, position: usize, phrase: &Phrase, written: &Types) -> Vec<TypeId> {
        let mut found = self.wanted_at(position, phrase, written, Table::Known(self.table()));
        found.retain(|ty| ty.index() < self.grammar.types().len());
        if self.matches_by_id() {
            return found;
        }
        let attested = self.grammar.assignments().map(|(_, ty)| ty).unique().take(TRIED + 1).collect_vec();
        if let Some(word) = phrase.words().nth(position).filter(|_| attested.len() <= TRIED) {
            found = self.passing_with(word, attested, phrase, written).sorted().collect();
        }
        found
    }

    /// Whether the phrase last parsed met no generic, feature or rule besides application, nor could have.
    pub fn matches_by_id(&self) -> bool {
        !self.is_linking
    }

    /// Those of the types with which the phrase passes if the word has them, each tried when it is asked for.
    /// A few trials that run out of steps end it.
    pub fn passing_with(
        &self,
        word: WordId,
        types: impl IntoIterator<Item = TypeId>,
        phrase: &Phrase,
        written: &Types,
    ) -> impl Iterator<Item = TypeId> {
        let (mut chart, mut undecided) = (Chart::new(self.grammar, self.options.senses).with_steps(TRIAL_STEPS), 0);
        let trials = types.into_iter().map_while(move |ty| {
            let passes = chart.decide(phrase, written, Some(Entry { word, ty }));
            undecided += usize::from(passes.is_none());
            (undecided <= MOST_UNDECIDED).then_some((ty, passes))
        });
        trials.filter(|&(_, passes)| passes == Some(true)).map(|(ty, _)| ty)
    }

    /// A few such types that need not be the grammar's, with their table.
    pub fn new_fillers(&self, position: usize, phrase: &Phrase, written: &Types) -> (Vec<TypeId>, Types) {
        let mut types = self.table().clone();
        types.import(written, phrase.annotations().filter(|&ty| written.is_ground(ty) && !written.has_wildcard(ty)));
        (self.wanted_at(position, phrase, written, Table::Growing(&mut types)), types)
    }

    /// By application, and matching by id.
    fn wanted_at(&self, position: usize, phrase: &Phrase, written: &Types, mut table: Table) -> Vec<TypeId> {
        let (forest, mut takers) = (&self.forest, None);
        let mut wanted = vec![TypeSet::default(); forest.spans().len()];
        wanted[forest.root()] =
            if phrase.is_sentence() { self.goals().iter().copied().collect() } else { table.types().ids().collect() };
        for span in (0..wanted.len()).rev() {
            let mut results = std::mem::take(&mut wanted[span]).to_vec();
            if let (Table::Growing(_), Span::Word(_) | Span::Compound) = (&table, forest.spans()[span]) {
                results.truncate(BEAM);
            }
            match forest.spans()[span] {
                _ if results.is_empty() => {}
                Span::Word(_) => return results,
                Span::Annotated { inner, annotation } => {
                    results.retain(|&ty| self.grammar.fits_in(table.types(), ty, written, annotation));
                    wanted[inner] = results.into_iter().collect();
                }
                Span::Compound => {
                    let is_result = TypeSet::from_iter(results.iter().copied());
                    for (slash, functor, argument) in forest.splits(span).flat_map(|split| split.applications()) {
                        if !forest.words(functor).contains(&position) {
                            let parts = self.types(functor).iter().filter_map(|&ty| self.table().parts(ty, slash));
                            let useful = parts.filter(|&(result, _)| is_result.contains(result));
                            wanted[argument].extend(useful.map(|(_, argument)| argument));
                            continue;
                        }
                        // A schema is the type of a word that goes with anything, and so is nobody's argument.
                        let arguments = self.types(argument).iter().filter(|&&ty| !self.table().is_schema(ty));
                        if results.len() > FEW_RESULTS {
                            let takers = takers.get_or_insert_with(|| takers_of(table.types()));
                            for &argument in arguments {
                                let takers = takers.get(&(slash, argument)).into_iter().flatten();
                                let useful = takers.filter(|taker| is_result.contains(taker.result));
                                wanted[functor].extend(useful.map(|taker| taker.functor));
                            }
                        } else {
                            let pairs = itertools::iproduct!(&results, arguments);
                            let types = pairs.map(|(&result, &argument)| Type::Functor { slash, result, argument });
                            wanted[functor].extend(types.filter_map(|ty| table.get(ty)));
                        }
                    }
                }
            }
        }
        Vec::new()
    }
}

struct Taker {
    functor: TypeId,
    result: TypeId,
}

/// The functors of a table, by their slash and argument.
fn takers_of(types: &Types) -> FxHashMap<(Slash, TypeId), Vec<Taker>> {
    let mut takers = FxHashMap::<_, Vec<_>>::default();
    for functor in types.ids() {
        if let Type::Functor { slash, result, argument } = types[functor] {
            takers.entry((slash, argument)).or_default().push(Taker { functor, result });
        }
    }
    takers
}
