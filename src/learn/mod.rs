//! From a corpus to a grammar. Lines are ids here, and nothing is known of text or wording.
//!
//! The papers' algorithms are in `general`, `rigid` and `optimal`. Around them:
//!
//! - `blame` chooses the samples to leave out when not all fit, and says why.
//! - `incremental` keeps a rigid grammar up to date under edits.
//! - `by_uses` does the same for the optimal grammar or the general form of a treebank.
//! - `search` learns where there are choices to make.
//! - `sets` lists all the grammars of a class, and `trace` runs the papers' learning functions.
//!
//! `learner` chooses among them, and `tuning` holds the constants that change answers.

mod blame;
mod by_uses;
mod class;
mod collapse;
mod demand;
mod doubt;
mod evidence;
mod general;
mod incremental;
mod learner;
mod neighbours;
mod optimal;
mod outcome;
mod reduced;
mod rigid;
mod search;
mod sets;
mod steps;
mod trace;
mod tuning;

pub use blame::{Conflict, Mismatch, Side};
pub use class::{Class, Settings};
pub use collapse::{Collapse, collapses};
pub use doubt::{Doubt, Remedy, doubt};
pub use evidence::Evidence;
pub use general::general_form;
pub use incremental::{Explainer, left_out_by_id};
pub use learner::{Learner, Learning, learn};
pub use outcome::{Avoidance, Crowding, Least, LeftOut, Outcome, Why};
pub use reduced::{Reduction, Unsettled, is_reduced, reduce, unifiable_entries};
pub use rigid::{Rigid, rg, rg2};
pub use search::{Search, is_plainly_too_small, is_too_open};
pub use sets::GrammarSet;
pub use steps::{Effect, Equation, NoSteps, Solution, steps};
pub use trace::{Candidates, Change, Convergence, Function, Mind, NoFunction, Stage, Trace, trace};
pub use tuning::{FEW_CONFLICTS, LONGEST_STRING};
