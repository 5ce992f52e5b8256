//! Membership: the types that a grammar gives to each constituent of a phrase.

use std::ops::Range;

use super::{Forest, Grammar, Phrase, Slash, Span, SpanId, Type, TypeId, Types, WordId};

/// What a word without a sense stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Senses {
    /// Itself alone, as in a sample.
    Exact,
    /// Itself or any of its senses, as in a check.
    Any,
}

/// The types of one span, with filters that rule out most pairs of spans in one instruction.
#[derive(Clone, Debug)]
struct Cell {
    types: Range<u32>,
    offers: u64,
    /// The arguments that its functors want, by slash.
    wants: [u64; 2],
}

fn filter_bit(ty: TypeId) -> u64 {
    1 << (ty.index() % 64)
}

/// One way in which a compound span gets a type.
#[derive(Clone, Copy, Debug)]
pub(super) struct Application {
    pub slash: Slash,
    pub functor: (SpanId, TypeId),
    pub argument: (SpanId, TypeId),
    pub result: TypeId,
}

/// A CKY chart for structures, partial structures and strings. It can be reused for many phrases.
#[derive(Debug)]
pub struct Chart<'a> {
    pub(super) grammar: &'a Grammar,
    pub(super) forest: Forest,
    senses: Senses,
    cells: Vec<Cell>,
    items: Vec<TypeId>,
    is_sentence: bool,
}

impl<'a> Chart<'a> {
    pub fn new(grammar: &'a Grammar, senses: Senses) -> Self {
        Self { grammar, forest: Forest::default(), senses, cells: Vec::new(), items: Vec::new(), is_sentence: true }
    }

    /// Fills the chart, and says whether the grammar generates the phrase.
    /// The phrase's annotations are of the table `written`.
    pub fn parse(&mut self, phrase: &Phrase, written: &Types) -> bool {
        self.parse_supposing(phrase, written, None)
    }

    /// The same, as if a word had one more type.
    pub fn parse_supposing(&mut self, phrase: &Phrase, written: &Types, entry: Option<(WordId, TypeId)>) -> bool {
        self.forest.load(phrase);
        self.cells.clear();
        self.items.clear();
        self.is_sentence = phrase.is_sentence();
        let mut found = Vec::new();
        for span in 0..self.forest.spans().len() {
            match self.forest.spans()[span] {
                Span::Word(word) => {
                    found.extend(self.readings(word).flat_map(|word| self.grammar.entries(word)));
                    found.extend(entry.filter(|&(supposed, _)| supposed == word).map(|(_, ty)| ty));
                }
                Span::Compound => self.each_application(span, |application| {
                    if found.last() != Some(&application.result) {
                        found.push(application.result);
                    }
                }),
                Span::Annotated { inner, annotation } => {
                    found.extend(self.types(inner).iter().filter(|&&ty| self.grammar.fits(ty, written, annotation)));
                }
            }
            self.close_cell(&mut found);
        }
        !self.answers().is_empty()
    }

    fn close_cell(&mut self, found: &mut Vec<TypeId>) {
        found.sort_unstable();
        found.dedup();
        let start = self.items.len() as u32;
        let mut cell = Cell { types: start..start + found.len() as u32, offers: 0, wants: [0; 2] };
        for &ty in found.iter() {
            cell.offers |= filter_bit(ty);
            if let Type::Functor { slash, argument, .. } = self.grammar.types()[ty] {
                cell.wants[slash as usize] |= filter_bit(argument);
            }
        }
        self.items.append(found);
        self.cells.push(cell);
    }

    /// The symbols that a word of the phrase may stand for.
    pub(super) fn readings(&self, word: WordId) -> impl Iterator<Item = WordId> + use<'a> {
        let senses = if self.senses == Senses::Any { self.grammar.vocabulary().senses(word) } else { &[] };
        std::iter::once(word).chain(senses.iter().copied())
    }

    pub(super) fn each_application(&self, span: SpanId, mut visit: impl FnMut(Application)) {
        for split in self.forest.splits(span) {
            for (slash, functor, argument) in split.applications() {
                if self.cells[functor].wants[slash as usize] & self.cells[argument].offers == 0 {
                    continue;
                }
                for &ty in self.types(functor) {
                    if let Some((result, wanted)) = self.grammar.types().parts(ty, slash)
                        && self.item(argument, wanted).is_some()
                    {
                        visit(Application { slash, functor: (functor, ty), argument: (argument, wanted), result });
                    }
                }
            }
        }
    }

    /// A dense index for the fact that this span has this type.
    fn item(&self, span: SpanId, ty: TypeId) -> Option<usize> {
        Some(self.cells[span].types.start as usize + self.types(span).binary_search(&ty).ok()?)
    }

    pub fn forest(&self) -> &Forest {
        &self.forest
    }

    /// Every type that the span's own words give it, whatever surrounds it.
    pub fn types(&self, span: SpanId) -> &[TypeId] {
        let types = &self.cells[span].types;
        &self.items[types.start as usize..types.end as usize]
    }

    /// The types with which the whole phrase is generated: the goal, or those that fit its annotation.
    pub fn answers(&self) -> &[TypeId] {
        let types = self.types(self.forest.root());
        if !self.is_sentence {
            return types;
        }
        types.binary_search(&self.grammar.goal()).map_or(&[], |at| &types[at..=at])
    }

    /// The number of derivations, without listing them. It stops at `u128::MAX`.
    pub fn count(&self) -> u128 {
        let mut counts = vec![0u128; self.items.len()];
        let item = |(span, ty)| self.item(span, ty).expect("the chart holds what it derived");
        for (span, &kind) in self.forest.spans().iter().enumerate() {
            match kind {
                Span::Word(_) => self.types(span).iter().for_each(|&ty| counts[item((span, ty))] = 1),
                Span::Annotated { inner, .. } => {
                    self.types(span).iter().for_each(|&ty| counts[item((span, ty))] = counts[item((inner, ty))]);
                }
                Span::Compound => self.each_application(span, |way| {
                    let ways = counts[item(way.functor)].saturating_mul(counts[item(way.argument)]);
                    let total = &mut counts[item((span, way.result))];
                    *total = total.saturating_add(ways);
                }),
            }
        }
        self.answers().iter().fold(0, |total, &ty| total.saturating_add(counts[item((self.forest.root(), ty))]))
    }
}
