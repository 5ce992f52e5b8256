//! From a corpus to a grammar: the unifier, a learner for each class, and conflicts with their causes.
//!
//! Lines are ids here. This layer knows nothing of text or wording.

mod blame;
mod class;
mod collapse;
mod conflict;
mod corpus;
mod deferred;
mod demand;
pub mod evaluation;
mod evidence;
mod finish;
mod greedy;
mod learner;
mod lexicon;
mod misfits;
mod neighbours;
mod optimal;
mod outcome;
mod patch;
mod reduced;
mod rigid;
mod search;
mod selection;
mod sets;
mod sieve;
mod support;
mod trace;
mod typing;
mod unifier;

pub use crate::grammar::{Budget, Exhausted, Monitor};
pub use class::{Class, Settings};
pub use collapse::{Collapse, collapses};
pub use conflict::{Conflict, Mismatch};
pub use corpus::{Changes, Corpus, Line, LineId};
pub use deferred::explain_deferred;
pub use evidence::Evidence;
pub use learner::{Learner, Learning, learn};
pub use optimal::general_form;
pub use outcome::{Avoidance, Crowding, Least, LeftOut, Outcome, Why};
pub use reduced::{Reduction, is_reduced, reduce, unifiable_entries};
pub use rigid::{Rigid, rg, rg2};
pub use search::{LONGEST_STRING, Search, is_plainly_too_small, is_too_open};
pub use selection::EXPLAINED_AT_ONCE;
pub use sets::GrammarSet;
pub use trace::{Candidates, Change, Convergence, Function, Mind, NoFunction, Stage, Trace, trace};
pub use typing::Tying;
