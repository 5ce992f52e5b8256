//! The chart: the types that a grammar gives to each constituent of a phrase, each with its value in a semiring.

use std::ops::Range;

use super::{Combination, Counting, Forest, Recognition, Rule, Semiring, Span, SpanId};
use crate::grammar::{Entry, Grammar, Phrase, Type, TypeId, Types, WordId};

/// What a word without a sense stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Senses {
    /// Itself alone, as in a sample.
    Exact,
    /// Itself or any of its senses, as in a check.
    Any,
}

/// The fact that a span has a type.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub span: SpanId,
    pub ty: TypeId,
}

/// One way in which a compound span gets a type.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub rule: Rule,
    pub left: Item,
    pub right: Item,
    pub result: TypeId,
    /// Where the chart keeps the values of the two daughters.
    places: (usize, usize),
}

/// The types of one span, with filters that rule out most pairs of spans in one instruction.
#[derive(Clone, Debug)]
struct Cell {
    items: Range<usize>,
    offers: u64,
    /// The arguments that its functors want, by slash.
    wants: [u64; 2],
}

fn filter_bit(ty: TypeId) -> u64 {
    1 << (ty.index() % 64)
}

/// A CKY chart for structures, partial structures and strings. It can be reused for many phrases.
pub struct Chart<'a, S: Semiring = Recognition> {
    pub(super) grammar: &'a Grammar,
    pub(super) forest: Forest,
    semiring: S,
    senses: Senses,
    /// An entry that the grammar is taken to have besides its own.
    supposed: Option<Entry>,
    is_sentence: bool,
    cells: Vec<Cell>,
    /// The types of all cells, each cell's in order, and the value of each.
    types: Vec<TypeId>,
    values: Vec<S::Value>,
}

impl<'a> Chart<'a> {
    pub fn new(grammar: &'a Grammar, senses: Senses) -> Self {
        Self::over(Recognition, grammar, senses)
    }
}

impl<'a, S: Semiring> Chart<'a, S> {
    pub fn over(semiring: S, grammar: &'a Grammar, senses: Senses) -> Self {
        let (forest, cells, types, values) = Default::default();
        Self { grammar, forest, semiring, senses, supposed: None, is_sentence: true, cells, types, values }
    }

    /// Fills the chart, and says whether the grammar generates the phrase.
    /// The phrase's annotations are of the table `written`.
    pub fn parse(&mut self, phrase: &Phrase, written: &Types) -> bool {
        self.parse_supposing(phrase, written, None)
    }

    /// The same, as if the grammar had one more entry.
    pub fn parse_supposing(&mut self, phrase: &Phrase, written: &Types, supposed: Option<Entry>) -> bool {
        self.forest.load(phrase);
        (self.is_sentence, self.supposed) = (phrase.is_sentence(), supposed);
        let grammar = self.grammar;
        self.fill(|item, annotation| grammar.fits(item.ty, written, annotation));
        !self.answers().is_empty()
    }

    /// The chart of the same phrase over another semiring.
    pub fn reweighed<T: Semiring>(&self, semiring: T) -> Chart<'a, T> {
        let mut chart = Chart::over(semiring, self.grammar, self.senses);
        (chart.forest, chart.is_sentence, chart.supposed) = (self.forest.clone(), self.is_sentence, self.supposed);
        chart.fill(|item, _| self.place(item).is_some());
        chart
    }

    /// `is_allowed` says whether an annotation lets its span have a type.
    fn fill(&mut self, is_allowed: impl Fn(Item, TypeId) -> bool) {
        self.cells.clear();
        self.types.clear();
        self.values.clear();
        let mut found: Vec<(TypeId, S::Value)> = Vec::new();
        for span in 0..self.forest.spans().len() {
            match self.forest.spans()[span] {
                Span::Word(word) => {
                    let position = self.forest.words(span).start;
                    found.extend(self.entries(word).map(|entry| (entry.ty, self.semiring.entry(position, entry))));
                    // Senses that share a type give one derivation.
                    found.sort_by_key(|&(ty, _)| ty);
                    found.dedup_by_key(|&mut (ty, _)| ty);
                }
                Span::Compound => self.each_way(span, |way| match found.last_mut() {
                    Some((ty, value)) if *ty == way.result => *value = S::sum(*value, self.value_by(way)),
                    _ => found.push((way.result, self.value_by(way))),
                }),
                Span::Annotated { inner, annotation } => {
                    for &ty in self.types(inner) {
                        if is_allowed(Item { span, ty }, annotation) {
                            found.push((ty, self.value(Item { span: inner, ty })));
                        }
                    }
                }
            }
            self.close_cell(&mut found);
        }
    }

    /// Adds a cell of these types, summing the values of each, and empties the list.
    fn close_cell(&mut self, found: &mut Vec<(TypeId, S::Value)>) {
        found.sort_by_key(|&(ty, _)| ty);
        let mut cell = Cell { items: self.types.len()..self.types.len(), offers: 0, wants: [0; 2] };
        for alike in found.chunk_by(|a, b| a.0 == b.0) {
            let (ty, first) = alike[0];
            self.types.push(ty);
            self.values.push(alike[1..].iter().fold(first, |sum, &(_, value)| S::sum(sum, value)));
            cell.offers |= filter_bit(ty);
            if let Type::Functor { slash, argument, .. } = self.grammar.types()[ty] {
                cell.wants[slash as usize] |= filter_bit(argument);
            }
        }
        cell.items.end = self.types.len();
        self.cells.push(cell);
        found.clear();
    }

    /// The entries that a word of the phrase may use.
    fn entries(&self, word: WordId) -> impl Iterator<Item = Entry> + use<'a, S> {
        let grammar = self.grammar;
        let senses = if self.senses == Senses::Any { grammar.vocabulary().senses(word) } else { &[] };
        (std::iter::once(word).chain(senses.iter().copied()))
            .flat_map(|word| grammar.entries(word).iter().map(move |&ty| Entry { word, ty }))
            .chain(self.supposed.filter(|entry| entry.word == word))
    }

    /// The entry by which a word of the phrase has this type.
    pub(super) fn entry(&self, word: WordId, ty: TypeId) -> Entry {
        self.entries(word).find(|entry| entry.ty == ty).expect("a word has only the types of its entries")
    }

    fn each_way(&self, span: SpanId, mut visit: impl FnMut(Way)) {
        for split in self.forest.splits(span) {
            for (slash, functor, argument) in split.applications() {
                if self.cells[functor].wants[slash as usize] & self.cells[argument].offers == 0 {
                    continue;
                }
                for (place, &ty) in self.cells[functor].items.clone().zip(self.types(functor)) {
                    let Some((result, wanted)) = self.grammar.types().parts(ty, slash) else { continue };
                    let (functor, argument) = (Item { span: functor, ty }, Item { span: argument, ty: wanted });
                    if let Some(other) = self.place(argument) {
                        let ((left, right), places) = (slash.orient(functor, argument), slash.orient(place, other));
                        visit(Way { rule: Rule::Application(slash), left, right, result, places });
                    }
                }
            }
        }
    }

    /// The ways in which a compound span gets one of its types, from the leftmost cut on.
    pub(super) fn ways_to(&self, item: Item) -> Vec<Way> {
        let mut ways = Vec::new();
        self.each_way(item.span, |way| {
            if way.result == item.ty {
                ways.push(way);
            }
        });
        ways
    }

    fn place(&self, Item { span, ty }: Item) -> Option<usize> {
        Some(self.cells[span].items.start + self.types(span).binary_search(&ty).ok()?)
    }

    pub(super) fn value(&self, item: Item) -> S::Value {
        self.values[self.place(item).expect("the chart holds what it derived")]
    }

    /// The value of the derivations that end in this way.
    pub(super) fn value_by(&self, Way { rule, left, right, result, places }: Way) -> S::Value {
        let (first, second) = (self.forest.words(left.span), self.forest.words(right.span));
        let cuts = [first.start, first.end, second.end];
        let combination = Combination { rule, cuts, left: left.ty, right: right.ty, result };
        self.semiring.product(&combination, self.values[places.0], self.values[places.1])
    }

    pub fn forest(&self) -> &Forest {
        &self.forest
    }

    /// Every type that the span's own words give it, whatever surrounds it.
    pub fn types(&self, span: SpanId) -> &[TypeId] {
        &self.types[self.cells[span].items.clone()]
    }

    /// The types with which the whole phrase is generated: the goal, or those that fit its annotation.
    pub fn answers(&self) -> &[TypeId] {
        let types = self.types(self.forest.root());
        if !self.is_sentence {
            return types;
        }
        types.binary_search(&self.grammar.goal()).map_or(&[], |at| &types[at..=at])
    }

    /// The value of all derivations of the phrase, if it has any.
    pub fn total(&self) -> Option<S::Value> {
        self.answers().iter().map(|&ty| self.value(Item { span: self.forest.root(), ty })).reduce(S::sum)
    }

    /// The number of derivations. It stops at `u128::MAX`.
    pub fn count(&self) -> u128 {
        self.reweighed(Counting).total().unwrap_or(0)
    }
}
