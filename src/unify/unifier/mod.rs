//! Union-find over an arena of terms, with an occurs check, undo and reasons.
//!
//! Paths are never compressed. Union by size keeps them short, a merge is undone by one write, and
//! the links themselves say why two terms are equal.

mod cycles;
mod reasons;

use self::cycles::Frame;
use crate::grammar::{Name, Slash, TypeId};

/// A node of the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term(u32);

impl Term {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The slots of an atom whose first slot this is.
    pub fn slots(self, count: u8) -> impl Iterator<Item = Term> {
        (self.0..self.0 + u32::from(count)).map(Term)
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
    /// A constant once features are declared. The `count` terms from `first` on are its slots, one for each feature.
    Atom {
        stem: Name,
        first: Term,
        count: u8,
    },
    /// What fills a slot.
    Value {
        feature: u8,
        value: Name,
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
    /// These parts have different constants, values or slashes, or only one is a functor.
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
    /// The oldest member of the class that the merge made more specific, or [`NONE`].
    narrowed: Term,
}

const NONE: Term = Term(u32::MAX);

#[derive(Clone, Copy, Debug)]
struct Cell {
    parent: Term,
    /// At a root: the member that has the class's shape, which among variables is the oldest.
    shaped: Term,
    /// At a root, the size of the class. Elsewhere, the index of the link to the parent.
    size_or_link: u32,
    visit: u32,
    shape: Shape,
}

#[derive(Clone, Debug, Default)]
pub struct Unifier {
    cells: Vec<Cell>,
    /// Three slots a term: itself, and its holding of a result and of an argument. The slots form one
    /// ring a class, of its members and of the functors that hold them, so swapping two joins two rings.
    ring: Vec<u32>,
    links: Vec<Link>,
    bindings: u32,
    is_acyclic: bool,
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
            for (a, b) in swaps {
                self.ring.swap(a, b);
            }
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
        self.cells[self.shaped(term).index()].shape
    }

    /// The member of the term's class that gave it its shape.
    pub fn shaped(&self, term: Term) -> Term {
        self.cells[self.find(term).index()].shaped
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

    /// Whether a term that is older than the mark has become more specific since.
    pub fn has_narrowed_since(&self, mark: Mark) -> bool {
        self.links[mark.links as usize..].iter().any(|link| link.narrowed.0 < mark.terms)
    }

    pub fn has_grown_since(&self, mark: Mark) -> bool {
        self.cells.len() > mark.terms as usize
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
                let (kept, narrowed) = match shapes {
                    (Shape::Variable, Shape::Variable) => (shaped.0.min(shaped.1), shaped.0.max(shaped.1)),
                    (Shape::Variable, _) => (shaped.1, shaped.0),
                    (_, Shape::Variable) => shaped,
                    _ => (shaped.0, NONE),
                };
                self.link((a, root_a), (b, root_b), cause, kept, narrowed);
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
                    (Shape::Atom { stem, first, count }, Shape::Atom { stem: s, first: f, .. }) if stem == s => {
                        let cause = Cause::Parts(shaped.0, shaped.1);
                        self.pending.extend(first.slots(count).zip(f.slots(count)).map(|(a, b)| (a, b, cause)));
                    }
                    (Shape::Value { value, .. }, Shape::Value { value: v, .. }) if value == v => {}
                    (first, second) if first == second => {}
                    _ => return Err(Clash::Shapes(shaped.0, shaped.1)),
                }
            }
            next = self.pending.pop();
        }
        if !self.is_acyclic && !self.bound.is_empty() && self.has_cycle() { Err(Clash::Cycle) } else { Ok(()) }
    }

    fn link(&mut self, a: (Term, Term), b: (Term, Term), cause: Cause, shaped: Term, narrowed: Term) {
        let size = |root: Term| self.cells[root.index()].size_or_link;
        let ((from, child), (to, root)) = if size(a.1) < size(b.1) { (a, b) } else { (b, a) };
        let (child_size, old_shaped) = (size(child), self.cells[root.index()].shaped);
        self.cells[root.index()].size_or_link += child_size;
        self.cells[root.index()].shaped = shaped;
        self.cells[child.index()].parent = root;
        self.cells[child.index()].size_or_link = self.links.len() as u32;
        self.ring.swap(3 * child.index(), 3 * root.index());
        self.links.push(Link {
            child,
            from,
            to,
            cause,
            child_size,
            old_shaped,
            terms: self.cells.len() as u32,
            narrowed,
        });
    }
}
