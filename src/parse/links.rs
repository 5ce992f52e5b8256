//! The steps of a chart that matching by id cannot find: those that unify, and the rules besides application.
//!
//! They are found once and kept, so the chart can be read and reweighed without unifying again.

use std::ops::Range;

use super::chart::{Chart, Item, Way};
use super::combiner::Made;
use super::{Rule, Semiring, SpanId, Split};
use crate::grammar::{RuleFamily, Rules, Slash, Type, TypeId, Types};

/// The most links that a chart keeps.
const MOST_LINKS: usize = 2_000_000;
/// What it costs, in steps, to look up a pair of types, and to keep a link.
const LOOKUP_STEPS: u64 = 4;
const LINK_STEPS: u64 = 16;

/// A step from one item to another over the same words.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lift {
    pub from: Item,
    pub to: TypeId,
    pub kind: LiftKind,
    pub clashes: u8,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum LiftKind {
    /// Past an annotation or to a goal, which is given if the item had to unify with it.
    Narrowing(Option<TypeId>),
    Raising(Slash),
}

/// Filters that rule out most pairs of items, or of spans, whatever the rule.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ports {
    offers: u64,
    /// By the slash of the rule.
    wants: [u64; 2],
}

impl Ports {
    pub fn of(types: &Types, ty: TypeId, rules: Rules) -> Self {
        let bit = |ty| if types.is_schema(ty) { u64::MAX } else { 1 << (types.outline(ty) % 64) };
        let (degree, arguments) = match rules.without(RuleFamily::Raising).is_empty() {
            true => (0, 1),
            false => (2, 1 + usize::from(rules.has(RuleFamily::Substitution))),
        };
        let mut ports = Self::default();
        for (depth, part) in types.results(ty).take(degree + 1).enumerate() {
            ports.offers |= bit(part);
            match types[part] {
                _ if depth >= arguments => {}
                Type::Functor { slash, argument, .. } => ports.wants[slash as usize] |= bit(argument),
                Type::Generic(_) => ports.wants = [u64::MAX; 2],
                _ => {}
            }
        }
        ports
    }

    pub fn meets(&self, right: &Self) -> bool {
        (self.wants[Slash::Forward as usize] & right.offers) | (right.wants[Slash::Backward as usize] & self.offers)
            != 0
    }

    fn add(&mut self, other: &Self) {
        self.offers |= other.offers;
        self.wants = [self.wants[0] | other.wants[0], self.wants[1] | other.wants[1]];
    }
}

/// The links of all spans, in the order of the spans.
#[derive(Clone, Debug, Default)]
pub(super) struct Links {
    ways: Vec<Way>,
    narrowings: Vec<Lift>,
    raisings: Vec<Lift>,
    /// Where each span's begin in those three lists. The last span's run to their ends.
    starts: Vec<[u32; 3]>,
    /// Of each item, and of each span.
    ports: Vec<Ports>,
    span_ports: Vec<Ports>,
}

impl Links {
    pub fn clear(&mut self) {
        self.ways.clear();
        self.narrowings.clear();
        self.raisings.clear();
        self.starts.clear();
        self.ports.clear();
        self.span_ports.clear();
    }

    pub fn begin_span(&mut self) {
        self.starts.push([self.ways.len(), self.narrowings.len(), self.raisings.len()].map(|start| start as u32));
    }

    fn of<'a, T>(&self, links: &'a [T], list: usize, span: SpanId) -> &'a [T] {
        let end = self.starts.get(span + 1).map_or(links.len(), |next| next[list] as usize);
        &links[self.starts[span][list] as usize..end]
    }

    pub fn ways(&self, span: SpanId) -> &[Way] {
        self.of(&self.ways, 0, span)
    }

    pub fn narrowings(&self, span: SpanId) -> &[Lift] {
        self.of(&self.narrowings, 1, span)
    }

    pub fn raisings(&self, span: SpanId) -> &[Lift] {
        self.of(&self.raisings, 2, span)
    }

    /// Whether anything was unified or made, beyond matching by id.
    pub fn has_ways(&self) -> bool {
        !self.ways.is_empty()
    }
}

impl<S: Semiring> Chart<'_, S> {
    pub(super) fn has_run_out(&self) -> bool {
        self.combiner.steps > self.options.steps || self.links.ways.len() + self.links.raisings.len() > MOST_LINKS
    }

    /// Finds the ways to a compound span in which a daughter is not plain.
    pub(super) fn link_daughters(&mut self, span: SpanId) {
        for cut in 1..self.forest.width(span) {
            let split = self.forest.split(span, cut);
            let (left, right) = (self.extents[split.left].clone(), self.extents[split.right].clone());
            if self.links.has_ways() {
                // Made types can swell the cells, so from here on matching by id is paid for too.
                self.combiner.steps += (left.plain().len() + right.plain().len()) as u64 / 4;
            }
            if self.links.span_ports[split.left].meets(&self.links.span_ports[split.right]) {
                self.link_pairs(split, left.linked(), right.all());
                self.link_pairs(split, left.plain(), right.linked());
            }
        }
    }

    fn link_pairs(&mut self, split: Split, lefts: Range<usize>, rights: Range<usize>) {
        if rights.is_empty() {
            return;
        }
        for left in lefts {
            let ports = self.links.ports[left];
            self.combiner.steps += 1;
            if !ports.meets(&self.links.span_ports[split.right]) {
                continue;
            }
            self.combiner.steps += rights.len() as u64;
            for right in rights.clone() {
                if ports.meets(&self.links.ports[right]) {
                    if self.has_run_out() {
                        return;
                    }
                    self.link_pair(split.slash, Item::new(split.left, left), Item::new(split.right, right));
                }
            }
        }
    }

    fn link_pair(&mut self, mark: Option<Slash>, left: Item, right: Item) {
        let (are_raised, before) = ((self.is_raised(left), self.is_raised(right)), self.links.ways.len());
        let (left_type, right_type) = (self.ty(left), self.ty(right));
        for &(rule, Made { ty, clashes }) in self.combiner.combine(left_type, right_type) {
            let fits_mark = mark.is_none_or(|mark| rule == Rule::Application(mark));
            if fits_mark && !rule.applies_raised(are_raised.0, are_raised.1) {
                self.links.ways.push(Way { rule, left, right, result: ty, clashes });
            }
        }
        self.combiner.steps += LOOKUP_STEPS + LINK_STEPS * (self.links.ways.len() - before) as u64;
    }

    /// Lets the items of `inner` that fit an annotation through to the next span.
    pub(super) fn link_annotation(&mut self, inner: SpanId, written: &Types, annotation: TypeId) {
        let mut imported = None;
        for place in self.extents[inner].all() {
            let (from, grammar) = (Item::new(inner, place), self.grammar);
            let ty = self.ty(from);
            if self.table().is_open(ty) || written.is_open(annotation) || self.options.is_lenient {
                let wanted = *imported.get_or_insert_with(|| self.import(written, annotation));
                self.link_narrowing(from, wanted);
            } else if grammar.fits_in(self.table(), ty, written, annotation) {
                self.link_unchanged(from);
            }
        }
    }

    /// Lets the items of the root that are answers through to the span after it.
    pub(super) fn link_answers(&mut self) {
        let (root, goals) = (self.forest.root(), self.goals());
        for place in self.extents[root].unraised() {
            let from = Item::new(root, place);
            if !self.is_sentence {
                self.link_unchanged(from);
                continue;
            }
            for &goal in goals {
                if self.is_linking && (self.table().is_open(self.ty(from)) || self.table().is_open(goal)) {
                    self.link_narrowing(from, goal);
                } else if self.ty(from) == goal {
                    self.link_unchanged(from);
                }
            }
        }
    }

    fn link_unchanged(&mut self, from: Item) {
        self.links.narrowings.push(Lift { from, to: self.ty(from), kind: LiftKind::Narrowing(None), clashes: 0 });
    }

    fn link_narrowing(&mut self, from: Item, wanted: TypeId) {
        if let Some(Made { ty, clashes }) = self.combiner.narrow(self.ty(from), wanted) {
            self.links.narrowings.push(Lift { from, to: ty, kind: LiftKind::Narrowing(Some(wanted)), clashes });
        }
    }

    pub(super) fn link_raisings(&mut self, span: SpanId) {
        for place in self.extents[span].unraised() {
            let from = Item::new(span, place);
            for &(slash, to) in self.combiner.raise(self.ty(from)) {
                self.links.raisings.push(Lift { from, to, kind: LiftKind::Raising(slash), clashes: 0 });
            }
        }
    }

    /// Works out the filters of a span that has all its items.
    pub(super) fn open_ports(&mut self, span: SpanId) {
        let mut all = Ports::default();
        for place in self.extents[span].all() {
            let ports = Ports::of(self.table(), self.ty(Item::new(span, place)), self.options.rules);
            all.add(&ports);
            self.links.ports.push(ports);
        }
        self.links.span_ports.push(all);
    }

    /// An annotation as a type of the chart's table.
    pub(super) fn import(&mut self, written: &Types, annotation: TypeId) -> TypeId {
        let grammar = self.grammar;
        let learned = |ty| if let Type::Variable(variable) = ty { grammar.binding(variable) } else { None };
        self.combiner.table.to_mut().import_with(written, [annotation], learned)[&annotation]
    }
}
