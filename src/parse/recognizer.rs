//! Whether a plain string is generated, without a chart of how.
//!
//! For each type and each word, it keeps the set of positions at which a phrase of that type from that word can end.
//! So one operation on sets does what the chart does for many spans. What two types make is the [`Combiner`]'s to say.

use std::collections::VecDeque;

use itertools::Itertools;

use super::combiner::Combiner;
use super::links::Ports;
use super::positions::Positions;
use super::{Chart, Semiring};
use crate::budget::Exhausted;
use crate::grammar::{Entry, Node, Phrase, RuleFamily, Rules, Type, TypeId, Types};

/// The share of a chart's steps that it may take before it leaves a string to the chart.
const SHARE_OF_STEPS: u64 = 4;
/// The most bytes that the ends of one string's phrases may take.
const MOST_BYTES: usize = 1 << 25;
/// Speed only. What the rules made of this many pairs of types is kept from one string to the next.
const REMEMBERED_PAIRS: usize = 200_000;

impl<'a, S: Semiring> Chart<'a, S> {
    /// Whether the phrase is generated, if that can be told without filling the chart, which stays as it is.
    /// It is quicker still for the next phrase.
    pub fn recognize(&mut self, phrase: &Phrase) -> Option<bool> {
        self.recognize_supposing(phrase, None)
    }

    /// What [`Chart::parse`] says, for when nothing more will be asked of the chart.
    pub fn generates(&mut self, phrase: &Phrase, written: &Types) -> bool {
        self.decide(phrase, written, None) == Some(true)
    }

    /// The same as if the grammar had one more entry, and `None` if parsing runs into a limit.
    pub fn decide(&mut self, phrase: &Phrase, written: &Types, supposed: Option<Entry>) -> Option<bool> {
        self.recognize_supposing(phrase, supposed).or_else(|| {
            let is_generated = self.parse_supposing(phrase, written, supposed);
            (is_generated || !self.is_cut_short()).then_some(is_generated)
        })
    }

    fn recognize_supposing(&mut self, phrase: &Phrase, supposed: Option<Entry>) -> Option<bool> {
        let words = match phrase.nodes() {
            [words @ .., Node::Open(count)] if words.len() == *count as usize => words,
            _ => return None,
        };
        let (grammar, senses) = (self.grammar, self.options.senses);
        let types_at = |position: usize| {
            let Node::Word(word) = words[position] else { unreachable!("each daughter is one node") };
            senses.entries(grammar, word, supposed).map(|entry| entry.ty)
        };
        if (0..words.len()).any(|position| types_at(position).next().is_none()) {
            return Some(false);
        }
        let (goals, steps, rules) = (self.goals(), self.options.steps / SHARE_OF_STEPS, self.options.rules);
        let string = Problem { length: words.len(), types_at, goals, steps };
        // Most strings need few of the rules, and fewer rules make far fewer types.
        let harmonic = rules.without(RuleFamily::Crossed).without(RuleFamily::Substitution);
        for (index, rules) in [Rules::default(), harmonic, rules].into_iter().dedup().enumerate() {
            if index == self.recognizers.len() {
                self.recognizers.push(Recognizer::new(grammar.types(), rules));
            }
            if self.recognizers[index].run(&string)? {
                return Some(true);
            }
        }
        Some(false)
    }
}

struct Problem<'a, F> {
    length: usize,
    /// The types of the word at a position.
    types_at: F,
    goals: &'a [TypeId],
    steps: u64,
}

/// For one grammar and one set of rules.
pub(super) struct Recognizer<'a> {
    types: &'a Types,
    rules: Rules,
    combiner: Combiner<'a>,
    /// Most strings fit in this one, so its memory is kept.
    table: Table<1>,
}

impl<'a> Recognizer<'a> {
    fn new(types: &'a Types, rules: Rules) -> Self {
        let mut combiner = Combiner::new(types);
        combiner.reset(types, rules, false);
        Self { types, rules, combiner, table: Table::default() }
    }

    fn run<I: Iterator<Item = TypeId>>(&mut self, string: &Problem<impl Fn(usize) -> I>) -> Option<bool> {
        let (combiner, rules) = (&mut self.combiner, self.rules);
        if rules.has(RuleFamily::Raising) {
            combiner.raise_over((0..string.length).flat_map(&string.types_at));
        }
        let answer = match string.length {
            length if length <= Positions::<1>::MOST_WORDS => self.table.run(combiner, rules, string),
            length if length <= Positions::<2>::MOST_WORDS => Table::<2>::default().run(combiner, rules, string),
            length if length <= Positions::<4>::MOST_WORDS => Table::<4>::default().run(combiner, rules, string),
            length if length <= Positions::<8>::MOST_WORDS => Table::<8>::default().run(combiner, rules, string),
            _ => Err(Exhausted),
        };
        let answer = answer.ok().filter(|&is_generated| is_generated || !combiner.has_skipped);
        // A pair that was passed over must not be remembered as one that makes nothing.
        if combiner.has_skipped || combiner.pairs_tried() > REMEMBERED_PAIRS {
            combiner.reset(self.types, rules, false);
        }
        answer
    }
}

/// The index of a [`Category`] of the string.
type CategoryId = u32;

/// A type that some part of the string has, or that one which it has could take or give.
#[derive(Clone, Copy, PartialEq)]
struct Category {
    ty: TypeId,
    is_raised: bool,
}

/// What a category makes with one on its right.
#[derive(Clone, Copy)]
struct Partner {
    right: CategoryId,
    result: CategoryId,
}

#[derive(Default)]
struct Table<const N: usize> {
    length: usize,
    rules: Rules,
    steps: u64,
    /// Whether any type may need more than its id to combine.
    is_linking: bool,
    /// The category of each type, as it is and raised. Only those that `categories` bears out are of this string.
    ids: Vec<[CategoryId; 2]>,
    categories: Vec<Category>,
    /// For each category and then each start, where its phrases end.
    ends: Vec<Positions<N>>,
    /// For each category, where any of its phrases starts.
    starts: Vec<Positions<N>>,
    partners: Vec<Vec<Partner>>,
    /// For each category, those that may be its partners. The rules are tried once the two stand side by side.
    untried: Vec<Vec<CategoryId>>,
    /// The categories that have a phrase: those that combine by id, and the others.
    plain: Vec<(CategoryId, Ports)>,
    linked: Vec<(CategoryId, Ports)>,
    /// The start that is being worked on, and for each category the ends from there that have yet to be extended.
    start: usize,
    fresh: Vec<Positions<N>>,
    queue: VecDeque<CategoryId>,
}

impl<const N: usize> Table<N> {
    fn run<I: Iterator<Item = TypeId>>(
        &mut self,
        combiner: &mut Combiner,
        rules: Rules,
        string: &Problem<impl Fn(usize) -> I>,
    ) -> Result<bool, Exhausted> {
        self.begin(&combiner.table, string.length, rules);
        // From the right, so that all phrases which could extend one are known before it.
        for start in (0..string.length).rev() {
            self.start = start;
            for ty in (string.types_at)(start) {
                let entry = self.category(ty, false);
                self.add(&combiner.table, entry, Positions::only(start + 1));
            }
            while let Some(left) = self.queue.pop_front() {
                self.extend(combiner, left);
                if self.steps > string.steps || size_of_val(&self.ends[..]) > MOST_BYTES {
                    return Err(Exhausted);
                }
            }
        }
        let end = Positions::only(self.length);
        let whole = self.categories.iter().zip(self.ends.iter().step_by(self.length));
        let mut whole = whole.filter(|(category, ends)| ends.meets(end) && !category.is_raised);
        Ok(whole.any(|(category, _)| string.goals.iter().any(|&goal| combiner.is_goal(category.ty, goal))))
    }

    fn begin(&mut self, types: &Types, length: usize, rules: Rules) {
        (self.length, self.rules, self.steps) = (length, rules, 0);
        self.is_linking = !rules.is_empty() || types.has_schemata() || !types.features().is_empty();
        self.categories.clear();
        self.ends.clear();
        self.starts.clear();
        self.plain.clear();
        self.linked.clear();
        self.fresh.clear();
        self.queue.clear();
    }

    fn category(&mut self, ty: TypeId, is_raised: bool) -> CategoryId {
        let category = Category { ty, is_raised };
        match self.ids.get(ty.index()).map(|ids| ids[usize::from(is_raised)]) {
            Some(id) if self.categories.get(id as usize) == Some(&category) => id,
            _ => self.new_category(category),
        }
    }

    fn new_category(&mut self, category: Category) -> CategoryId {
        let (id, index) = (self.categories.len(), category.ty.index());
        if index >= self.ids.len() {
            self.ids.resize(index + 1, [0; 2]);
        }
        self.ids[index][usize::from(category.is_raised)] = id as CategoryId;
        self.categories.push(category);
        self.ends.resize(self.ends.len() + self.length, Positions::NONE);
        self.starts.push(Positions::NONE);
        self.fresh.push(Positions::NONE);
        if id == self.partners.len() {
            self.partners.push(Vec::new());
            self.untried.push(Vec::new());
        }
        self.partners[id].clear();
        self.untried[id].clear();
        id as CategoryId
    }

    /// Notes phrases of the category from the current start to these ends.
    #[inline]
    fn add(&mut self, types: &Types, id: CategoryId, ends: Positions<N>) {
        let index = id as usize;
        let known = &mut self.ends[index * self.length + self.start];
        let new = ends - *known;
        if new.is_empty() {
            return;
        }
        *known |= new;
        if self.fresh[index].is_empty() {
            self.queue.push_back(id);
        }
        self.fresh[index] |= new;
        if self.starts[index].is_empty() {
            self.introduce(types, id);
        }
        self.starts[index] |= Positions::only(self.start);
    }

    /// Pairs a category that has just got its first phrase with those that it could combine with.
    fn introduce(&mut self, types: &Types, id: CategoryId) {
        let ty = self.categories[id as usize].ty;
        let is_plain = self.rules.is_empty() && !types.is_open(ty);
        if is_plain && let Type::Functor { slash, result, argument } = types[ty] {
            let (result, argument) = (self.category(result, false), self.category(argument, false));
            let (left, right) = slash.orient(id, argument);
            self.partners[left as usize].push(Partner { right, result });
        }
        if !self.is_linking {
            return;
        }
        let ports = Ports::of(types, ty, self.rules);
        for others in [&self.linked[..], if is_plain { &[] } else { &self.plain }] {
            self.steps += 2 * others.len() as u64;
            for (other, other_ports) in others {
                if ports.meets(other_ports) {
                    self.untried[id as usize].push(*other);
                }
                if other_ports.meets(&ports) {
                    self.untried[*other as usize].push(id);
                }
            }
        }
        if is_plain {
            self.plain.push((id, ports));
        } else {
            if ports.meets(&ports) {
                self.untried[id as usize].push(id);
            }
            self.linked.push((id, ports));
        }
    }

    /// Combines the fresh phrases of a category with all that follow them.
    fn extend(&mut self, combiner: &mut Combiner, left: CategoryId) {
        let index = left as usize;
        let cuts = std::mem::replace(&mut self.fresh[index], Positions::NONE);
        self.steps += (1 + self.untried[index].len() + self.partners[index].len()) as u64;
        let mut next = 0;
        while let Some(&right) = self.untried[index].get(next) {
            if cuts.meets(self.starts[right as usize]) {
                self.untried[index].swap_remove(next);
                self.try_rules(combiner, left, right);
            } else {
                next += 1;
            }
        }
        for next in 0..self.partners[index].len() {
            let Partner { right, result } = self.partners[index][next];
            let cuts = cuts & self.starts[right as usize];
            if !cuts.is_empty() {
                let (ends, count) = cuts.gather(&self.ends[right as usize * self.length..]);
                self.steps += (N * count) as u64 / 2;
                self.add(&combiner.table, result, ends);
            }
        }
        if self.rules.has(RuleFamily::Raising) {
            let ty = self.categories[index].ty;
            for next in 0..combiner.raise(ty).len() {
                let (_, ty) = combiner.raise(ty)[next];
                let raised = self.category(ty, true);
                self.add(&combiner.table, raised, cuts);
            }
        }
    }

    fn try_rules(&mut self, combiner: &mut Combiner, left: CategoryId, right: CategoryId) {
        let (first, second) = (self.categories[left as usize], self.categories[right as usize]);
        let (made, steps) = combiner.combine_with_steps(first.ty, second.ty);
        self.steps += steps;
        for &(rule, made) in made {
            if !rule.applies_raised(first.is_raised, second.is_raised) {
                let result = self.category(made.ty, false);
                self.partners[left as usize].push(Partner { right, result });
            }
        }
    }
}
