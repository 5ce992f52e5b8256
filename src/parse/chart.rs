//! The chart: the types that a grammar gives to each constituent of a phrase, each with its value in a semiring.

use std::cell::OnceCell;
use std::ops::Range;

use super::combiner::Combiner;
use super::found::Found;
use super::links::{Lift, Links};
use super::recognizer::Recognizer;
use super::{Combination, Counting, Forest, Recognition, Rule, Semiring, Span, SpanId};
use crate::grammar::{Entry, Grammar, Phrase, RuleFamily, Rules, Slash, Type, TypeId, Types, WordId};

/// The steps that unification and the rules may take for one phrase.
pub const PARSING_STEPS: u64 = 100_000_000;

/// How a phrase is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Senses {
    /// As a sample: a word without a sense stands for itself, by application alone and for the first goal.
    Exact,
    /// As a check: it stands for any of its senses too, by all the grammar's rules and for any goal.
    Any,
}

impl Senses {
    /// The entries that a word of a phrase may use, if the grammar is taken to have the `supposed` one too.
    pub(super) fn entries(
        self,
        grammar: &Grammar,
        word: WordId,
        supposed: Option<Entry>,
    ) -> impl Iterator<Item = Entry> {
        let senses = if self == Self::Any { grammar.vocabulary().senses(word) } else { &[] };
        (std::iter::once(word).chain(senses.iter().copied()))
            .flat_map(|word| grammar.entries(word).iter().map(move |&ty| Entry { word, ty }))
            .chain(supposed.filter(|entry| entry.word == word))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Options {
    pub senses: Senses,
    pub rules: Rules,
    pub steps: u64,
    /// Whether features that clash are let pass, at a cost.
    pub is_lenient: bool,
}

/// The fact that a span has a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Item {
    span: u32,
    /// Where the chart keeps its type and its value.
    place: u32,
}

impl Item {
    pub fn new(span: SpanId, place: usize) -> Self {
        Self { span: span as u32, place: place as u32 }
    }

    pub fn span(self) -> SpanId {
        self.span as usize
    }

    pub fn place(self) -> usize {
        self.place as usize
    }
}

/// One way in which a compound span gets a type.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub rule: Rule,
    pub left: Item,
    pub right: Item,
    pub result: TypeId,
    pub clashes: u8,
}

/// The plain items of one span, with filters that rule out most pairs of spans in one instruction.
#[derive(Clone, Debug)]
struct Cell {
    items: Range<u32>,
    offers: u64,
    /// By slash: the arguments that its functors want, and where the chart lists those functors.
    wants: [u64; 2],
    functors: [Range<u32>; 2],
}

/// A plain item that takes an argument.
#[derive(Clone, Copy, Debug)]
struct Functor {
    place: u32,
    argument: TypeId,
    result: TypeId,
}

fn indices(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

fn filter_bit(ty: TypeId) -> u64 {
    1 << (ty.index() % 64)
}

/// Where a span's items are: first the plain ones, which combine by id, then the others, then the raised ones.
/// Each run is in the order of its types.
#[derive(Clone, Debug)]
pub(super) struct Extent([u32; 4]);

impl Extent {
    fn runs(&self, first: usize, last: usize) -> Range<usize> {
        self.0[first] as usize..self.0[last + 1] as usize
    }

    pub fn plain(&self) -> Range<usize> {
        self.runs(0, 0)
    }

    pub fn linked(&self) -> Range<usize> {
        self.runs(1, 2)
    }

    pub fn unraised(&self) -> Range<usize> {
        self.runs(0, 1)
    }

    pub fn raised(&self) -> Range<usize> {
        self.runs(2, 2)
    }

    pub fn all(&self) -> Range<usize> {
        self.runs(0, 2)
    }
}

/// A CKY chart for structures, partial structures and strings. It can be reused for many phrases.
///
/// Unification and the rules make types that the grammar lacks, so every id that it gives is of [`Chart::table`].
pub struct Chart<'a, S: Semiring = Recognition> {
    pub(super) grammar: &'a Grammar,
    pub(super) forest: Forest,
    pub(super) semiring: S,
    pub(super) options: Options,
    /// An entry that the grammar is taken to have besides its own.
    supposed: Option<Entry>,
    pub(super) is_sentence: bool,
    /// Whether any item could be other than plain.
    pub(super) is_linking: bool,
    /// Whether none is plain, as every pair must be tried by the rules or have its clashes counted.
    pub(super) links_all: bool,
    is_cut_short: bool,
    pub(super) combiner: Combiner<'a>,
    pub(super) links: Links,
    /// For each span of the forest, and then for one more that holds the answers.
    cells: Vec<Cell>,
    functors: [Vec<Functor>; 2],
    pub(super) extents: Vec<Extent>,
    /// The type and the value of each item.
    types: Vec<TypeId>,
    values: Vec<S::Value>,
    /// See [`Chart::cost`].
    pub(super) costs: OnceCell<Vec<u32>>,
    /// By application alone, and then by more and more of its rules.
    pub(super) recognizers: Vec<Recognizer<'a>>,
}

impl<'a> Chart<'a> {
    pub fn new(grammar: &'a Grammar, senses: Senses) -> Self {
        Self::over(Recognition, grammar, senses)
    }
}

impl<'a, S: Semiring> Chart<'a, S> {
    pub fn over(semiring: S, grammar: &'a Grammar, senses: Senses) -> Self {
        let rules = if senses == Senses::Any { grammar.rules() } else { Rules::default() };
        Self {
            grammar,
            forest: Forest::default(),
            semiring,
            options: Options { senses, rules, steps: PARSING_STEPS, is_lenient: false },
            supposed: None,
            is_sentence: true,
            is_linking: false,
            links_all: false,
            is_cut_short: false,
            combiner: Combiner::new(grammar.types()),
            links: Links::default(),
            cells: Vec::new(),
            functors: Default::default(),
            extents: Vec::new(),
            types: Vec::new(),
            values: Vec::new(),
            costs: OnceCell::new(),
            recognizers: Vec::new(),
        }
    }

    /// The same chart with these rules in place of the grammar's.
    pub fn with_rules(mut self, rules: Rules) -> Self {
        self.options.rules = rules;
        self.recognizers.clear();
        self
    }

    /// The same chart with this many steps in place of [`PARSING_STEPS`].
    pub fn with_steps(mut self, steps: u64) -> Self {
        self.options.steps = steps;
        self
    }

    /// Fills the chart, and says whether it found a derivation. If not, ask [`Chart::is_cut_short`].
    /// The phrase's annotations are of the table `written`.
    pub fn parse(&mut self, phrase: &Phrase, written: &Types) -> bool {
        self.parse_supposing(phrase, written, None)
    }

    /// The same, as if the grammar had one more entry.
    pub fn parse_supposing(&mut self, phrase: &Phrase, written: &Types, supposed: Option<Entry>) -> bool {
        self.forest.load(phrase);
        (self.is_sentence, self.supposed) = (phrase.is_sentence(), supposed);
        self.fill(phrase, written);
        self.is_cut_short = self.combiner.has_skipped || self.has_run_out();
        // Fewer rules may still find a derivation where all of them make too many types.
        let rules = self.options.rules;
        for fewer in [rules.without(RuleFamily::Crossed), Rules::default()] {
            if self.has_run_out() && fewer != self.options.rules {
                self.options.rules = fewer;
                self.fill(phrase, written);
            }
        }
        self.options.rules = rules;
        !self.answers().is_empty()
    }

    /// Whether the phrase may have derivations that the chart lacks, because it ran into a limit.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// The chart of the same phrase over another semiring.
    pub fn reweighed<T: Semiring>(&self, semiring: T) -> Chart<'a, T> {
        let mut chart = Chart {
            forest: self.forest.clone(),
            options: self.options,
            supposed: self.supposed,
            is_sentence: self.is_sentence,
            is_linking: self.is_linking,
            links_all: self.links_all,
            is_cut_short: self.is_cut_short,
            links: self.links.clone(),
            ..Chart::over(semiring, self.grammar, self.options.senses)
        };
        chart.combiner.table.clone_from(&self.combiner.table);
        let mut found = Found::default();
        for (span, extent) in self.extents.iter().enumerate() {
            if !extent.all().is_empty() {
                chart.gather(span, &mut found);
            }
            chart.close_cell(&mut found.items);
            chart.add_raised(span, &mut found.items);
        }
        chart
    }

    fn fill(&mut self, phrase: &Phrase, written: &Types) {
        self.begin(phrase, written);
        let mut found = Found::default();
        for span in 0..=self.forest.spans().len() {
            self.links.begin_span();
            let kind = self.forest.spans().get(span).copied();
            let is_skipped = matches!(kind, Some(Span::Compound))
                && (self.has_run_out() || !self.semiring.allows(self.forest.words(span)));
            match kind {
                Some(Span::Compound) if self.is_linking && !is_skipped => self.link_daughters(span),
                Some(Span::Annotated { inner, annotation }) => self.link_annotation(inner, written, annotation),
                None => self.link_answers(),
                _ => {}
            }
            if !is_skipped {
                self.gather(span, &mut found);
                self.semiring.prune(&mut found.items);
            }
            self.close_cell(&mut found.items);
            if self.is_linking && kind.is_some() {
                self.link_raisings(span);
                self.add_raised(span, &mut found.items);
                self.open_ports(span);
            }
        }
    }

    fn begin(&mut self, phrase: &Phrase, written: &Types) {
        self.cells.clear();
        for functors in &mut self.functors {
            functors.clear();
        }
        self.extents.clear();
        self.types.clear();
        self.values.clear();
        self.links.clear();
        self.costs.take();
        let (types, Options { rules, is_lenient, .. }) = (self.grammar.types(), self.options);
        let has_features = !types.features().is_empty();
        self.links_all = is_lenient || !rules.is_empty();
        self.is_linking = self.links_all || has_features || types.has_schemata();
        self.combiner.reset(types, rules, is_lenient);
        // An annotation may be the first to write a feature on its stem, or a functor to raise over.
        if has_features || rules.has(RuleFamily::Raising) {
            let mut roots: Vec<TypeId> = phrase.annotations().map(|ty| self.import(written, ty)).collect();
            if rules.has(RuleFamily::Raising) {
                roots.extend(phrase.words().flat_map(|word| self.entries(word)).map(|entry| entry.ty));
                self.combiner.raise_over(roots);
            }
        }
    }

    /// Lists the types of a span, but for the raised ones, each with the value of some of its derivations.
    fn gather(&self, span: SpanId, found: &mut Found<S::Value>) {
        match self.forest.spans().get(span) {
            Some(&Span::Word(word)) => {
                let position = self.forest.words(span).start;
                for entry in self.entries(word) {
                    found.items.push((entry.ty, self.semiring.entry(position, entry)));
                }
                // Senses that share a type give one derivation.
                found.items.sort_by_key(|&(ty, _)| ty);
                found.items.dedup_by_key(|&mut (ty, _)| ty);
            }
            Some(Span::Compound) => self.each_way(span, |way| found.add(way.result, self.value_by(way), S::sum)),
            _ => {
                for lift in self.links.narrowings(span) {
                    found.items.push((lift.to, self.value(lift.from)));
                }
            }
        }
    }

    /// Adds a cell of these types, and empties the list.
    #[inline]
    fn close_cell(&mut self, found: &mut Vec<(TypeId, S::Value)>) {
        let start = self.types.len() as u32;
        let functors = self.functors.each_ref().map(|functors| functors.len() as u32..functors.len() as u32);
        let mut cell = Cell { items: start..start, offers: 0, wants: [0; 2], functors };
        if !found.is_empty() {
            self.furnish(&mut cell, found);
        }
        let end = self.types.len() as u32;
        self.extents.push(Extent([start, cell.items.end, end, end]));
        self.cells.push(cell);
    }

    fn furnish(&mut self, cell: &mut Cell, found: &mut Vec<(TypeId, S::Value)>) {
        found.sort_by_key(|&(ty, _)| ty);
        let is_mixed = self.is_linking && !self.links_all && found.iter().any(|&(ty, _)| !self.is_plain(ty));
        if is_mixed {
            found.sort_by_key(|&(ty, _)| !self.is_plain(ty));
        }
        self.add_items(found);
        for place in cell.items.start..self.types.len() as u32 {
            let ty = self.types[place as usize];
            if self.links_all || (is_mixed && !self.is_plain(ty)) {
                break;
            }
            cell.items.end += 1;
            cell.offers |= filter_bit(ty);
            if let Type::Functor { slash, argument, result } = self.table()[ty] {
                cell.wants[slash as usize] |= filter_bit(argument);
                cell.functors[slash as usize].end += 1;
                self.functors[slash as usize].push(Functor { place, argument, result });
            }
        }
    }

    fn is_plain(&self, ty: TypeId) -> bool {
        !self.links_all && !self.table().is_open(ty)
    }

    fn add_raised(&mut self, span: SpanId, found: &mut Vec<(TypeId, S::Value)>) {
        found.extend(self.links.raisings(span).iter().map(|lift| (lift.to, self.value(lift.from))));
        found.sort_by_key(|&(ty, _)| ty);
        self.add_items(found);
        self.extents[span].0[3] = self.types.len() as u32;
    }

    /// Adds an item for each run of one type, with the sum of its values, and empties the list.
    fn add_items(&mut self, found: &mut Vec<(TypeId, S::Value)>) {
        for alike in found.chunk_by(|a, b| a.0 == b.0) {
            let (ty, first) = alike[0];
            self.types.push(ty);
            self.values.push(alike[1..].iter().fold(first, |sum, &(_, value)| S::sum(sum, value)));
        }
        found.clear();
    }

    /// The entries that a word of the phrase may use.
    pub(super) fn entries(&self, word: WordId) -> impl Iterator<Item = Entry> + use<'a, S> {
        self.options.senses.entries(self.grammar, word, self.supposed)
    }

    pub(super) fn goals(&self) -> &'a [TypeId] {
        let goals = self.grammar.goals();
        if self.options.senses == Senses::Any { goals } else { &goals[..1] }
    }

    /// Visits the ways in which a compound span gets a type: the plain ones from the leftmost cut on, then the others.
    pub(super) fn each_way(&self, span: SpanId, mut visit: impl FnMut(Way)) {
        for split in self.forest.splits(span) {
            for slash in Slash::BOTH {
                let (functor, argument) = slash.orient(split.left, split.right);
                let (taking, taken) = (&self.cells[functor], &self.cells[argument]);
                if taking.wants[slash as usize] & taken.offers == 0 || split.slash == Some(slash.flipped()) {
                    continue;
                }
                let offered = &self.types[indices(&taken.items)];
                for candidate in &self.functors[slash as usize][indices(&taking.functors[slash as usize])] {
                    if taken.offers & filter_bit(candidate.argument) != 0
                        && let Ok(at) = offered.binary_search(&candidate.argument)
                    {
                        let (left, right) = slash.orient(
                            Item::new(functor, candidate.place as usize),
                            Item::new(argument, taken.items.start as usize + at),
                        );
                        let rule = Rule::Application(slash);
                        visit(Way { rule, left, right, result: candidate.result, clashes: 0 });
                    }
                }
            }
        }
        if self.is_linking {
            self.links.ways(span).iter().copied().for_each(visit);
        }
    }

    /// The ways in which a compound span gets one of its types.
    pub(super) fn ways_to(&self, item: Item) -> Vec<Way> {
        let (mut ways, ty) = (Vec::new(), self.ty(item));
        self.each_way(item.span(), |way| {
            if way.result == ty {
                ways.push(way);
            }
        });
        ways
    }

    /// The lifts that lead to an item. There are none for an entry, or for what two daughters make.
    pub(super) fn lifts_to(&self, item: Item) -> impl Iterator<Item = Lift> {
        let lifts =
            if self.is_raised(item) { self.links.raisings(item.span()) } else { self.links.narrowings(item.span()) };
        lifts.iter().copied().filter(move |lift| lift.to == self.ty(item))
    }

    /// The span whose entry or daughters make the item, or `None` if lifts do.
    pub(super) fn made_from(&self, item: Item) -> Option<Span> {
        let span = self.forest.spans().get(item.span()).copied();
        span.filter(|span| !matches!(span, Span::Annotated { .. }) && !self.is_raised(item))
    }

    /// The item for one of the types that [`Chart::types`] gives.
    pub(super) fn item(&self, span: SpanId, ty: TypeId) -> Item {
        let extent = &self.extents[span];
        let run = if self.is_plain(ty) { extent.plain() } else { extent.runs(1, 1) };
        Item::new(span, self.place(run, ty).expect("the chart holds what it derived"))
    }

    /// Where a run of items has this type, unless it was pruned.
    pub(super) fn place(&self, run: Range<usize>, ty: TypeId) -> Option<usize> {
        Some(run.start + self.types[run].binary_search(&ty).ok()?)
    }

    pub(super) fn is_raised(&self, item: Item) -> bool {
        self.extents[item.span()].raised().contains(&item.place())
    }

    pub(super) fn ty(&self, item: Item) -> TypeId {
        self.types[item.place()]
    }

    pub(super) fn value(&self, item: Item) -> S::Value {
        self.values[item.place()]
    }

    /// The value of the derivations that end in this way.
    pub(super) fn value_by(&self, way: Way) -> S::Value {
        self.product(way, self.value(way.left), self.value(way.right))
    }

    pub(super) fn product(
        &self,
        Way { rule, left, right, result, .. }: Way,
        first: S::Value,
        second: S::Value,
    ) -> S::Value {
        let (before, after) = (self.forest.words(left.span()), self.forest.words(right.span()));
        let cuts = [before.start, before.end, after.end];
        let combination = Combination { rule, cuts, left: self.ty(left), right: self.ty(right), result };
        self.semiring.product(&combination, first, second)
    }

    pub fn senses(&self) -> Senses {
        self.options.senses
    }

    pub fn forest(&self) -> &Forest {
        &self.forest
    }

    /// The grammar's table, with the types that the phrase last parsed has made after its own.
    pub fn table(&self) -> &Types {
        &self.combiner.table
    }

    /// Every type that the span's own words give it, whatever surrounds it, before any raising.
    pub fn types(&self, span: SpanId) -> &[TypeId] {
        &self.types[self.extents[span].unraised()]
    }

    /// The same, each with its value.
    pub fn values(&self, span: SpanId) -> impl Iterator<Item = (TypeId, S::Value)> {
        self.extents[span].unraised().map(|place| (self.types[place], self.values[place]))
    }

    /// The types with which the whole phrase is generated: what it has in common with a goal, or with its annotation.
    pub fn answers(&self) -> &[TypeId] {
        self.types(self.forest.spans().len())
    }

    pub(super) fn answer_items(&self) -> impl Iterator<Item = Item> + use<'a, S> {
        let span = self.forest.spans().len();
        self.extents[span].unraised().map(move |place| Item::new(span, place))
    }

    /// The value of all derivations of the phrase, if it has any.
    pub fn total(&self) -> Option<S::Value> {
        self.answer_items().map(|item| self.value(item)).reduce(S::sum)
    }

    /// Whether there is more than one derivation. That takes a look at just one of them.
    pub fn is_ambiguous(&self) -> bool {
        let mut pending = Vec::from_iter(self.answer_items());
        if pending.len() > 1 {
            return true;
        }
        while let Some(item) = pending.pop() {
            let choices = match self.made_from(item) {
                Some(Span::Word(_)) => 1,
                Some(_) => {
                    let ways = self.ways_to(item);
                    pending.extend(ways.iter().flat_map(|way| [way.left, way.right]));
                    ways.len()
                }
                None => {
                    let before = pending.len();
                    pending.extend(self.lifts_to(item).map(|lift| lift.from));
                    pending.len() - before
                }
            };
            if choices > 1 {
                return true;
            }
        }
        false
    }

    /// The number of derivations. It stops at `u128::MAX`.
    pub fn count(&self) -> u128 {
        self.reweighed(Counting).total().unwrap_or(0)
    }
}
