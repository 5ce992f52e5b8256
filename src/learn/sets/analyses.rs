//! Every way to add one sample to a guess: a structure that fits it, and an entry for each word.

use super::guess::Mark;
use super::{Guess, Space};
use crate::budget::{Budget, Exhausted};
use crate::grammar::{Phrase, WordId};
use crate::learn::class::Class;
use crate::parse::{Forest, Span, SpanId};
use crate::unify::{Reason, Term};

/// A span must have this type. The tasks still to do are a list, which choices share.
#[derive(Clone, Copy, Debug)]
struct Task {
    span: SpanId,
    term: Term,
    rest: Option<usize>,
}

/// A way to do a task that has not been tried, and the state to try it from.
#[derive(Clone, Copy, Debug)]
struct Choice {
    task: usize,
    way: usize,
    mark: Mark,
    tasks: usize,
}

/// A depth-first search from the root of the sample down, functors first, so that a known word
/// rules out a bracketing before the rest of it is built.
#[derive(Debug)]
pub struct Analyses {
    forest: Forest,
    /// By span, which in a full structure is by node. Empty if none is known to be.
    harmless: Vec<bool>,
    tasks: Vec<Task>,
    choices: Vec<Choice>,
}

impl Analyses {
    pub fn new(space: &Space, guess: &mut Guess, phrase: &Phrase, budget: &mut Budget) -> Result<Self, Exhausted> {
        let (forest, harmless) = (Forest::new(phrase), space.harmless.get(phrase).cloned().unwrap_or_default());
        budget.spend(20 + 2 * forest.spans().len() as u64)?;
        let term = match phrase.is_sentence() {
            true => guess.equations.instance(space.corpus, space.corpus.goal()),
            false => guess.variable(harmless.last() == Some(&true)),
        };
        let tasks = vec![Task { span: forest.root(), term, rest: None }];
        Ok(Self { forest, harmless, tasks, choices: vec![Choice { task: 0, way: 0, mark: guess.mark(), tasks: 1 }] })
    }

    /// Whether there is nothing left to try.
    pub fn is_spent(&self) -> bool {
        self.choices.is_empty()
    }

    /// Takes the last analysis out of the guess, with all that was added since, and puts in the next.
    /// After `false` the guess is of no use until it is undone.
    pub fn advance(&mut self, space: &Space, guess: &mut Guess, budget: &mut Budget) -> Result<bool, Exhausted> {
        while let Some(choice) = self.choices.pop() {
            guess.undo(choice.mark);
            guess.pay(2, budget)?;
            self.tasks.truncate(choice.tasks);
            let Task { span, term, mut rest } = self.tasks[choice.task];
            let mut require = |span, term| rest = Some(push(&mut self.tasks, Task { span, term, rest }));
            let (holds, has_more) = match self.forest.spans()[span] {
                Span::Word(word) => choose_entry(space, guess, word, term, choice.way),
                Span::Annotated { inner, annotation } => {
                    require(inner, term);
                    let written = guess.equations.instance(space.corpus, annotation);
                    (guess.equations.unifier.unify(term, written, Reason::GIVEN).is_ok(), false)
                }
                Span::Compound => {
                    let mut ways = self.forest.splits(span).flat_map(|split| split.applications());
                    let (slash, functor, argument) = ways.nth(choice.way).expect("only ways that exist are queued");
                    let taken = guess.variable(self.harmless.get(argument) == Some(&true));
                    require(argument, taken);
                    require(functor, guess.equations.unifier.functor(slash, term, taken));
                    budget.spend(choice.way as u64 / 4)?;
                    (true, ways.next().is_some())
                }
            };
            if has_more {
                self.choices.push(Choice { way: choice.way + 1, ..choice });
            }
            match rest {
                _ if !holds => {}
                Some(task) => self.choices.push(Choice { task, way: 0, mark: guess.mark(), tasks: self.tasks.len() }),
                None => return Ok(true),
            }
        }
        Ok(false)
    }
}

fn push(tasks: &mut Vec<Task>, task: Task) -> usize {
    tasks.push(task);
    tasks.len() - 1
}

/// Makes a use of a word one of its entries or, as the last way, a new one.
/// Says whether that holds, and whether there is a further way.
fn choose_entry(space: &Space, guess: &mut Guess, word: WordId, term: Term, way: usize) -> (bool, bool) {
    let joinable = if space.class == Class::General && space.governs(word) { 0 } else { guess.entries(word).len() };
    let ways = joinable + usize::from(guess.has_room(space, word));
    // Any other way would end in two equal entries, and so in the grammar of a coarser partition.
    let candidates = if way == 0 && ways > 1 && space.forbids_twins() && space.governs(word) { joinable } else { 0 };
    let twin = (0..candidates).find(|&index| guess.are_twins(term, guess.entries(word)[index]));
    let way = twin.unwrap_or(way);
    let holds = if way < joinable {
        let entry = match space.written_entries(word).nth(way).filter(|&ty| space.corpus.is_afresh(ty)) {
            Some(ty) => guess.equations.instance(space.corpus, ty),
            None => guess.entries(word)[way],
        };
        guess.equations.unifier.unify(term, entry, Reason::GIVEN).is_ok()
    } else if way < ways {
        guess.add(word, term);
        true
    } else {
        false
    };
    (holds, twin.is_none() && way + 1 < ways)
}
