//! Files as one problem, kept up to date under edits, and all that is said of it, as plain data.
//!
//! A [`Host`] is edited and relearns. Everything else reads a [`Snapshot`]. Positions are byte offsets, and this
//! layer knows nothing of the protocol, of async or of I/O.

mod diagnostic;
mod diagnostics;
mod features;
mod host;
mod location;
mod lookup;
mod memo;
mod project;
mod prose;
mod review;
mod slow;
mod snapshot;
mod weighing;
mod wording;

pub use diagnostic::{Code, Diagnostic, Related, Severity};
pub use diagnostics::checks::{finish_checks, has_checks_due, judge_checks};
pub use diagnostics::collapses::find_collapses;
pub use diagnostics::focus::Focus;
pub use diagnostics::report::{Omitted, capped_diagnostics, diagnostics, editor_diagnostics};
pub use diagnostics::searches::describe_least;
pub use diagnostics::unusual::suspects;
pub use features::actions::offers::Proposals;
pub use features::actions::proposal::{Action, ActionKind};
pub use features::actions::propose;
pub use features::blocks::{Block, markdown, plain_text};
pub use features::completion::{Completion, completions};
pub use features::derivation_view::{DerivationView, derivation_view};
pub use features::document::document;
pub use features::drawing::{Drawing, drawing, picture};
pub use features::hints::{Hint, hints};
pub use features::hover::original::{hover_in_original, show_sentence};
pub use features::hover::statement::{Hover, explain_line, hover};
pub use features::hover::word::explain;
pub use features::lexicon::{LexiconView, Selection, counted_entries, lexicon_view};
pub use features::outline::{Fold, Heading, find_headings, folds, links, outline, selections};
pub use features::rename::changes::FileEdits;
pub use features::rename::{rename, renamed_range};
pub use features::summary::{Tally, summary, summary_of_learning, tally};
pub use features::tokens::{TokenKind, tokens};
pub use features::trial::first_error;
pub use host::{Host, learn_text};
pub use location::{FileId, Location};
pub use lookup::symbols::{Occurrence, definitions, highlights, references};
pub use project::Project;
pub use project::document::differing_bytes;
pub use project::loading::{LoadError, Loader, NoFiles, Source};
pub use project::reader::{PhraseReader, Question};
pub use project::settings::{Overrides, read_budget, read_class};
pub use prose::Prose;
pub use review::{needs_review, review};
pub use snapshot::Snapshot;
pub use weighing::{Patience, is_odd, learn_oddness, learn_weights, query};
pub use wording::advice::Suggestion;
pub use wording::guesses::{Guess, GuessedType, guess};
pub use wording::types::describe_gap;
pub use wording::verdict::{
    BUT_ODD, Verdict, describe_generated, examine, holds_plainly, judge, why_not, why_not_quickly,
};
