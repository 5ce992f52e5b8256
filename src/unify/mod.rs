//! Samples as equations between types, and their most general solution.
//!
//! [`Unifier`] solves equations between terms. [`Equations`] turns the lines of a corpus into them, and
//! [`Extractor`] turns the solution into types. Every learner ends here.

mod equations;
mod extract;
mod instances;
mod lexicon;
mod shrink;
mod unifier;

pub use equations::{Equations, Failure, Mark, OneType};
pub use extract::{Extractor, Naming};
pub use lexicon::{OpenLexicon, Slot, slot_of};
pub use shrink::shrink;
pub use unifier::{Clash, Reason, Shape, Term, Unifier};
