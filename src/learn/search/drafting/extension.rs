//! A draft's types with what a derivation binds and adds, and the draft that results.
//!
//! Millions of these are tried and dropped, so they do without the explanations of the main unifier.

use super::draft::{Draft, Entry, MOST_TYPES, Shape, Ty};
use super::lesson::Lesson;
use crate::grammar::{Slash, WordId};

/// One node of a derivation, in post-order.
#[derive(Clone, Copy, Debug)]
pub enum Move {
    /// A word takes the entry at this place. Those that the derivation adds are counted after the draft's.
    Use(usize),
    Apply {
        slash: Slash,
        functor: Ty,
    },
    /// The annotation at this node of the lesson.
    Annotate(usize),
}

const UNSEEN: Ty = Ty::MAX;

/// A draft's types with what a derivation has bound and added so far.
#[derive(Default)]
pub struct Extension {
    shapes: Vec<Shape>,
    /// What each type is bound to, or itself.
    bound: Vec<Ty>,
    trail: Vec<Ty>,
    /// How many of the types are the draft's own.
    own: usize,
    /// A change binds one of the draft's own variables, or gives a known word another entry.
    pub changes: u32,
    pub most_changes: u32,
    /// The new entries.
    pub added: Vec<(WordId, Ty)>,
    pub moves: Vec<Move>,
    images: Vec<Ty>,
    pub steps: u64,
    last_step: u64,
}

#[derive(Clone, Copy)]
pub struct Mark {
    shapes: usize,
    trail: usize,
    changes: u32,
}

impl Extension {
    /// Makes the same choices as a derivation by `model`, which is an instance of `draft`. `places` says
    /// where each entry of the model has gone so far.
    pub fn replay(
        &mut self,
        draft: &Draft,
        (model, places): (&Draft, &mut [Option<usize>]),
        lesson: &Lesson,
        moves: &[Move],
    ) {
        let mut types = Vec::new();
        for &step in moves {
            match step {
                Move::Use(original) => {
                    let word = model.entries[original].word;
                    let written = draft.entries_of(word).nth(original - model.entries_of(word).start);
                    let place = written.or(places[original]).unwrap_or_else(|| {
                        let ty = self.add(Shape::Variable);
                        self.added.push((word, ty));
                        draft.entries.len() + self.added.len() - 1
                    });
                    places[original] = Some(place);
                    types.push(
                        draft
                            .entries
                            .get(place)
                            .map_or_else(|| self.added[place - draft.entries.len()].1, |entry| entry.ty),
                    );
                    self.moves.push(Move::Use(place));
                }
                Move::Apply { slash, .. } => {
                    let start = types.len() - 2;
                    let (functor, argument) = slash.orient(types[start], types[start + 1]);
                    types.truncate(start);
                    types.push(self.apply(slash, functor, argument).expect("the model is a unifier"));
                    self.moves.push(Move::Apply { slash, functor });
                }
                Move::Annotate(at) => {
                    if let Some(written) = lesson.written[at] {
                        self.unify(types[types.len() - 1], draft.written[written]);
                    }
                }
            }
        }
        if lesson.phrase.is_sentence() {
            self.unify(types[0], draft.written[0]);
        }
    }

    pub fn begin(&mut self, draft: &Draft, (most_changes, most_steps): (u32, u64)) {
        self.shapes.clone_from(&draft.shapes);
        self.own = draft.shapes.len();
        self.bound.clear();
        self.bound.extend(0..self.own as Ty);
        self.trail.clear();
        self.added.clear();
        self.moves.clear();
        (self.changes, self.most_changes) = (0, most_changes);
        self.last_step = self.steps + most_steps;
    }

    pub fn add(&mut self, shape: Shape) -> Ty {
        let ty = self.shapes.len() as Ty;
        self.shapes.push(shape);
        self.bound.push(ty);
        ty
    }

    fn resolve(&self, mut ty: Ty) -> Ty {
        while self.bound[ty as usize] != ty {
            ty = self.bound[ty as usize];
        }
        ty
    }

    pub fn mark(&self) -> Mark {
        Mark { shapes: self.shapes.len(), trail: self.trail.len(), changes: self.changes }
    }

    pub fn undo(&mut self, mark: Mark) {
        while self.trail.len() > mark.trail
            && let Some(ty) = self.trail.pop()
        {
            self.bound[ty as usize] = ty;
        }
        self.shapes.truncate(mark.shapes);
        self.bound.truncate(mark.shapes);
        self.changes = mark.changes;
    }

    fn can_bind(&self, variable: Ty) -> bool {
        variable as usize >= self.own || self.changes < self.most_changes
    }

    fn bind(&mut self, variable: Ty, image: Ty) -> bool {
        if !self.can_bind(variable) || self.holds(image, variable) {
            return false;
        }
        self.changes += u32::from((variable as usize) < self.own);
        self.bound[variable as usize] = image;
        self.trail.push(variable);
        true
    }

    /// Written out, a type can be exponentially long, so walks over types stop when the steps run out.
    pub fn has_steps(&mut self) -> bool {
        self.steps += 1;
        self.steps <= self.last_step
    }

    fn holds(&mut self, ty: Ty, variable: Ty) -> bool {
        let ty = self.resolve(ty);
        match self.shapes[ty as usize] {
            Shape::Functor { result, argument, .. } => {
                !self.has_steps() || self.holds(result, variable) || self.holds(argument, variable)
            }
            _ => ty == variable,
        }
    }

    pub fn unify(&mut self, a: Ty, b: Ty) -> bool {
        let (a, b) = (self.resolve(a), self.resolve(b));
        match (self.shapes[a as usize], self.shapes[b as usize]) {
            _ if a == b => true,
            (Shape::Variable, Shape::Variable) => self.bind(a.max(b), a.min(b)),
            (Shape::Variable, _) => self.bind(a, b),
            (_, Shape::Variable) => self.bind(b, a),
            (Shape::Functor { slash, result, argument }, Shape::Functor { slash: s, result: r, argument: x }) => {
                slash == s && self.has_steps() && self.unify(argument, x) && self.unify(result, r)
            }
            _ => false,
        }
    }

    /// The result of applying `functor` to `given`, if it can be made to take that.
    pub fn apply(&mut self, slash: Slash, functor: Ty, given: Ty) -> Option<Ty> {
        let functor = self.resolve(functor);
        match self.shapes[functor as usize] {
            Shape::Functor { slash: own, result, argument } => {
                (own == slash && self.unify(argument, given)).then_some(result)
            }
            Shape::Variable if self.can_bind(functor) => {
                let result = self.add(Shape::Variable);
                let image = self.add(Shape::Functor { slash, result, argument: given });
                self.bind(functor, image).then_some(result)
            }
            _ => None,
        }
    }

    /// Writes into `child` the draft as the derivation leaves it.
    pub fn write(&mut self, parent: &Draft, child: &mut Draft) -> bool {
        self.steps += 3 * (self.shapes.len() + parent.entries.len()) as u64 / 4;
        (child.spelled, child.stars) = (parent.spelled, parent.stars);
        child.entries.clone_from(&parent.entries);
        child.entries.extend(self.added.iter().map(|&(word, ty)| Entry { word, ty, uses: 0 }));
        for &step in &self.moves {
            if let Move::Use(place) = step {
                child.entries[place].uses += 1;
            }
        }
        if !self.added.is_empty() {
            child.entries.sort_by_key(|entry| entry.word);
        }
        self.images.clear();
        self.images.resize(self.shapes.len(), UNSEEN);
        child.shapes.clear();
        child.written.clear();
        for &ty in &parent.written {
            child.written.push(self.copy(ty, &mut child.shapes));
        }
        for entry in &mut child.entries {
            entry.ty = self.copy(entry.ty, &mut child.shapes);
        }
        child.applications.clear();
        child.applications.resize(child.shapes.len(), 0);
        for (ty, &count) in parent.applications.iter().enumerate().filter(|&(_, &count)| count > 0) {
            child.applications[self.images[ty] as usize] += count;
        }
        for &step in &self.moves {
            if let Move::Apply { functor, .. } = step {
                child.applications[self.images[self.resolve(functor) as usize] as usize] += 1;
            }
        }
        child.shapes.len() <= MOST_TYPES
    }

    fn copy(&mut self, ty: Ty, shapes: &mut Vec<Shape>) -> Ty {
        let ty = self.resolve(ty);
        if self.images[ty as usize] == UNSEEN {
            let (mut shape, mut known) = (self.shapes[ty as usize], None);
            if let Shape::Functor { slash, result, argument } = shape {
                let (result, argument) = (self.copy(result, shapes), self.copy(argument, shapes));
                shape = Shape::Functor { slash, result, argument };
                known = (result.max(argument) as usize + 1..shapes.len()).find(|&other| shapes[other] == shape);
            }
            self.images[ty as usize] = known.unwrap_or_else(|| {
                shapes.push(shape);
                shapes.len() - 1
            }) as Ty;
        }
        self.images[ty as usize]
    }

    /// Counts a derivation that changes and adds nothing.
    pub fn count(&self, draft: &mut Draft) {
        for &step in &self.moves {
            match step {
                Move::Use(place) => draft.entries[place].uses += 1,
                Move::Apply { functor, .. } => draft.applications[functor as usize] += 1,
                Move::Annotate(_) => {}
            }
        }
    }
}
