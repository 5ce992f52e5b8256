//! The typed samples: those whose annotations give each word a type without variables, as in a treebank.
//!
//! Such a sample neither constrains another nor is constrained by one. So its entries can simply be counted, and an
//! edit costs only the lines that it changes.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::corpus::{Changes, Corpus, LineId};
use crate::grammar::{Entry, Phrase, Type, TypeId, Types, WordId};
use crate::learn::class::Class;
use crate::unify::{Equations, Extractor, Naming, OneType, Reason, Shape, Term, Unifier};

/// The entries that the typed samples give to words without assignments.
#[derive(Clone, Debug)]
pub struct Typed {
    pub class: Class,
    /// Its ids depend on past edits, so nothing may be put in their order.
    types: Types,
    /// The entries of each typed sample, from the left.
    samples: FxHashMap<LineId, Box<[Entry]>>,
    /// How many samples of the corpus these are, without the lone words that are typed by the goal alone.
    annotated: FxHashSet<LineId>,
    /// The definite samples that are not typed.
    others: FxHashSet<LineId>,
    attested: FxHashMap<Entry, Attested>,
    /// The types of each word, in the order of their first uses.
    by_word: Vec<SmallVec<[TypeId; 2]>>,
    /// The assignments by which the samples were read.
    assigned: FxHashMap<WordId, Vec<TypeId>>,
}

#[derive(Clone, Copy, Debug)]
struct Attested {
    count: u32,
    first: Use,
}

/// A sample, and the index of one of its entries.
#[derive(Clone, Copy, Debug)]
struct Use {
    line: LineId,
    index: u32,
}

/// Whether a sample and another can bear on one written variable.
pub fn is_entangled(corpus: &Corpus, phrase: &Phrase) -> bool {
    let has_variables = |word| corpus.assigned(word).iter().any(|&(ty, _)| !corpus.types().is_ground(ty));
    phrase.writes_variables(corpus.types()) || phrase.words().any(has_variables)
}

impl Typed {
    pub fn new(corpus: &Corpus, class: Class) -> Self {
        let (types, samples, annotated, others, attested, by_word) = Default::default();
        let mut typed =
            Self { class, types, samples, annotated, others, attested, by_word, assigned: assignments(corpus) };
        typed.replace(corpus, &[], corpus.sequence());
        typed
    }

    /// Catches up with an edit.
    pub fn update(&mut self, corpus: &Corpus, changes: &Changes) {
        let mut lines: IndexSet<LineId, FxBuildHasher> = changes.added.iter().copied().collect();
        if changes.assignments {
            let before = std::mem::replace(&mut self.assigned, assignments(corpus));
            let words = before.keys().chain(self.assigned.keys()).unique();
            let reassigned = words.filter(|&word| before.get(word) != self.assigned.get(word));
            lines.extend(reassigned.flat_map(|&word| corpus.uses(word)));
        }
        let lines = Vec::from_iter(lines);
        self.replace(corpus, &[&changes.removed[..], &lines].concat(), &lines);
    }

    fn replace(&mut self, corpus: &Corpus, removed: &[LineId], added: &[LineId]) {
        self.by_word.resize(corpus.vocabulary().len(), SmallVec::new());
        let mut unsorted = self.remove(corpus, removed);
        let mut equations = Equations::new(OneType::IfAssigned);
        equations.add_assignments(corpus);
        let mut extractor = Extractor::with_naming(corpus.types(), Wildcards);
        for &line in added.iter().filter(|&&line| corpus.is_definite(line)) {
            let phrase = corpus.sample(line).expect("a definite line is a sample");
            let entries = equations.attempt(|equations| self.entries_of(corpus, phrase, equations, &mut extractor));
            let Some(entries) = entries else {
                self.others.insert(line);
                continue;
            };
            for (index, &entry) in (0..).zip(&entries) {
                if self.count(corpus, entry, Use { line, index }) {
                    unsorted.insert(entry.word);
                }
            }
            self.samples.insert(line, entries);
            if phrase.annotations().next().is_some() {
                self.annotated.insert(line);
            }
        }
        for word in unsorted {
            let mut types = std::mem::take(&mut self.by_word[word.index()]);
            types.sort_by_key(|&ty| self.turn(corpus, self.attested[&Entry { word, ty }].first));
            self.by_word[word.index()] = types;
        }
    }

    /// Takes samples out, and gives the words whose types may now be out of order.
    fn remove(&mut self, corpus: &Corpus, lines: &[LineId]) -> FxHashSet<WordId> {
        let mut orphans = FxHashSet::default();
        for line in lines {
            self.others.remove(line);
            self.annotated.remove(line);
            for entry in self.samples.remove(line).into_iter().flatten() {
                let attested = self.attested.get_mut(&entry).expect("it was counted");
                attested.count -= 1;
                if attested.count == 0 {
                    self.attested.remove(&entry);
                    self.by_word[entry.word.index()].retain(|ty| *ty != entry.ty);
                    orphans.remove(&entry);
                } else if attested.first.line == *line {
                    orphans.insert(entry);
                }
            }
        }
        // These entries have lost their first use, and the samples of their words hold the next.
        let words: FxHashSet<WordId> = orphans.iter().map(|entry| entry.word).collect();
        let mut firsts: FxHashMap<Entry, Use> = FxHashMap::default();
        for &line in words.iter().flat_map(|&word| corpus.uses(word)).unique_with_hasher(FxBuildHasher) {
            let entries = self.samples.get(&line).into_iter().flatten();
            for (index, &entry) in (0..).zip(entries).filter(|(_, entry)| orphans.contains(entry)) {
                let first = firsts.entry(entry).or_insert(Use { line, index });
                *first = std::cmp::min_by_key(*first, Use { line, index }, |&it| self.turn(corpus, it));
            }
        }
        for (entry, first) in firsts {
            self.attested.get_mut(&entry).expect("it is still used").first = first;
        }
        words
    }

    /// Counts one more use of an entry, and says whether that is now its first.
    fn count(&mut self, corpus: &Corpus, entry: Entry, at: Use) -> bool {
        let Some(&Attested { count, first }) = self.attested.get(&entry) else {
            self.attested.insert(entry, Attested { count: 1, first: at });
            self.by_word[entry.word.index()].push(entry.ty);
            return true;
        };
        let is_first = self.turn(corpus, at) < self.turn(corpus, first);
        self.attested.insert(entry, Attested { count: count + 1, first: if is_first { at } else { first } });
        is_first
    }

    /// When a learner comes to a use. An optimal one reads the short samples first.
    fn turn(&self, corpus: &Corpus, Use { line, index }: Use) -> (usize, usize, u32) {
        let length = corpus.sample(line).filter(|_| self.class == Class::Optimal).map_or(0, Phrase::word_count);
        (length, corpus.position(line), index)
    }

    /// `None` unless the structure is typed. `equations` holds the assignments, and is for the caller to undo.
    fn entries_of(
        &mut self,
        corpus: &Corpus,
        structure: &Phrase,
        equations: &mut Equations,
        extractor: &mut Extractor<Wildcards>,
    ) -> Option<Box<[Entry]>> {
        // A feature that is left out is a variable too.
        if !corpus.types().features().is_empty() || is_entangled(corpus, structure) {
            return None;
        }
        equations.add_structure(corpus, structure, Reason::GIVEN).ok()?;
        let learned = structure.words().zip(&equations.leaves).filter(|&(word, _)| corpus.assigned(word).is_empty());
        let entry = |(word, &term)| {
            let ty = extractor.extract(&equations.unifier, term, &mut self.types);
            (!self.types.has_wildcard(ty)).then_some(Entry { word, ty })
        };
        let entries = learned.map(entry).collect();
        extractor.forget();
        entries
    }

    /// The table of the types of its entries.
    pub fn types(&self) -> &Types {
        &self.types
    }

    /// The entries that a typed sample gives to its words without assignments.
    pub fn entries(&self, line: LineId) -> Option<&[Entry]> {
        self.samples.get(&line).map(|entries| &**entries)
    }

    pub fn annotated_count(&self) -> usize {
        self.annotated.len()
    }

    /// The definite samples that are not typed, in order.
    pub fn others(&self, corpus: &Corpus) -> Vec<LineId> {
        self.others.iter().copied().sorted_by_key(|&line| corpus.position(line)).collect()
    }

    pub fn other_count(&self) -> usize {
        self.others.len()
    }

    pub fn types_of(&self, word: WordId) -> &[TypeId] {
        &self.by_word[word.index()]
    }

    pub fn uses(&self, entry: Entry) -> u32 {
        self.attested.get(&entry).map_or(0, |attested| attested.count)
    }

    /// The types that the most words have, each with the number of those. In a tie the one met first comes first.
    pub fn widest_types(&self, corpus: &Corpus, most: usize) -> Vec<(TypeId, u32)> {
        let (mut met, mut words) = (Vec::new(), vec![0; self.types.len()]);
        for &ty in corpus.words_in_order().iter().flat_map(|&word| self.types_of(word)) {
            if words[ty.index()] == 0 {
                met.push(ty);
            }
            words[ty.index()] += 1;
        }
        met.sort_by_key(|ty| std::cmp::Reverse(words[ty.index()]));
        met.into_iter().take(most).map(|ty| (ty, words[ty.index()])).collect()
    }

    /// Adds a term for each type, and gives them by the index of the type.
    pub fn terms(&self, corpus: &Corpus, unifier: &mut Unifier) -> Vec<Term> {
        let mut terms: Vec<Term> = Vec::with_capacity(self.types.len());
        for ty in self.types.ids() {
            terms.push(match self.types[ty] {
                Type::Functor { slash, result, argument } => {
                    unifier.functor(slash, terms[result.index()], terms[argument.index()])
                }
                Type::Constant(name) => {
                    let written = corpus.types().find_constant(self.types.name(name)).expect("a line wrote it");
                    unifier.add(Shape::Constant(written))
                }
                _ => unifier.variable(),
            });
        }
        terms
    }
}

fn assignments(corpus: &Corpus) -> FxHashMap<WordId, Vec<TypeId>> {
    let words = corpus.assignments().iter().flat_map(|&line| corpus[line].words()).unique();
    words.map(|word| (word, corpus.assigned(word).iter().map(|&(ty, _)| ty).collect())).collect()
}

/// Writes whatever is unknown as a wildcard.
struct Wildcards;

impl Naming for Wildcards {
    fn variable(&mut self, _: Term, types: &mut Types) -> TypeId {
        types.intern(Type::Wildcard)
    }
}
