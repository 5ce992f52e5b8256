//! Files as one problem, kept up to date under edits, and all that is said of it, as plain data.
//!
//! Positions are byte offsets. This layer knows nothing of the protocol, of async or of I/O.

mod abbreviations;
mod actions;
mod blocks;
mod checks;
mod collapses;
mod completion;
mod conflicts;
mod diagnostic;
mod document;
mod drawing;
mod entries;
mod guess;
mod hints;
mod hover;
mod left_out;
mod lexicon;
mod loading;
mod lower;
mod outline;
mod project;
mod prose;
mod reading;
mod relay;
mod rename;
mod report;
mod searches;
mod settings;
mod spelling;
mod statement;
mod symbols;
mod tokens;
mod typos;
mod unused;
mod verdict;

pub use actions::{Action, ActionKind, Proposals};
pub use blocks::Block;
pub use collapses::Review;
pub use completion::Completion;
pub use diagnostic::{Code, Diagnostic, Related, Severity};
pub use drawing::Drawing;
pub use guess::{Guess, GuessedType, Suggestion};
pub use hints::Hint;
pub use hover::Hover;
pub use lexicon::Entry;
pub use loading::{LoadError, Loader, NoFiles, Source};
pub use outline::{Fold, Heading};
pub use project::{FileId, Location, Project};
pub use prose::Prose;
pub use rename::FileEdits;
pub use report::Omitted;
pub use settings::{Overrides, read_budget, read_class};
pub use symbols::Occurrence;
pub use tokens::TokenKind;
pub use verdict::Verdict;
