//! An incomplete search that scales: Gibbs sampling over ground types.
//!
//! Every instance of a solution is a solution, so variables are not needed while looking. Each use of
//! a word has one ground type, and samples are redrawn one at a time until no word has too many.
//! Changes that no single sample can make, such as telling two categories apart or finding that an
//! argument is itself a functor, are made to the whole corpus at once, on the evidence of counts.

mod anneal;
mod complete;
mod draw;
mod ground;
mod join;
mod moves;
mod result;
mod split;
mod start;
mod state;

pub use anneal::Sampler;
pub use complete::complete;
pub use moves::can_draw;
