//! Tells whether two meanings that are spelt differently must be the same.

use super::reduce::{Reducer, lambda};
use super::term::{Binder, Connective, Hint, Limit, Meaning, Shape};

/// A meaning up to eta (`\x.walk(x)` is `walk`) and the grouping of `&` and of `|`, which printing does not show.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Denotation(Meaning);

impl Meaning {
    pub fn denotation(&self) -> Result<Denotation, Limit> {
        canonical(self).map(Denotation)
    }
}

fn canonical(term: &Meaning) -> Result<Meaning, Limit> {
    match term.shape() {
        Shape::Name(_) | Shape::Bound(_) => Ok(term.clone()),
        Shape::Bind(Binder::Lambda, hint, body) => contract(*hint, &canonical(body)?),
        Shape::Bind(binder, hint, body) => Meaning::new(Shape::Bind(*binder, *hint, canonical(body)?)),
        Shape::Not(operand) => Meaning::new(Shape::Not(canonical(operand)?)),
        Shape::Apply(function, argument) => Meaning::new(Shape::Apply(canonical(function)?, canonical(argument)?)),
        Shape::Equal(left, right) => Meaning::new(Shape::Equal(canonical(left)?, canonical(right)?)),
        Shape::Join(connective, left, right) => append(*connective, canonical(left)?, &canonical(right)?),
    }
}

/// Joins each operand of `rest` in turn to `chain`, so that the chain leans to the left.
fn append(connective: Connective, mut chain: Meaning, rest: &Meaning) -> Result<Meaning, Limit> {
    for operand in rest.operands(connective) {
        chain = Meaning::new(Shape::Join(connective, chain, operand.clone()))?;
    }
    Ok(chain)
}

/// The function with this body. Connectives work point by point, so the binder moves inside them.
fn contract(hint: Hint, body: &Meaning) -> Result<Meaning, Limit> {
    match body.shape() {
        Shape::Not(operand) => Meaning::new(Shape::Not(contract(hint, operand)?)),
        Shape::Join(connective, left, right) => {
            Meaning::new(Shape::Join(*connective, contract(hint, left)?, contract(hint, right)?))
        }
        // The variable is not there to be replaced, so this only takes its binder away.
        Shape::Apply(function, variable) if *variable.shape() == Shape::Bound(0) && !function.mentions(0) => {
            Reducer::default().substitute(function, variable)
        }
        _ => lambda(hint, body.clone()),
    }
}
