//! What the rules of a grammar do to meanings. `self` is always the primary functor, on whichever side it stands.

use super::reduce::{Reducer, lambda};
use super::term::{Binder, Hint, Limit, Meaning, Shape};

impl Meaning {
    /// `f(a)`
    pub fn apply(&self, argument: &Self) -> Result<Self, Limit> {
        Reducer::default().apply(self, argument)
    }

    /// `\x.f(g(x))` for degree 1, and `\x y.f(g(x,y))` for degree 2.
    pub fn compose(&self, secondary: &Self, degree: u32) -> Result<Self, Limit> {
        let mut reducer = Reducer::default();
        let mut hints = Vec::new();
        let mut inner = secondary.clone();
        for index in (0..degree).rev() {
            hints.push(inner.first_variable());
            inner = reducer.apply(&inner, &Self::bound(index))?;
        }
        hints.into_iter().try_rfold(reducer.apply(self, &inner)?, |body, hint| lambda(hint, body))
    }

    /// `\P.P(a)`
    pub fn raise(&self) -> Result<Self, Limit> {
        lambda(Hint::letter('P'), Self::bound(0).apply(self)?)
    }

    /// `\x.f(x,g(x))`
    pub fn substitute(&self, secondary: &Self) -> Result<Self, Limit> {
        let variable = Self::bound(0);
        lambda(self.first_variable(), self.apply(&variable)?.apply(&secondary.apply(&variable)?)?)
    }

    fn first_variable(&self) -> Hint {
        match self.shape() {
            Shape::Bind(Binder::Lambda, hint, _) => *hint,
            _ => Hint::letter('x'),
        }
    }
}
