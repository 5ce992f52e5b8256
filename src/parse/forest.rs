//! Every full structure that fits a phrase, packed: each possible constituent stands once.

use std::ops::Range;

use crate::grammar::{Node, Phrase, Slash, TypeId, WordId};

/// An index into [`Forest::spans`].
pub type SpanId = usize;

/// A possible constituent.
#[derive(Clone, Copy, Debug)]
pub enum Span {
    Word(WordId),
    /// A constituent made of two others, in any of the ways that [`Forest::splits`] lists.
    Compound,
    Annotated {
        inner: SpanId,
        annotation: TypeId,
    },
}

/// One way to cut a constituent in two.
#[derive(Clone, Copy, Debug)]
pub struct Split {
    pub left: SpanId,
    pub right: SpanId,
    /// Which daughter is the functor, if the phrase says.
    pub slash: Option<Slash>,
}

impl Split {
    /// The allowed choices of a slash, each with its functor and its argument.
    pub fn applications(self) -> impl Iterator<Item = (Slash, SpanId, SpanId)> {
        Slash::BOTH.into_iter().filter(move |&slash| self.slash.is_none_or(|fixed| fixed == slash)).map(move |slash| {
            let (functor, argument) = slash.orient(self.left, self.right);
            (slash, functor, argument)
        })
    }
}

/// A run of `width` daughters of one node, from daughter `start` of its `count`.
#[derive(Clone, Debug, Default)]
struct Run {
    /// Where the node's square table begins in `Forest::tables`.
    table: u32,
    count: u32,
    start: u32,
    width: u32,
    slash: Option<Slash>,
    words: Range<u32>,
}

/// The constituents of a phrase, daughters before mothers. It can be reused for many phrases.
#[derive(Clone, Debug, Default)]
pub struct Forest {
    spans: Vec<Span>,
    runs: Vec<Run>,
    /// For each node with daughters, the span of each run of them, by width and then by start.
    tables: Vec<u32>,
    of_node: Vec<SpanId>,
    stack: Vec<u32>,
}

impl Forest {
    pub fn new(phrase: &Phrase) -> Self {
        let mut forest = Self::default();
        forest.load(phrase);
        forest
    }

    pub fn load(&mut self, phrase: &Phrase) {
        self.spans.clear();
        self.runs.clear();
        self.tables.clear();
        self.of_node.clear();
        self.stack.clear();
        let mut position = 0;
        for &node in phrase.nodes() {
            match node {
                Node::Word(word) => {
                    self.push(Span::Word(word), Run { words: position..position + 1, ..Run::default() });
                    position += 1;
                }
                Node::Annotate(annotation) => {
                    let inner = self.stack.pop().expect("a phrase is a whole tree") as SpanId;
                    let words = self.runs[inner].words.clone();
                    self.push(Span::Annotated { inner, annotation }, Run { words, ..Run::default() });
                }
                Node::Apply(slash) => self.join(2, Some(slash)),
                Node::Open(count) => self.join(count, None),
            }
            self.of_node.push(self.root());
            self.stack.push(self.root() as u32);
        }
    }

    fn push(&mut self, span: Span, run: Run) {
        self.spans.push(span);
        self.runs.push(run);
    }

    fn join(&mut self, count: u32, slash: Option<Slash>) {
        let table = self.tables.len();
        self.tables.extend(self.stack.drain(self.stack.len() - count as usize..));
        for width in 2..=count {
            self.tables.resize(table + ((width - 1) * count) as usize, 0);
            for start in 0..=count - width {
                let words_of = |daughter: u32| &self.runs[self.tables[table + daughter as usize] as usize].words;
                let words = words_of(start).start..words_of(start + width - 1).end;
                self.tables.push(self.spans.len() as u32);
                self.push(Span::Compound, Run { table: table as u32, count, start, width, slash, words });
            }
        }
    }

    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub fn root(&self) -> SpanId {
        self.spans.len() - 1
    }

    /// The span of the phrase's node at this index.
    pub fn of_node(&self, node: usize) -> SpanId {
        self.of_node[node]
    }

    /// The positions of the span's words in the phrase.
    pub fn words(&self, span: SpanId) -> Range<usize> {
        let words = &self.runs[span].words;
        words.start as usize..words.end as usize
    }

    /// How many daughters of its node a compound span holds.
    pub fn width(&self, span: SpanId) -> usize {
        self.runs[span].width as usize
    }

    /// The span of `width` of a compound span's daughters, from its daughter `skip`.
    pub fn part(&self, span: SpanId, skip: usize, width: usize) -> SpanId {
        self.part_of(&self.runs[span], skip, width)
    }

    #[inline]
    fn part_of(&self, run: &Run, skip: usize, width: usize) -> SpanId {
        self.tables[run.table as usize + (width - 1) * run.count as usize + run.start as usize + skip] as SpanId
    }

    /// The ways to cut a compound span in two, from left to right.
    pub fn splits(&self, span: SpanId) -> impl Iterator<Item = Split> + '_ {
        let run = &self.runs[span];
        (1..run.width as usize).map(move |cut| self.split_of(run, cut))
    }

    /// The split whose left part has `cut` of a compound span's daughters.
    #[inline]
    pub fn split(&self, span: SpanId, cut: usize) -> Split {
        self.split_of(&self.runs[span], cut)
    }

    #[inline]
    fn split_of(&self, run: &Run, cut: usize) -> Split {
        let (left, right) = (self.part_of(run, 0, cut), self.part_of(run, cut, run.width as usize - cut));
        Split { left, right, slash: run.slash }
    }

    /// Whether the phrase writes a compound span as a constituent, so that no structure can cross it.
    pub fn is_written(&self, span: SpanId) -> bool {
        self.runs[span].width == self.runs[span].count
    }
}
