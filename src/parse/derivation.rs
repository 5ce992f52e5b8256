//! One parse of a phrase.

use std::cmp::Reverse;
use std::ops::Range;

use super::chart::{Chart, Item, Way};
use super::links::{Lift, LiftKind};
use super::{Rule, Semiring, Span, SpanId};
use crate::grammar::{Entry, Node, Phrase, RuleFamily, Rules, Slash, TypeId, Types};
use crate::meaning::Meaning;

/// A clash of features outweighs this many uses of a rule other than application.
const CLASH_COST: u32 = 1 << 12;

/// Where a step gets its type from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// An entry of the word, or of the sense that was used, as the grammar has it.
    Entry(Entry),
    /// A rule, from the two constituents before it.
    Rule(Rule),
}

/// A constituent, with the type that it has in a derivation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub origin: Origin,
    /// With its generics and features filled in from the whole derivation.
    pub ty: TypeId,
    /// `None` in a grammar that writes no meanings, and past a limit.
    pub meaning: Option<Meaning>,
    /// What it is raised to before it goes on, if it is.
    pub raised: Option<Raised>,
    /// The positions of its words in the phrase.
    pub words: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Raised {
    /// The outer slash of the raised type.
    pub slash: Slash,
    pub ty: TypeId,
    pub meaning: Option<Meaning>,
}

impl Raised {
    /// `>T` or `<T`.
    pub fn label(&self) -> String {
        format!("{}T", self.slash.mark())
    }
}

impl Step {
    pub fn new(origin: Origin, ty: TypeId, words: Range<usize>) -> Self {
        Self { origin, ty, meaning: None, raised: None, words }
    }

    /// The step as a node of a structure. A mark always means application, so any other rule gives plain brackets.
    pub fn node(&self) -> Node {
        match self.origin {
            Origin::Entry(entry) => Node::Word(entry.word),
            Origin::Rule(Rule::Application(slash)) => Node::Apply(slash),
            Origin::Rule(_) => Node::Open(2),
        }
    }

    /// The type with which it goes on.
    pub fn last_type(&self) -> TypeId {
        self.raised.as_ref().map_or(self.ty, |raised| raised.ty)
    }
}

/// A full structure with a type on every node, in post-order.
#[derive(Clone, Debug)]
pub struct Derivation {
    pub steps: Vec<Step>,
    /// The table of the steps' types. It extends the grammar's.
    pub types: Types,
}

impl Derivation {
    pub fn root(&self) -> &Step {
        self.steps.last().expect("a derivation has a word")
    }

    /// The entry of each word, from the left.
    pub fn entries(&self) -> impl Iterator<Item = Entry> + '_ {
        self.steps.iter().filter_map(|step| if let Origin::Entry(entry) = step.origin { Some(entry) } else { None })
    }

    pub fn structure(&self) -> Phrase {
        Phrase::new(&self.steps.iter().map(Step::node).collect::<Vec<_>>())
    }

    /// The rules besides application that it uses.
    pub fn rules(&self) -> Rules {
        let used = self.steps.iter().flat_map(|step| {
            let binary = if let Origin::Rule(rule) = step.origin { rule.family() } else { None };
            [binary, step.raised.as_ref().map(|_| RuleFamily::Raising)]
        });
        used.flatten().collect()
    }

    /// The part of the derivation that covers just these words, if they are a constituent.
    pub fn part(&self, words: &Range<usize>) -> Option<Derivation> {
        let end = self.steps.iter().position(|step| step.words == *words)? + 1;
        Some(Derivation { steps: self.steps[end + 1 - 2 * words.len()..end].to_vec(), types: self.types.clone() })
    }
}

/// A step of a derivation as the chart has it, where types know nothing of what surrounds them.
#[derive(Clone, Copy, Debug)]
pub(super) enum Move {
    /// With the index of one of the entry's meanings.
    Entry(Entry, SpanId, usize),
    Join(Way),
    Lift(Lift, SpanId),
}

impl Way {
    pub(super) fn cost(&self) -> u32 {
        u32::from(self.rule.family().is_some()) + CLASH_COST * u32::from(self.clashes)
    }
}

impl Lift {
    pub(super) fn cost(&self) -> u32 {
        u32::from(matches!(self.kind, LiftKind::Raising(_))) + CLASH_COST * u32::from(self.clashes)
    }
}

impl<S: Semiring> Chart<'_, S> {
    /// A derivation of the phrase last parsed, if it is generated.
    pub fn derivation(&self) -> Option<Derivation> {
        Some(self.derivation_by(&self.best_moves(self.best_answer()?)))
    }

    /// A derivation of one of the types that [`Chart::types`] gives for the span. It uses rules other than
    /// application as little as it can. Then each step is the first of those with the greatest value, so under
    /// [`Best`](super::Best) this is a best derivation.
    pub fn derive(&self, span: SpanId, ty: TypeId) -> Derivation {
        self.derivation_by(&self.best_moves(self.item(span, ty)))
    }

    pub(super) fn best_answer(&self) -> Option<Item> {
        first_best(self.answer_items().map(|item| (item, self.cost(item), self.value(item))))
    }

    /// In post-order.
    pub(super) fn best_moves(&self, root: Item) -> Vec<Move> {
        const DERIVABLE: &str = "the chart can derive its items";
        let (mut moves, mut pending) = (Vec::new(), vec![root]);
        while let Some(item) = pending.pop() {
            moves.push(match self.made_from(item) {
                Some(Span::Word(word)) => Move::Entry(
                    self.entries(word).find(|entry| entry.ty == self.ty(item)).expect(DERIVABLE),
                    item.span(),
                    0,
                ),
                Some(_) => {
                    let cost = |way: Way| way.cost() + self.cost(way.left) + self.cost(way.right);
                    let ways = self.ways_to(item).into_iter().map(|way| (way, cost(way), self.value_by(way)));
                    let way = first_best(ways).expect(DERIVABLE);
                    pending.extend([way.left, way.right]);
                    Move::Join(way)
                }
                None => {
                    let lifts = self.lifts_to(item);
                    let lifts = lifts.map(|lift| (lift, lift.cost() + self.cost(lift.from), self.value(lift.from)));
                    let lift = first_best(lifts).expect(DERIVABLE);
                    pending.push(lift.from);
                    Move::Lift(lift, item.span())
                }
            });
        }
        moves.reverse();
        moves
    }

    pub(super) fn derivation_by(&self, moves: &[Move]) -> Derivation {
        let mut steps: Vec<Step> = Vec::with_capacity(moves.len());
        for &next in moves {
            match next {
                Move::Entry(entry, span, index) => {
                    let meaning = self.grammar.meanings(entry)[index].clone();
                    steps.push(Step { meaning, ..Step::new(Origin::Entry(entry), entry.ty, self.forest.words(span)) });
                }
                Move::Join(Way { rule, left, right, result, .. }) => {
                    let words = self.forest.words(left.span()).start..self.forest.words(right.span()).end;
                    steps.push(Step::new(Origin::Rule(rule), result, words));
                }
                Move::Lift(Lift { to, kind: LiftKind::Raising(slash), .. }, _) => {
                    steps.last_mut().expect("a lift follows a step").raised =
                        Some(Raised { slash, ty: to, meaning: None });
                }
                Move::Lift(..) => {}
            }
        }
        let mut derivation = Derivation { steps, types: self.table().clone() };
        if self.is_linking {
            self.instantiate(moves, &mut derivation);
        }
        if self.grammar.has_meanings() {
            // The steps past a limit stay without a meaning, and `Derivation::meaning` says why.
            let _ = derivation.compose_meanings(self.grammar.vocabulary());
        }
        derivation
    }

    /// The least cost of a derivation of the item, in rules other than application and in clashes.
    fn cost(&self, item: Item) -> u32 {
        if self.links_all { self.costs.get_or_init(|| self.least_costs())[item.place()] } else { 0 }
    }

    fn least_costs(&self) -> Vec<u32> {
        let mut costs: Vec<u32> = Vec::new();
        for (span, extent) in self.extents.iter().enumerate().filter(|(_, extent)| !extent.all().is_empty()) {
            let is_word = matches!(self.forest.spans().get(span), Some(Span::Word(_)));
            costs.resize(extent.unraised().end, if is_word { 0 } else { u32::MAX });
            costs.resize(extent.all().end, u32::MAX);
            for way in self.links.ways(span) {
                let Some(place) = self.place(extent.unraised(), way.result) else { continue };
                costs[place] = costs[place].min(way.cost() + costs[way.left.place()] + costs[way.right.place()]);
            }
            let lifts =
                [(self.links.narrowings(span), extent.unraised()), (self.links.raisings(span), extent.raised())];
            for (lifts, run) in lifts {
                for lift in lifts {
                    let Some(place) = self.place(run.clone(), lift.to) else { continue };
                    costs[place] = costs[place].min(lift.cost() + costs[lift.from.place()]);
                }
            }
        }
        costs
    }
}

/// The first with the least cost and then the greatest value.
fn first_best<T, V: PartialOrd>(choices: impl Iterator<Item = (T, u32, V)>) -> Option<T> {
    let ranked = choices.map(|(choice, cost, value)| (choice, (Reverse(cost), value)));
    Some(ranked.reduce(|best, next| if next.1 > best.1 { next } else { best })?.0)
}
