//! Builds reduced terms from reduced terms: a substitution reduces at once each redex that it makes.

use super::term::{Binder, Connective, Hint, Limit, Meaning, Shape};
use super::{DEPTH_LIMIT, STEP_LIMIT};

/// One reduction, with its fuel.
#[derive(Default)]
pub(super) struct Reducer {
    steps: u32,
    /// The calls that are under way, which a term such as `(\F.F(F))(\F.F(F))` would pile up without end.
    depth: u32,
}

/// What becomes of the variables of the binders around a term.
#[derive(Clone, Copy)]
enum Change<'a> {
    /// This many binders are put just around the term.
    Shift(u32),
    /// The nearest binder goes, and this takes the place of its variable.
    Substitute(&'a Meaning),
}

impl Reducer {
    pub(super) fn step<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Limit>) -> Result<T, Limit> {
        if self.steps == STEP_LIMIT || self.depth > DEPTH_LIMIT {
            return Err(Limit);
        }
        self.steps += 1;
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// A connective passes the argument on to its operands, so that one `and` serves every category.
    pub(super) fn apply(&mut self, function: &Meaning, argument: &Meaning) -> Result<Meaning, Limit> {
        self.step(|this| match function.shape() {
            Shape::Bind(Binder::Lambda, _, body) => this.substitute(body, argument),
            Shape::Not(operand) => not(&this.apply(operand, argument)?),
            Shape::Join(connective, left, right) => {
                join(*connective, &this.apply(left, argument)?, &this.apply(right, argument)?)
            }
            _ => Meaning::new(Shape::Apply(function.clone(), argument.clone())),
        })
    }

    pub(super) fn substitute(&mut self, body: &Meaning, argument: &Meaning) -> Result<Meaning, Limit> {
        self.change(body, Change::Substitute(argument), 0)
    }

    /// `inner` counts the binders that have been entered.
    fn change(&mut self, term: &Meaning, change: Change, inner: u32) -> Result<Meaning, Limit> {
        if !term.reaches(inner) {
            return Ok(term.clone());
        }
        self.step(|this| match term.shape() {
            Shape::Name(_) => Ok(term.clone()),
            Shape::Bound(index) => match change {
                Change::Shift(by) => Ok(Meaning::bound(index + by)),
                Change::Substitute(_) if *index > inner => Ok(Meaning::bound(index - 1)),
                Change::Substitute(argument) if inner == 0 => Ok(argument.clone()),
                Change::Substitute(argument) => this.change(argument, Change::Shift(inner), 0),
            },
            Shape::Apply(function, argument) => {
                let (function, argument) = this.change_both(function, argument, change, inner)?;
                this.apply(&function, &argument)
            }
            Shape::Bind(binder, hint, body) => {
                Meaning::new(Shape::Bind(*binder, *hint, this.change(body, change, inner + 1)?))
            }
            Shape::Not(operand) => not(&this.change(operand, change, inner)?),
            Shape::Join(connective, left, right) => {
                let (left, right) = this.change_both(left, right, change, inner)?;
                join(*connective, &left, &right)
            }
            Shape::Equal(left, right) => {
                let (left, right) = this.change_both(left, right, change, inner)?;
                Meaning::new(Shape::Equal(left, right))
            }
        })
    }

    fn change_both(
        &mut self,
        left: &Meaning,
        right: &Meaning,
        change: Change,
        inner: u32,
    ) -> Result<(Meaning, Meaning), Limit> {
        Ok((self.change(left, change, inner)?, self.change(right, change, inner)?))
    }
}

pub(super) fn lambda(hint: Hint, body: Meaning) -> Result<Meaning, Limit> {
    Meaning::new(Shape::Bind(Binder::Lambda, hint, body))
}

/// The negation of a function is a function: `-\x.walk(x)` is `\x.-walk(x)`.
pub(super) fn not(operand: &Meaning) -> Result<Meaning, Limit> {
    match operand.shape() {
        Shape::Bind(Binder::Lambda, hint, body) => lambda(*hint, not(body)?),
        _ => Meaning::new(Shape::Not(operand.clone())),
    }
}

/// Two functions are joined into one: `\x.walk(x) & \y.talk(y)` is `\x.(walk(x) & talk(x))`.
pub(super) fn join(connective: Connective, left: &Meaning, right: &Meaning) -> Result<Meaning, Limit> {
    match (left.shape(), right.shape()) {
        (Shape::Bind(Binder::Lambda, hint, left), Shape::Bind(Binder::Lambda, _, right)) => {
            lambda(*hint, join(connective, left, right)?)
        }
        _ => Meaning::new(Shape::Join(connective, left.clone(), right.clone())),
    }
}
