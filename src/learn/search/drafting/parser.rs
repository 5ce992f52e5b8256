//! The ways to make a draft generate one more lesson: shift-reduce parsing that unifies as it goes.
//!
//! Ways that change little of the draft are the likely ones, and there are few of them.

use std::ops::ControlFlow::{self, Break, Continue};

use smallvec::SmallVec;

use super::draft::{Draft, Shape, Ty};
use super::extension::{Extension, Move};
use super::lesson::{Lesson, Sibling};
use crate::grammar::{Node, Slash, WordId};
use crate::learn::tuning::{CHANGES_OF_AN_ENTRY, LESSON_STEPS};

impl Extension {
    /// Calls `found` for each derivation with at most so many changes, until it breaks or the steps run out.
    pub fn derive(
        &mut self,
        draft: &Draft,
        lesson: &Lesson,
        capacities: &[usize],
        (most_changes, most_steps): (u32, u64),
        found: impl FnMut(&mut Self) -> ControlFlow<()>,
    ) {
        self.begin(draft, (most_changes, most_steps));
        let _ = Parser { extension: self, draft, lesson, capacities, stack: SmallVec::new(), found }.read(0);
    }

    /// Whether the draft is found to generate the lesson as it is. If so, `moves` say how.
    pub fn parse(&mut self, draft: &Draft, lesson: &Lesson) -> bool {
        let mut is_generated = false;
        if lesson.phrase.words().all(|word| !draft.entries_of(word).is_empty()) {
            self.derive(draft, lesson, &[], (0, LESSON_STEPS), |_| {
                is_generated = true;
                Break(())
            });
        }
        self.steps += 4 + draft.shapes.len() as u64 / 2;
        is_generated
    }
}

#[derive(Clone, Copy)]
struct Constituent {
    ty: Ty,
    /// Whether it can join the constituent before it, as both are daughters of one open node.
    can_join: bool,
}

struct Parser<'a, F> {
    extension: &'a mut Extension,
    draft: &'a Draft,
    lesson: &'a Lesson,
    capacities: &'a [usize],
    stack: SmallVec<[Constituent; 16]>,
    found: F,
}

impl<F: FnMut(&mut Extension) -> ControlFlow<()>> Parser<'_, F> {
    /// Goes on from a node of the lesson. Like the other methods it leaves the extension as it was.
    fn read(&mut self, at: usize) -> ControlFlow<()> {
        if !self.extension.has_steps() {
            return Break(());
        }
        match self.lesson.phrase.nodes().get(at) {
            Some(&Node::Word(word)) => self.read_word(at, word),
            Some(&Node::Apply(slash)) => self.reduce(slash, |parser| parser.close(at)),
            Some(Node::Open(_)) => self.close(at),
            Some(Node::Annotate(_)) => {
                self.extension.moves.push(Move::Annotate(at));
                match self.lesson.written[at] {
                    Some(written) => self.require(written, |parser| parser.close(at))?,
                    None => self.close(at)?,
                }
                self.extension.moves.pop();
                Continue(())
            }
            None if self.lesson.phrase.is_sentence() => self.require(0, |parser| (parser.found)(parser.extension)),
            None => (self.found)(self.extension),
        }
    }

    fn read_word(&mut self, at: usize, word: WordId) -> ControlFlow<()> {
        let own = self.draft.entries_of(word);
        let mut count = own.len();
        for place in own {
            self.shift(at, place, self.draft.entries[place].ty)?;
        }
        for index in 0..self.extension.added.len() {
            let (other, ty) = self.extension.added[index];
            if other == word {
                count += 1;
                self.shift(at, self.draft.entries.len() + index, ty)?;
            }
        }
        let changes = self.extension.changes + if count > 0 { CHANGES_OF_AN_ENTRY } else { 0 };
        if changes <= self.extension.most_changes && count < self.capacities[word.index()] {
            let (mark, place) = (self.extension.mark(), self.draft.entries.len() + self.extension.added.len());
            let ty = self.extension.add(Shape::Variable);
            self.extension.changes = changes;
            self.extension.added.push((word, ty));
            self.shift(at, place, ty)?;
            self.extension.added.pop();
            self.extension.undo(mark);
        }
        Continue(())
    }

    fn shift(&mut self, at: usize, place: usize, ty: Ty) -> ControlFlow<()> {
        self.stack.push(Constituent { ty, can_join: false });
        self.extension.moves.push(Move::Use(place));
        self.close(at)?;
        self.extension.moves.pop();
        self.stack.pop();
        Continue(())
    }

    /// Goes on if the last constituent can have one of the written types.
    fn require(&mut self, written: usize, next: impl FnOnce(&mut Self) -> ControlFlow<()>) -> ControlFlow<()> {
        let (mark, last) = (self.extension.mark(), self.stack[self.stack.len() - 1]);
        if self.extension.unify(last.ty, self.draft.written[written]) {
            next(self)?;
        }
        self.extension.undo(mark);
        Continue(())
    }

    /// Goes on after a node, whose constituent is the last.
    fn close(&mut self, at: usize) -> ControlFlow<()> {
        let sibling = self.lesson.siblings[at];
        if sibling == Sibling::None {
            return self.read(at + 1);
        }
        let last = self.stack.len() - 1;
        self.stack[last].can_join = true;
        self.join(at, sibling == Sibling::Last)?;
        self.stack[last].can_join = false;
        Continue(())
    }

    /// Joins the last daughters of an open node in every way. After its last daughter they must all be one.
    fn join(&mut self, at: usize, is_last: bool) -> ControlFlow<()> {
        if self.stack[self.stack.len() - 1].can_join {
            self.extension.steps += 1;
            for slash in Slash::BOTH {
                self.reduce(slash, |parser| parser.join(at, is_last))?;
            }
            if is_last {
                return Continue(());
            }
        }
        self.read(at + 1)
    }

    fn reduce(&mut self, slash: Slash, next: impl FnOnce(&mut Self) -> ControlFlow<()>) -> ControlFlow<()> {
        let (mark, start) = (self.extension.mark(), self.stack.len() - 2);
        let (left, right) = (self.stack[start], self.stack[start + 1]);
        let (functor, argument) = slash.orient(left.ty, right.ty);
        if let Some(ty) = self.extension.apply(slash, functor, argument) {
            self.stack.pop();
            self.stack[start].ty = ty;
            self.extension.moves.push(Move::Apply { slash, functor });
            next(self)?;
            self.extension.moves.pop();
            self.stack[start] = left;
            self.stack.push(right);
        }
        self.extension.undo(mark);
        Continue(())
    }
}
