//! The readings of a phrase, found one at a time from the best on, by Huang and Chiang's lazy k-best method.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::chart::{Chart, Item, Way};
use super::derivation::Move;
use super::links::LiftKind;
use super::{Derivation, Rule, Semiring, Span, SpanId};
use crate::budget::{Budget, Exhausted};
use crate::grammar::Slash;
use crate::meaning::{self, Denotation, Limit, Meaning};

/// Where readings must be listed to be counted, this many are, even if fewer are wanted.
const COUNTED: usize = 100;
/// What it costs, in steps, to weigh one way to an item, and to work out one symbol of a meaning.
const CANDIDATE_STEPS: u64 = 40;
const SYMBOL_STEPS: u64 = 12;

/// The readings of a phrase. Under rules, features or meanings, derivations that mean the same are one reading.
/// Otherwise each derivation is one.
#[derive(Clone, Debug)]
pub struct Readings {
    /// A derivation for each of the first readings, the one of greatest value first.
    pub listed: Vec<Derivation>,
    /// How many there are in all. It stops at `u128::MAX`.
    pub count: u128,
    /// Whether there may be more than `count`.
    pub is_partial: bool,
}

/// How the search for a meaning among the readings ended.
#[derive(Clone, Debug)]
pub enum Sought {
    Found(Box<Derivation>),
    Absent,
    /// Some readings were not looked at.
    Undecided,
    /// The meaning of some reading could not be worked out.
    PastLimit(Limit),
}

impl<S: Semiring> Chart<'_, S> {
    /// The readings of the phrase last parsed, of which at most `most` are listed.
    pub fn readings(&self, most: usize) -> Readings {
        let has_features = !self.table().features().is_empty();
        let merges = has_features || self.grammar.has_meanings() || !self.options.rules.is_empty();
        let mut readings = Readings { listed: Vec::new(), count: 0, is_partial: self.is_cut_short() };
        if merges || most > 1 {
            let (mut search, wanted) = (Search::new(self, merges), if merges { most.max(COUNTED) } else { most });
            // One more than is wanted shows whether that was all.
            let is_all = search.reach(wanted) == Ok(false);
            let found = &search.nodes[ROOT].found[..search.nodes[ROOT].found.len().min(wanted)];
            let by_value = |&a: &usize, &b: &usize| compare(&found[b].value, &found[a].value);
            readings.listed = (0..found.len()).sorted_by(by_value).take(most).map(|at| search.derivation(at)).collect();
            readings.count = found.len() as u128;
            readings.is_partial |= merges && (!is_all || search.limit.is_some());
        }
        if readings.listed.is_empty() {
            readings.listed.extend(self.derivation());
        }
        readings.count = if merges { readings.count.max(readings.listed.len() as u128) } else { self.count() };
        readings
    }

    /// Looks for a reading with this meaning.
    pub fn seek(&self, wanted: &Meaning) -> Sought {
        let wanted = match wanted.denotation() {
            Ok(wanted) => wanted,
            Err(limit) => return Sought::PastLimit(limit),
        };
        let (mut search, mut rank) = (Search::new(self, true), 0);
        loop {
            match search.reach(rank) {
                Ok(true) if search.nodes[ROOT].found[rank].sense.as_ref().is_some_and(|it| it.1 == wanted) => {
                    return Sought::Found(search.derivation(rank).into());
                }
                Ok(true) => rank += 1,
                _ if let Some(limit) = search.limit => return Sought::PastLimit(limit),
                Ok(false) if !self.is_cut_short() => return Sought::Absent,
                _ => return Sought::Undecided,
            }
        }
    }
}

fn compare<V: PartialOrd>(one: &V, other: &V) -> Ordering {
    one.partial_cmp(other).unwrap_or(Ordering::Equal)
}

type NodeId = usize;
const ROOT: NodeId = 0;

/// One of a node's moves, with one reading of each of its daughters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    edge: usize,
    ranks: [usize; 2],
}

struct Candidate<V> {
    choice: Choice,
    cost: u32,
    value: V,
    /// Once it is found, if readings are merged and its meaning is within the limits.
    sense: Option<(Meaning, Denotation)>,
}

/// The readings of one item.
struct Node<V> {
    item: Option<Item>,
    /// The direction in which the item may not have been made by simple composition.
    barred: Option<Slash>,
    /// Each move to the item, with its daughters. `None` until the node is first asked.
    edges: Option<Vec<(Move, SmallVec<[NodeId; 2]>)>>,
    /// The choices that have yet to be weighed, and those that have been.
    waiting: Vec<Choice>,
    queue: BinaryHeap<Candidate<V>>,
    found: Vec<Candidate<V>>,
    seen: FxHashSet<(u64, Option<Denotation>)>,
}

impl<V> Node<V> {
    fn new(item: Option<Item>, barred: Option<Slash>) -> Self {
        let (waiting, found, seen) = Default::default();
        Self { item, barred, edges: None, waiting, queue: BinaryHeap::default(), found, seen }
    }

    /// Whether it is known if there is a reading of this rank.
    fn knows(&self, rank: usize) -> bool {
        rank < self.found.len() || (self.edges.is_some() && self.waiting.is_empty() && self.queue.is_empty())
    }

    fn edge(&self, choice: Choice) -> &(Move, SmallVec<[NodeId; 2]>) {
        &self.edges.as_ref().expect("a node with choices has been opened")[choice.edge]
    }
}

struct Search<'c, 'a, S: Semiring> {
    chart: &'c Chart<'a, S>,
    merges: bool,
    budget: Budget,
    /// The first limit that a meaning ran into.
    limit: Option<Limit>,
    nodes: Vec<Node<S::Value>>,
    ids: FxHashMap<(Item, Option<Slash>), NodeId>,
    /// The ways to each compound span that has been met, in the order of their results.
    ways: FxHashMap<SpanId, Vec<Way>>,
}

impl<'c, 'a, S: Semiring> Search<'c, 'a, S> {
    fn new(chart: &'c Chart<'a, S>, merges: bool) -> Self {
        let (budget, (ids, ways)) = (Budget::new(chart.options.steps), Default::default());
        Self { chart, merges, budget, limit: None, nodes: vec![Node::new(None, None)], ids, ways }
    }

    /// Whether the phrase has a reading of this rank.
    fn reach(&mut self, rank: usize) -> Result<bool, Exhausted> {
        let mut demands = vec![(ROOT, rank)];
        while let Some(&(id, rank)) = demands.last() {
            let node = &self.nodes[id];
            if node.knows(rank) {
                demands.pop();
            } else if node.edges.is_none() {
                self.open(id)?;
            } else if let Some(&choice) = node.waiting.last() {
                let mut daughters = node.edge(choice).1.iter().copied().zip(choice.ranks);
                match daughters.find(|&(daughter, rank)| !self.nodes[daughter].knows(rank)) {
                    Some(demand) => demands.push(demand),
                    None => self.weigh(id, choice)?,
                }
            } else {
                self.take_best(id)?;
            }
        }
        Ok(rank < self.nodes[ROOT].found.len())
    }

    fn open(&mut self, id: NodeId) -> Result<(), Exhausted> {
        let (chart, Node { item, barred, .. }) = (self.chart, &self.nodes[id]);
        let top = chart.forest.spans().len();
        let moves: Vec<Move> = match item.map(|item| (item, chart.made_from(item))) {
            None => chart.links.narrowings(top).iter().map(|&lift| Move::Lift(lift, top)).collect(),
            Some((item, None)) => chart.lifts_to(item).map(|lift| Move::Lift(lift, item.span())).collect(),
            Some((item, Some(Span::Word(word)))) => {
                let entries = chart.entries(word).filter(|entry| entry.ty == chart.ty(item));
                let moves = entries.flat_map(|entry| {
                    (0..chart.grammar.meanings(entry).len())
                        .map(move |meaning| Move::Entry(entry, item.span(), meaning))
                });
                moves.take(if self.merges { usize::MAX } else { 1 }).collect()
            }
            Some((item, Some(_))) => {
                let barred = barred.map(|slash| Rule::Composition { slash, inner: slash, outer: None });
                self.ways_to(item)?.iter().filter(|way| Some(way.rule) != barred).copied().map(Move::Join).collect()
            }
        };
        let edges = moves.into_iter().map(|next| (next, self.daughters(next))).collect_vec();
        self.nodes[id].waiting = (0..edges.len()).map(|edge| Choice { edge, ranks: [0, 0] }).collect();
        self.nodes[id].edges = Some(edges);
        Ok(())
    }

    fn ways_to(&mut self, item: Item) -> Result<&[Way], Exhausted> {
        if !self.ways.contains_key(&item.span()) {
            let mut ways = Vec::new();
            self.chart.each_way(item.span(), |way| ways.push(way));
            self.budget.spend(4 * ways.len() as u64)?;
            ways.sort_by_key(|way| way.result);
            self.ways.insert(item.span(), ways);
        }
        let (ways, ty) = (&self.ways[&item.span()], self.chart.ty(item));
        Ok(&ways[ways.partition_point(|way| way.result < ty)..ways.partition_point(|way| way.result <= ty)])
    }

    fn daughters(&mut self, next: Move) -> SmallVec<[NodeId; 2]> {
        match next {
            Move::Entry(..) => SmallVec::new(),
            Move::Lift(lift, _) => smallvec![self.node(lift.from, None)],
            Move::Join(Way { rule, left, right, .. }) => {
                // The safe half of Eisner's normal form: `f` composed with `g`, and then with or applied to `h`,
                // means what `f` does to `g` and `h` together. That is another derivation, unless brackets forbid it.
                let (slash, forest) = (rule.slash(), &self.chart.forest);
                let primary = slash.orient(left, right).0.span();
                let is_free = matches!(forest.spans()[primary], Span::Compound) && !forest.is_written(primary);
                let is_barred = is_free && self.chart.links_all && !matches!(rule, Rule::Substitution { .. });
                let barred = slash.orient(is_barred.then_some(slash), None);
                smallvec![self.node(left, barred.0), self.node(right, barred.1)]
            }
        }
    }

    fn node(&mut self, item: Item, barred: Option<Slash>) -> NodeId {
        *self.ids.entry((item, barred)).or_insert_with(|| {
            self.nodes.push(Node::new(Some(item), barred));
            self.nodes.len() - 1
        })
    }

    /// The reading of each daughter, if they all exist.
    fn parts(&self, id: NodeId, choice: Choice) -> Option<SmallVec<[&Candidate<S::Value>; 2]>> {
        let daughters = self.nodes[id].edge(choice).1.iter().zip(choice.ranks);
        daughters.map(|(&daughter, rank)| self.nodes[daughter].found.get(rank)).collect()
    }

    /// Moves the node's last waiting choice to its queue, or drops it.
    fn weigh(&mut self, id: NodeId, choice: Choice) -> Result<(), Exhausted> {
        let weighed = self.parts(id, choice).map(|parts| match self.nodes[id].edge(choice).0 {
            Move::Entry(entry, span, _) => (0, self.chart.semiring.entry(self.chart.forest.words(span).start, entry)),
            Move::Lift(lift, _) => (lift.cost() + parts[0].cost, parts[0].value),
            Move::Join(way) => {
                (way.cost() + parts[0].cost + parts[1].cost, self.chart.product(way, parts[0].value, parts[1].value))
            }
        });
        self.nodes[id].waiting.pop();
        self.nodes[id].queue.extend(weighed.map(|(cost, value)| Candidate { choice, cost, value, sense: None }));
        self.budget.spend(CANDIDATE_STEPS)
    }

    fn take_best(&mut self, id: NodeId) -> Result<(), Exhausted> {
        let Some(mut best) = self.nodes[id].queue.pop() else { return Ok(()) };
        let (Choice { edge, ranks: [first, second] }, (next, daughters)) =
            (best.choice, self.nodes[id].edge(best.choice));
        let (next, daughters) = (*next, daughters.len());
        if daughters == 2 {
            self.nodes[id].waiting.push(Choice { edge, ranks: [first, second + 1] });
        }
        if daughters > 0 && second == 0 {
            self.nodes[id].waiting.push(Choice { edge, ranks: [first + 1, 0] });
        }
        if self.merges {
            best.sense = self.interpret(id, best.choice)?;
            // Two answers are two readings if their types differ in more than features.
            let outline =
                if let (ROOT, Move::Lift(lift, _)) = (id, next) { self.chart.table().outline(lift.to) } else { 0 };
            if !self.nodes[id].seen.insert((outline, best.sense.as_ref().map(|sense| sense.1.clone()))) {
                return Ok(());
            }
        }
        self.nodes[id].found.push(best);
        Ok(())
    }

    fn interpret(&mut self, id: NodeId, choice: Choice) -> Result<Option<(Meaning, Denotation)>, Exhausted> {
        let parts = self.parts(id, choice).into_iter().flatten();
        let Some(parts) = parts.map(|part| part.sense.as_ref()).collect::<Option<SmallVec<[_; 2]>>>() else {
            return Ok(None);
        };
        let meaning = match self.nodes[id].edge(choice).0 {
            Move::Entry(entry, _, index) => Ok(self.chart.grammar.meaning(entry, index)),
            Move::Join(way) => way.rule.combine(&parts[0].0, &parts[1].0),
            Move::Lift(lift, _) if matches!(lift.kind, LiftKind::Raising(_)) => parts[0].0.raise(),
            Move::Lift(..) => return Ok(Some(parts[0].clone())),
        };
        drop(parts);
        match meaning.and_then(|meaning| Ok((meaning.denotation()?, meaning))) {
            Ok((denotation, meaning)) => {
                self.budget.spend(SYMBOL_STEPS * meaning.size() as u64)?;
                Ok(Some((meaning, denotation)))
            }
            Err(limit) => {
                self.limit.get_or_insert(limit);
                self.budget.spend(SYMBOL_STEPS * u64::from(meaning::STEP_LIMIT))?;
                Ok(None)
            }
        }
    }

    fn derivation(&self, rank: usize) -> Derivation {
        let (mut moves, mut pending) = (Vec::new(), vec![(ROOT, rank)]);
        while let Some((id, rank)) = pending.pop() {
            let choice = self.nodes[id].found[rank].choice;
            let (next, daughters) = self.nodes[id].edge(choice);
            moves.push(*next);
            pending.extend(daughters.iter().copied().zip(choice.ranks));
        }
        moves.reverse();
        self.chart.derivation_by(&moves)
    }
}

/// The best is the greatest: the least cost, then the greatest value, then the first.
impl<V: PartialOrd> Ord for Candidate<V> {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |it: &'_ Self| Reverse(it.choice);
        other.cost.cmp(&self.cost).then(compare(&self.value, &other.value)).then(key(self).cmp(&key(other)))
    }
}

impl<V: PartialOrd> PartialOrd for Candidate<V> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<V: PartialOrd> PartialEq for Candidate<V> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<V: PartialOrd> Eq for Candidate<V> {}
