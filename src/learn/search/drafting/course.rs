//! Samples as lessons over a small alphabet, and a draft for those lessons as a solution for the samples.

use std::cmp::Reverse;

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cost::size_cost;
use super::draft::{Draft, Ty, parts_in_order};
use super::extension::{Extension, Move};
use super::lesson::{Lesson, renamed};
use super::trigrams::Class;
use crate::grammar::{Node, Phrase, Type, TypeId, Variable, WordId};
use crate::learn::search::problem::{Limits, Problem, Sample};
use crate::learn::search::solution::{Analysis, Solution};
use crate::learn::tuning::{CERTAIN_COST, DOUBTFUL_COST, LEAST_USES, LESSON_QUOTA, MOST_STARS, TRUST};
use crate::unify::Slot;

/// What a word of the lessons stands for.
#[derive(PartialEq, Eq, Hash)]
enum Symbol {
    Word(WordId),
    Class(Class),
    /// All the words with these assignments.
    Assigned(Vec<TypeId>),
}

#[derive(Clone, Copy)]
pub struct Grouping<'a> {
    /// One for each use of a word.
    pub classes: &'a [Class],
    /// Samples that must be learned from, each with a word that is to stand for itself.
    pub missed: &'a [(Sample, WordId)],
}

/// A lesson, and the samples that it stands for.
struct Unit {
    lesson: Lesson,
    samples: Vec<Sample>,
    is_certain: bool,
}

pub struct Course<'a> {
    problem: &'a Problem<'a>,
    units: Vec<Unit>,
    pub stars: Vec<Lesson>,
    /// What the text writes.
    pub start: Draft,
    /// By symbol: its uses, the most entries that it may have, and what size costs in them.
    pub uses: Vec<usize>,
    pub capacities: Vec<usize>,
    pub size_costs: Vec<f64>,
}

/// Each symbol with the uses of each word that it stands for.
type Alphabet = IndexMap<Symbol, IndexMap<WordId, usize, FxBuildHasher>, FxBuildHasher>;

/// The distinct samples in symbols, and those symbols.
fn rewrite(
    problem: &Problem,
    samples: &[Sample],
    grouping: Option<Grouping>,
) -> (IndexMap<Phrase, Vec<Sample>>, Alphabet) {
    let (mut phrases, mut alphabet) = (IndexMap::<Phrase, Vec<Sample>>::new(), Alphabet::default());
    let (mut classes, missed) = grouping.map_or(([].iter(), &[][..]), |it| (it.classes.iter(), it.missed));
    for &sample in samples {
        let phrase = renamed(problem.phrases[sample], |word| {
            let symbol = match classes.next().filter(|_| missed.iter().all(|&(_, blamed)| blamed != word)) {
                None => Symbol::Word(word),
                Some(&class) if written_slots(problem, word).next().is_none() => Symbol::Class(class),
                Some(_) => Symbol::Assigned(problem.corpus.assigned(word).iter().map(|&(ty, _)| ty).collect()),
            };
            let entry = alphabet.entry(symbol);
            let index = entry.index();
            *entry.or_default().entry(word).or_default() += 1;
            WordId::from_index(index)
        });
        phrases.entry(phrase).or_default().push(sample);
    }
    (phrases, alphabet)
}

impl<'a> Course<'a> {
    /// Without a grouping each word stands for itself. `None` if the text writes too many types.
    pub fn new(
        problem: &'a Problem<'a>,
        limits: &Limits,
        samples: &[Sample],
        grouping: Option<Grouping>,
    ) -> Option<Self> {
        let corpus = problem.corpus;
        let (phrases, alphabet) = rewrite(problem, samples, grouping);
        let (mut assigned, mut uses, mut capacities, mut size_costs) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (index, (symbol, members)) in alphabet.iter().enumerate() {
            let &word = members.keys().next().expect("a symbol stands for a word");
            assigned.extend(written_slots(problem, word).map(|(_, ty)| (WordId::from_index(index), ty)));
            capacities.push(match symbol {
                Symbol::Class(_) => 1,
                _ if corpus.assigned(word).is_empty() => problem.capacity(limits, word).unwrap_or(usize::MAX),
                _ => problem.assigned_slots(limits, word).count(),
            });
            uses.push(members.values().sum::<usize>());
            size_costs.push(size_cost(members.len(), uses[index] as f64 / samples.len() as f64));
        }
        let annotations = phrases.keys().flat_map(Phrase::annotations).filter(|&ty| !corpus.is_room(ty));
        let parts = parts_in_order(corpus.types(), assigned.iter().map(|&(_, ty)| ty))?;
        let variables =
            parts.into_iter().filter(|&ty| matches!(corpus.types()[ty], Type::Variable(Variable::Numbered(_))));
        let written: IndexSet<TypeId> = std::iter::once(corpus.goal()).chain(annotations).chain(variables).collect();
        let start = Draft::of_written(corpus.types(), &written, &assigned)?;

        let total = (uses.iter().sum::<usize>() + samples.len()) as f64;
        let unit = |(phrase, samples): (Phrase, Vec<Sample>)| {
            let is_certain = grouping.is_none_or(|it| it.missed.iter().any(|(missed, _)| samples.contains(missed)));
            let plain: f64 = phrase.words().map(|symbol| libm::log(total / uses[symbol.index()] as f64)).sum();
            let spelling = (plain + if is_certain { CERTAIN_COST } else { DOUBTFUL_COST })
                * libm::pow(samples.len() as f64, TRUST);
            Unit { lesson: Lesson::new(phrase, samples.len(), spelling, &written), samples, is_certain }
        };
        let units = phrases.into_iter().map(unit).filter(|unit| unit.lesson.is_readable()).collect();

        let symbol_of = |word| alphabet.get_index_of(&Symbol::Word(word)).map(WordId::from_index);
        let stars = corpus.stars().iter().filter_map(|&line| corpus[line].phrase()).unique();
        let stars = stars
            .filter(|star| star.annotations().next().is_none() && star.words().all(|word| symbol_of(word).is_some()))
            .map(|star| Lesson::new(renamed(star, |word| symbol_of(word).unwrap_or(word)), 1, 0.0, &written));
        let stars = stars.filter(Lesson::is_readable).take(MOST_STARS).collect();
        Some(Self { problem, units, stars, start, uses, capacities, size_costs })
    }

    /// The lessons to learn from: the certain ones, and the commonest of the others for each symbol.
    pub fn core(&self) -> Vec<&Lesson> {
        let (mut core, mut counts) = (Vec::new(), vec![0; self.uses.len()]);
        for unit in self.units.iter().sorted_by_key(|it| (Reverse(it.samples.len()), it.lesson.phrase.nodes().len())) {
            let symbols = || unit.lesson.phrase.words().map(WordId::index);
            let is_wanted =
                symbols().any(|it| counts[it] < LESSON_QUOTA) && symbols().all(|it| self.uses[it] >= LEAST_USES);
            if is_wanted || unit.is_certain {
                core.push(&unit.lesson);
                for symbol in symbols().unique() {
                    counts[symbol] += 1;
                }
            }
        }
        core
    }

    /// The samples whose lessons the draft generates. A word in several classes may get too many entries.
    pub fn solution(&self, draft: &Draft) -> Solution {
        let mut solution = Solution::new(self.problem);
        solution.is_refined = true;
        let mut types_of: FxHashMap<WordId, Vec<Ty>> = FxHashMap::default();
        let mut extension = Extension::default();
        for Unit { lesson, samples, .. } in &self.units {
            if !extension.parse(draft, lesson) {
                continue;
            }
            for &sample in samples {
                let phrase = self.problem.phrases[sample];
                let (mut words, mut nodes, mut slots) = (phrase.words(), Vec::new(), Vec::new());
                for &step in &extension.moves {
                    nodes.push(match step {
                        Move::Apply { slash, .. } => Node::Apply(slash),
                        Move::Annotate(at) => phrase.nodes()[at],
                        Move::Use(place) => {
                            let word = words.next().expect("a move a word");
                            slots.push(self.slot(draft, place, word, types_of.entry(word).or_default()));
                            Node::Word(word)
                        }
                    });
                }
                solution.add(self.problem, sample, Analysis { structure: Phrase::new(&nodes), slots: slots.into() });
            }
        }
        solution
    }

    /// The slot of `word` for an entry of the draft. `known` are the types that fill its unwritten slots so far.
    fn slot(&self, draft: &Draft, place: usize, word: WordId, known: &mut Vec<Ty>) -> Slot {
        let entry = draft.entries[place];
        let written = || written_slots(self.problem, word).map(|(slot, _)| slot);
        written().nth(place - draft.entries_of(entry.word).start).unwrap_or_else(|| {
            let rank = known.iter().position(|&ty| ty == entry.ty).unwrap_or_else(|| {
                known.push(entry.ty);
                known.len() - 1
            });
            (0..).filter(|slot| !written().contains(slot)).nth(rank).expect("slots do not run out")
        })
    }
}

/// A word's assignments that are more than room.
fn written_slots<'a>(problem: &'a Problem, word: WordId) -> impl Iterator<Item = (Slot, TypeId)> + 'a {
    (0..)
        .zip(problem.corpus.assigned(word))
        .map(|(slot, &(ty, _))| (slot, ty))
        .filter(|&(_, ty)| !problem.corpus.is_room(ty))
}
