//! The occurs check.

use super::{Shape, Term, Unifier};

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    ToParts,
    ToWholes,
}

/// A class on the path of the occurs check, and how far through its neighbours the walk is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    class: Term,
    cursor: u32,
}

impl Unifier {
    /// Spares the check from now on, for equations that are known to have a solution together. Otherwise each
    /// joining of two long chains of types would walk one of them.
    pub fn assume_acyclic(&mut self) {
        self.is_acyclic = true;
    }

    /// A new cycle passes through a variable just bound to a functor. It shows both among that term's
    /// parts and among the wholes that hold it, so the cost is that of the smaller of the two.
    pub(super) fn has_cycle(&mut self) -> bool {
        let mut allowance = 24;
        loop {
            for direction in [Direction::ToParts, Direction::ToWholes] {
                if let Some(found) = self.find_cycle(direction, allowance) {
                    return found.is_some();
                }
            }
            allowance *= 4;
        }
    }

    /// The equalities that close the cycle which [`Unifier::has_cycle`] has found.
    pub(super) fn cycle(&mut self) -> Vec<(Term, Term)> {
        let closing = self.find_cycle(Direction::ToParts, u64::MAX).flatten();
        let cycle = self.path.iter().skip_while(|frame| Some(frame.class) != closing);
        let parts = cycle.filter_map(|frame| self.part(frame.class, frame.cursor));
        parts.map(|part| (part, self.cells[self.find(part).index()].shaped)).collect()
    }

    /// The class at which `path` closes a cycle, if there is one; or `None` if the steps ran out.
    fn find_cycle(&mut self, direction: Direction, allowance: u64) -> Option<Option<Term>> {
        if self.visit >= u32::MAX - 2 {
            for cell in &mut self.cells {
                cell.visit = 0;
            }
            self.visit = 0;
        }
        self.visit += 2;
        let (on_path, done) = (self.visit - 1, self.visit);
        let last_step = self.steps.saturating_add(allowance);
        self.path.clear();
        for source in 0..self.bound.len() {
            let mut next = Some(self.bound[source]);
            loop {
                if let Some(class) = next.map(|term| self.find(term)) {
                    match self.cells[class.index()].visit {
                        visit if visit == on_path => return Some(Some(class)),
                        visit if visit == done => {}
                        _ => {
                            self.cells[class.index()].visit = on_path;
                            let cursor = if direction == Direction::ToParts { 0 } else { 3 * class.0 };
                            self.path.push(Frame { class, cursor });
                        }
                    }
                }
                let Some(mut frame) = self.path.pop() else { break };
                self.steps += 1;
                if self.steps > last_step {
                    return None;
                }
                next = match self.advance(&mut frame, direction) {
                    Some(neighbour) => {
                        self.path.push(frame);
                        neighbour
                    }
                    None => {
                        self.cells[frame.class.index()].visit = done;
                        None
                    }
                };
            }
        }
        Some(None)
    }

    /// One step through a class's neighbours: `None` at the end, and `Some(None)` if it met none.
    fn advance(&self, frame: &mut Frame, direction: Direction) -> Option<Option<Term>> {
        if direction == Direction::ToParts {
            frame.cursor += 1;
            return self.part(frame.class, frame.cursor).map(Some);
        }
        frame.cursor = self.ring[frame.cursor as usize];
        (frame.cursor != 3 * frame.class.0).then(|| (!frame.cursor.is_multiple_of(3)).then_some(Term(frame.cursor / 3)))
    }

    fn part(&self, class: Term, which: u32) -> Option<Term> {
        match (self.shape(class), which) {
            (Shape::Functor { result, .. }, 1) => Some(result),
            (Shape::Functor { argument, .. }, 2) => Some(argument),
            _ => None,
        }
    }
}
