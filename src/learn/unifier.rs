//! The one unifier: union-find over an arena of terms, with an occurs check, undo and reasons.
//!
//! Paths are never compressed. Union by size keeps them short, a merge is undone by one write, and
//! the links themselves say why two terms are equal.

use crate::grammar::{Slash, TypeId};

/// A node of the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term(u32);

impl Term {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Variable,
    /// A constant of the corpus's table of types.
    Constant(TypeId),
    Functor {
        slash: Slash,
        result: Term,
        argument: Term,
    },
}

/// The caller's name for an equation: a line, or a choice of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reason(pub u32);

impl Reason {
    /// An equation that no explanation needs to mention.
    pub const GIVEN: Self = Self(u32::MAX);
}

/// Why two terms have no common instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clash {
    /// These parts have different constants or slashes, or only one is a functor.
    Shapes(Term, Term),
    /// A type would be inside itself.
    Cycle,
}

/// A state to go back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    terms: u32,
    links: u32,
    bindings: u32,
}

#[derive(Clone, Copy, Debug)]
enum Cause {
    Equation(Reason),
    /// The terms are matching parts of these two equal functors.
    Parts(Term, Term),
}

/// One merge: the class of `from`, whose root was `child`, joined the class of `to`.
#[derive(Clone, Copy, Debug)]
struct Link {
    child: Term,
    from: Term,
    to: Term,
    cause: Cause,
    /// What the merge overwrote, and how many terms there were.
    child_size: u32,
    old_shaped: Term,
    terms: u32,
}

#[derive(Clone, Copy, Debug)]
struct Cell {
    parent: Term,
    /// At a root: the member that has the class's shape.
    shaped: Term,
    /// At a root, the size of the class. Elsewhere, the index of the link to the parent.
    size_or_link: u32,
    visit: u32,
    shape: Shape,
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    ToParts,
    ToWholes,
}

/// A class on the path of the occurs check, and how far through its neighbours the walk is.
#[derive(Clone, Copy, Debug)]
struct Frame {
    class: Term,
    cursor: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Unifier {
    cells: Vec<Cell>,
    /// Three slots a term: itself, and its holding of a result and of an argument. The slots form one
    /// ring a class, of its members and of the functors that hold them, so swapping two joins two rings.
    ring: Vec<u32>,
    links: Vec<Link>,
    bindings: u32,
    visit: u32,
    steps: u64,
    pending: Vec<(Term, Term, Cause)>,
    bound: Vec<Term>,
    path: Vec<Frame>,
}

impl Unifier {
    pub fn add(&mut self, shape: Shape) -> Term {
        let term = Term(self.cells.len() as u32);
        self.cells.push(Cell { parent: term, shaped: term, size_or_link: 1, visit: 0, shape });
        self.ring.extend([3 * term.0, 3 * term.0 + 1, 3 * term.0 + 2]);
        self.toggle_holding(term);
        term
    }

    pub fn variable(&mut self) -> Term {
        self.add(Shape::Variable)
    }

    pub fn functor(&mut self, slash: Slash, result: Term, argument: Term) -> Term {
        self.add(Shape::Functor { slash, result, argument })
    }

    /// Enters a functor in the rings of its parts, or takes it out again.
    fn toggle_holding(&mut self, term: Term) {
        if let Shape::Functor { result, argument, .. } = self.cells[term.index()].shape {
            let slot = 3 * term.index();
            let mut swaps = [(slot + 1, 3 * result.index()), (slot + 2, 3 * argument.index())];
            if self.ring[slot + 1] as usize != slot + 1 {
                swaps.reverse();
            }
            swaps.into_iter().for_each(|(a, b)| self.ring.swap(a, b));
        }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The representative of the term's class.
    pub fn find(&self, mut term: Term) -> Term {
        while self.cells[term.index()].parent != term {
            term = self.cells[term.index()].parent;
        }
        term
    }

    /// What is known of the term's type at its top.
    pub fn shape(&self, term: Term) -> Shape {
        self.cells[self.cells[self.find(term).index()].shaped.index()].shape
    }

    /// How many terms have been made equal to this one, itself included.
    pub fn class_size(&self, term: Term) -> u32 {
        self.cells[self.find(term).index()].size_or_link
    }

    /// The terms that have been made equal to this one, and itself.
    pub fn members(&self, term: Term) -> impl Iterator<Item = Term> {
        let next = move |&slot: &u32| Some(self.ring[slot as usize]).filter(|&next| next != 3 * term.0);
        std::iter::successors(Some(3 * term.0), next).filter(|slot| slot.is_multiple_of(3)).map(|slot| Term(slot / 3))
    }

    /// How many variables have been bound. While it stands still, no type has become more specific.
    pub fn bindings(&self) -> u32 {
        self.bindings
    }

    /// The work done so far, which undoing does not take back.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn mark(&self) -> Mark {
        Mark { terms: self.cells.len() as u32, links: self.links.len() as u32, bindings: self.bindings }
    }

    /// The representatives that classes had when they were merged since the mark.
    pub fn merged_since(&self, mark: Mark) -> impl Iterator<Item = Term> + '_ {
        self.links[mark.links as usize..].iter().flat_map(|link| [link.child, self.cells[link.child.index()].parent])
    }

    pub fn undo(&mut self, mark: Mark) {
        while self.links.len() > mark.links as usize
            && let Some(link) = self.links.pop()
        {
            self.drop_terms(link.terms);
            let (child, root) = (link.child.index(), self.cells[link.child.index()].parent.index());
            self.ring.swap(3 * child, 3 * root);
            self.cells[child].parent = link.child;
            self.cells[child].size_or_link = link.child_size;
            self.cells[root].size_or_link -= link.child_size;
            self.cells[root].shaped = link.old_shaped;
        }
        self.drop_terms(mark.terms);
        self.bindings = mark.bindings;
    }

    fn drop_terms(&mut self, keep: u32) {
        for term in (keep..self.cells.len() as u32).rev() {
            self.toggle_holding(Term(term));
        }
        self.cells.truncate(keep as usize);
        self.ring.truncate(3 * keep as usize);
    }

    /// Makes the terms equal. If that fails, nothing changes.
    #[inline]
    pub fn unify(&mut self, a: Term, b: Term, reason: Reason) -> Result<(), Clash> {
        // Most equations of a large corpus hold already.
        if self.find(a) == self.find(b) {
            return Ok(());
        }
        let mark = self.mark();
        self.equate(a, b, reason).inspect_err(|_| self.undo(mark))
    }

    /// How many variables unifying the terms would bind, if it would succeed.
    pub fn trial(&mut self, a: Term, b: Term) -> Option<u32> {
        let mark = self.mark();
        let bound = self.equate(a, b, Reason::GIVEN).ok().map(|()| self.bindings - mark.bindings);
        self.undo(mark);
        bound
    }

    /// Leaves the merges made so far in place if it fails.
    #[inline(never)]
    fn equate(&mut self, a: Term, b: Term, reason: Reason) -> Result<(), Clash> {
        self.pending.clear();
        self.bound.clear();
        let mut next = Some((a, b, Cause::Equation(reason)));
        while let Some((a, b, cause)) = next {
            self.steps += 1;
            let (root_a, root_b) = (self.find(a), self.find(b));
            if root_a != root_b {
                let shaped = (self.cells[root_a.index()].shaped, self.cells[root_b.index()].shaped);
                let shapes = (self.cells[shaped.0.index()].shape, self.cells[shaped.1.index()].shape);
                self.link(
                    (a, root_a),
                    (b, root_b),
                    cause,
                    if shapes.0 == Shape::Variable { shaped.1 } else { shaped.0 },
                );
                match shapes {
                    (Shape::Variable, other) | (other, Shape::Variable) => {
                        self.bindings += 1;
                        if matches!(other, Shape::Functor { .. }) {
                            self.bound.push(a);
                        }
                    }
                    (
                        Shape::Functor { slash, result, argument },
                        Shape::Functor { slash: s, result: r, argument: x },
                    ) if slash == s => {
                        let cause = Cause::Parts(shaped.0, shaped.1);
                        self.pending.extend([(argument, x, cause), (result, r, cause)]);
                    }
                    (first, second) if first == second => {}
                    _ => return Err(Clash::Shapes(shaped.0, shaped.1)),
                }
            }
            next = self.pending.pop();
        }
        if !self.bound.is_empty() && self.has_cycle() { Err(Clash::Cycle) } else { Ok(()) }
    }

    fn link(&mut self, a: (Term, Term), b: (Term, Term), cause: Cause, shaped: Term) {
        let size = |root: Term| self.cells[root.index()].size_or_link;
        let ((from, child), (to, root)) = if size(a.1) < size(b.1) { (a, b) } else { (b, a) };
        let (child_size, old_shaped) = (size(child), self.cells[root.index()].shaped);
        self.cells[root.index()].size_or_link += child_size;
        self.cells[root.index()].shaped = shaped;
        self.cells[child.index()].parent = root;
        self.cells[child.index()].size_or_link = self.links.len() as u32;
        self.ring.swap(3 * child.index(), 3 * root.index());
        self.links.push(Link { child, from, to, cause, child_size, old_shaped, terms: self.cells.len() as u32 });
    }

    /// A new cycle passes through a variable just bound to a functor. It shows both among that term's
    /// parts and among the wholes that hold it, so the cost is that of the smaller of the two.
    fn has_cycle(&mut self) -> bool {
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

    /// The class at which `path` closes a cycle, if there is one; or `None` if the steps ran out.
    fn find_cycle(&mut self, direction: Direction, allowance: u64) -> Option<Option<Term>> {
        if self.visit >= u32::MAX - 2 {
            self.cells.iter_mut().for_each(|cell| cell.visit = 0);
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

    /// The earlier equations that keep two terms from unifying, sorted. Nothing changes.
    pub fn explain_failure(&mut self, a: Term, b: Term) -> Vec<Reason> {
        let mark = self.mark();
        let equal = match self.equate(a, b, Reason::GIVEN) {
            Ok(()) => Vec::new(),
            Err(Clash::Shapes(first, second)) => vec![(first, second)],
            Err(Clash::Cycle) => {
                let closing = self.find_cycle(Direction::ToParts, u64::MAX).flatten();
                let cycle = self.path.iter().skip_while(|frame| Some(frame.class) != closing);
                let parts = cycle.filter_map(|frame| self.part(frame.class, frame.cursor));
                parts.map(|part| (part, self.cells[self.find(part).index()].shaped)).collect()
            }
        };
        let reasons = self.explain(equal);
        self.undo(mark);
        reasons
    }

    /// The equations that make each pair equal.
    fn explain(&mut self, mut equal: Vec<(Term, Term)>) -> Vec<Reason> {
        let mut reasons = Vec::new();
        let mut used = rustc_hash::FxHashSet::default();
        while let Some((a, b)) = equal.pop() {
            let Some((index, below, beside)) = self.newest_link(a, b) else { continue };
            self.steps += 1;
            let link = self.links[index as usize];
            equal.extend([(below, link.from), (link.to, beside)]);
            match link.cause {
                Cause::Parts(first, second) if used.insert(index) => equal.push((first, second)),
                Cause::Equation(reason) if reason != Reason::GIVEN => reasons.push(reason),
                _ => {}
            }
        }
        reasons.sort_unstable();
        reasons.dedup();
        reasons
    }

    /// The link that first made two terms equal, then the one of them that is under it, then the other.
    fn newest_link(&self, a: Term, b: Term) -> Option<(u32, Term, Term)> {
        let link_of = |term: Term| {
            let cell = self.cells[term.index()];
            if cell.parent == term { u32::MAX } else { cell.size_or_link }
        };
        let (mut at, mut newest) = ([a, b], None);
        while at[0] != at[1] {
            let side = usize::from(link_of(at[1]) < link_of(at[0]));
            newest = Some((link_of(at[side]), [a, b][side], [b, a][side]));
            at[side] = self.cells[at[side].index()].parent;
        }
        newest
    }
}
