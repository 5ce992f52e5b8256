//! A complete search: conflict-driven clause learning over choices, with the unifier as its theory.
//!
//! A choice is the entry for a use of a word, or the cut and functor of an open span. Each option is
//! a Boolean that, when true, adds one equation. A failed unification names the options behind it,
//! and that clause is learned.

mod clauses;
mod encoding;
mod solver;

pub use encoding::{can_encode, fits, size};
pub use solver::{Answer, Solver};
