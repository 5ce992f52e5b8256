//! Files as one problem, kept up to date under edits, and all that is said of it, as plain data.
//!
//! Positions are byte offsets. This layer knows nothing of the protocol, of async or of I/O.

mod abbreviations;
mod actions;
mod checks;
mod conflicts;
mod diagnostic;
mod document;
mod drawing;
mod guess;
mod hover;
mod lexicon;
mod loading;
mod lower;
mod project;
mod prose;
mod report;
mod settings;
mod statement;
mod unused;
mod verdict;

pub use actions::{Action, ActionKind, Proposals};
pub use diagnostic::{Code, Diagnostic, Related, Severity};
pub use drawing::Drawing;
pub use guess::{Guess, GuessedType, Suggestion};
pub use hover::{Block, Hover};
pub use lexicon::Entry;
pub use loading::{LoadError, Loader, NoFiles, Source};
pub use project::{FileId, Location, Project};
pub use prose::Prose;
pub use settings::{Overrides, read_budget, read_class};
pub use verdict::Verdict;
