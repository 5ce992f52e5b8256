//! A grammar's sentences, each once: shortest first, or at random.

use rustc_hash::FxHashSet;

use super::lengths::Lengths;
use super::strings::Set;
use super::witnesses::KEPT_NODE_STEPS;
use super::{LONGEST_SENTENCE, StringLanguage, StringSets};
use crate::budget::{Budget, Exhausted};
use crate::grammar::{Grammar, Node, Phrase, TypeId};
use crate::random::Random;

/// After this many random sentences in a row that were seen before, the rest are given in order.
const REPEATS: usize = 200;
/// How many ways of making a phrase are tried at random before those that fit are listed.
const TRIES: usize = 64;

/// Which sentences to generate.
#[derive(Clone, Copy, Debug)]
pub struct Generation {
    /// Whether to give strings in place of structures.
    pub strings: bool,
    /// The most words in one.
    pub longest: usize,
    /// With a seed each is drawn at random: a length, then each production, cut and word, evenly among those that fit.
    pub seed: Option<u64>,
}

/// The sentences of a grammar, one at a time.
#[derive(Debug)]
pub struct Sentences<'a> {
    grammar: &'a Grammar,
    longest: usize,
    builder: Builder,
    strings: Option<Strings>,
    random: Option<Random>,
    /// The lengths to draw from, once they are known.
    possible: Option<Vec<usize>>,
    /// The length that is being listed.
    length: usize,
    seen: FxHashSet<Phrase>,
    /// Whether the listing itself can give a sentence twice.
    repeats: bool,
}

#[derive(Debug)]
struct Strings {
    sets: StringSets,
    language: StringLanguage,
    path: Vec<(Set, usize)>,
}

impl<'a> Sentences<'a> {
    pub fn new(grammar: &'a Grammar, Generation { strings, longest, seed }: Generation) -> Self {
        let lengths = Lengths::new(grammar);
        Self {
            grammar,
            longest: (longest.min(LONGEST_SENTENCE) as u64).min(lengths.longest) as usize,
            builder: Builder {
                lengths,
                listed: vec![Vec::new(); grammar.types().len()],
                goal: grammar.goal(),
                choices: Vec::new(),
                steps: 0,
            },
            repeats: !strings && grammar.least_k() > 1,
            strings: strings.then(|| {
                let sets = StringSets::new(&[grammar]);
                Strings { language: sets.language(grammar), sets, path: Vec::new() }
            }),
            random: seed.map(Random::with_seed),
            possible: None,
            length: 1,
            seen: FxHashSet::default(),
        }
    }

    /// The next sentence, or `None` once all have been given.
    pub fn next(&mut self, budget: &mut Budget) -> Result<Option<Phrase>, Exhausted> {
        for _ in 0..REPEATS {
            let Some(sentence) = self.draw(budget)? else { break };
            if self.remember(&sentence, budget)? {
                return Ok(Some(sentence));
            }
        }
        self.random = None;
        while self.length <= self.longest {
            let sentence = match &mut self.strings {
                Some(Strings { sets, language, path }) => {
                    let set = sets.slice(language, self.length, budget)?;
                    sets.next_string(set, path, self.grammar)
                }
                None => self.builder.next_structure(self.length, budget)?,
            };
            budget.spend(20 * self.length as u64)?;
            match sentence {
                None => self.length += 1,
                Some(sentence) if self.seen.contains(&sentence) => {}
                Some(sentence) => {
                    if self.repeats {
                        self.remember(&sentence, budget)?;
                    }
                    return Ok(Some(sentence));
                }
            }
        }
        Ok(None)
    }

    fn remember(&mut self, sentence: &Phrase, budget: &mut Budget) -> Result<bool, Exhausted> {
        budget.spend(KEPT_NODE_STEPS * (4 + sentence.nodes().len() as u64))?;
        Ok(self.seen.insert(sentence.clone()))
    }

    fn draw(&mut self, budget: &mut Budget) -> Result<Option<Phrase>, Exhausted> {
        let Some(rng) = &mut self.random else { return Ok(None) };
        if self.possible.is_none() {
            let lengths = (1..=self.longest).map(|length| Ok(self.builder.exists(length, budget)?.then_some(length)));
            self.possible = Some(lengths.filter_map(Result::transpose).collect::<Result<_, _>>()?);
        }
        let Some(&length) = self.possible.as_ref().and_then(|lengths| rng.choice(lengths)) else { return Ok(None) };
        let structure = self.builder.build(length, Some(rng), budget)?;
        self.builder.choices.clear();
        Ok(Some(if self.strings.is_some() { Phrase::string(structure.words()) } else { structure }))
    }
}

/// How a phrase of a type and a length is made: the index of its word, or of its production and cut.
#[derive(Clone, Copy, Debug)]
struct Choice {
    ty: TypeId,
    length: usize,
    way: usize,
}

/// Builds structures from the top down, and never meets a dead end.
#[derive(Debug)]
struct Builder {
    /// Whether a type has a phrase of a length.
    lengths: Lengths<bool>,
    /// The same as a list for each type, in rising order.
    listed: Vec<Vec<u16>>,
    goal: TypeId,
    /// Those of the last structure, mothers first and from the left.
    choices: Vec<Choice>,
    steps: u64,
}

impl Lengths<bool> {
    fn ways(&self, ty: TypeId, length: usize) -> usize {
        if length == 1 { self.row(ty).words.len() } else { self.row(ty).productions.len() * (length - 1) }
    }

    /// The node that a choice makes, and the type and length of its daughters.
    fn expand(&self, Choice { ty, length, way }: Choice) -> (Node, Option<[(TypeId, usize); 2]>) {
        if length == 1 {
            return (Node::Word(self.row(ty).words[way]), None);
        }
        let (production, cut) = (self.row(ty).productions[way / (length - 1)], 1 + way % (length - 1));
        let [left, right] = production.daughters();
        (Node::Apply(production.slash), Some([(left, cut), (right, length - cut)]))
    }

    fn is_possible(&self, choice: Choice) -> bool {
        self.expand(choice).1.into_iter().flatten().all(|(ty, length)| self.get(ty, length))
    }

    /// The choices that may be possible for a phrase of several words. Each cut gives one daughter a length that it
    /// has, and that is the daughter with the fewer, since many a functor is only ever one word.
    fn candidates(&self, listed: &[Vec<u16>], ty: TypeId, length: usize) -> impl Iterator<Item = Choice> {
        self.row(ty).productions.iter().enumerate().flat_map(move |(index, production)| {
            let [left, right] = production.daughters().map(|daughter| &listed[daughter.index()]);
            let is_left = left.len() <= right.len();
            let own = if is_left { left } else { right }.iter().map(|&words| usize::from(words));
            own.take_while(move |&words| words < length).map(move |words| {
                let cut = if is_left { words } else { length - words };
                Choice { ty, length, way: index * (length - 1) + cut - 1 }
            })
        })
    }
}

impl Builder {
    fn exists(&mut self, length: usize, budget: &mut Budget) -> Result<bool, Exhausted> {
        self.lengths.sentences(length, budget, |lengths, ty, length, budget| {
            let mut steps = 0;
            let exists = match length {
                1 => !lengths.row(ty).words.is_empty(),
                _ => (lengths.candidates(&self.listed, ty, length).inspect(|_| steps += 1))
                    .any(|choice| lengths.is_possible(choice)),
            };
            if exists {
                self.listed[ty.index()].push(length as u16);
            }
            budget.spend(steps).map(|()| exists)
        })
    }

    /// One of the ways that lead to a phrase, each as likely as any other.
    fn choose_at_random(&mut self, ty: TypeId, length: usize, rng: &mut Random) -> Option<Choice> {
        let ways = self.lengths.ways(ty, length);
        self.choose(ty, length, std::iter::repeat_with(|| rng.below(ways)).take(TRIES)).or_else(|| {
            let candidates = self.lengths.candidates(&self.listed, ty, length).inspect(|_| self.steps += 1);
            let possible: Vec<Choice> = candidates.filter(|&choice| self.lengths.is_possible(choice)).collect();
            rng.choice(&possible).copied()
        })
    }

    /// The first of these ways that leads to a phrase.
    fn choose(&mut self, ty: TypeId, length: usize, ways: impl Iterator<Item = usize>) -> Option<Choice> {
        let mut choices = ways.inspect(|_| self.steps += 1).map(|way| Choice { ty, length, way });
        choices.find(|&choice| self.lengths.is_possible(choice))
    }

    /// Counts on through the choices like an odometer. After the last structure of a length it starts again.
    fn next_structure(&mut self, length: usize, budget: &mut Budget) -> Result<Option<Phrase>, Exhausted> {
        let mut has_next = self.choices.is_empty() && self.exists(length, budget)?;
        while !has_next && let Some(Choice { ty, length, way }) = self.choices.pop() {
            let later = self.choose(ty, length, way + 1..self.lengths.ways(ty, length));
            self.choices.extend(later);
            has_next = later.is_some();
        }
        has_next.then(|| self.build(length, None, budget)).transpose()
    }

    /// Follows the choices made so far, and then takes the first way each time, or a random one.
    fn build(&mut self, length: usize, mut rng: Option<&mut Random>, budget: &mut Budget) -> Result<Phrase, Exhausted> {
        enum Task {
            Make(TypeId, usize),
            Write(Node),
        }
        let (mut nodes, mut tasks, mut made) = (Vec::new(), vec![Task::Make(self.goal, length)], 0);
        while let Some(task) = tasks.pop() {
            match task {
                Task::Write(node) => nodes.push(node),
                Task::Make(ty, length) => {
                    if made == self.choices.len() {
                        let choice = match &mut rng {
                            Some(rng) => self.choose_at_random(ty, length, rng),
                            None => self.choose(ty, length, 0..self.lengths.ways(ty, length)),
                        };
                        self.choices.push(choice.expect("the type has a phrase of this length"));
                    }
                    let (node, daughters) = self.lengths.expand(self.choices[made]);
                    made += 1;
                    tasks.push(Task::Write(node));
                    tasks.extend(daughters.into_iter().flatten().rev().map(|(ty, length)| Task::Make(ty, length)));
                }
            }
        }
        budget.spend(std::mem::take(&mut self.steps))?;
        Ok(Phrase::new(&nodes))
    }
}
