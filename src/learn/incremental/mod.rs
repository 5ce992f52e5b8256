//! The kept samples of a corpus and their rigid grammar, kept up to date under edits.
//!
//! What is shown must depend on the text alone. So nothing here may decide anything: it only finds sooner what
//! `rigid` and `blame` would find from the start.

mod basis;
mod certificates;
mod checkpoints;
mod deferred;
mod editable;
mod patch;
mod remainder;
mod reruns;
mod run;
mod selection;

pub use deferred::{Explainer, left_out_by_id};
pub use selection::{Selection, rigid_left_out};
