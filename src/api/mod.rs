//! The public library. Each file has one question about a [`Corpus`] or a [`Grammar`], its answer as plain data,
//! and how that is printed.

mod analysis;
pub(crate) mod choices;
mod classical;
mod comparison;
mod corpus;
mod diagnostics;
mod error;
mod evaluation;
mod excerpt;
mod explanation;
mod export;
mod generation;
mod import;
mod input;
mod layout;
mod lexicon;
mod listing;
mod note;
mod parsing;
mod scoring;
mod steps;
mod suspects;
mod trace;
mod witness;

pub use analysis::{Analysis, Reduction, Subtype, Unifiable};
pub use comparison::{Comparison, Holds, Relation};
pub use corpus::Corpus;
pub use diagnostics::{Diagnostic, Place, Related, Style};
pub use error::Error;
pub use evaluation::{Evaluation, Experiment};
pub use excerpt::Excerpt;
pub use explanation::Explanation;
pub use export::ExportFormat;
pub use generation::Generation;
pub use import::{Conversion, Import, ImportedFile, import};
pub use input::{Input, quote};
pub use layout::{Layout, format};
#[cfg(feature = "fs")]
pub use lexicon::load;
pub use lexicon::{Entry, Grammar, learn};
pub use listing::{Count, Listing};
pub use note::{Document, Note};
pub use parsing::{Answer, Derivation, MOST_READINGS, Parse};
pub use scoring::Rating;
pub use steps::HandoutFormat;
pub use trace::{Assignment, Convergence, Hypothesis, Stage, Trace, Tracing};
pub use witness::Witness;

pub use crate::budget::Monitor;
pub use crate::evaluate::{Score, Share, Weighted};
pub use crate::formats::import::{
    Annotate, Condition, Format as ImportFormat, Options as ImportOptions, Selection, Words,
};
pub use crate::ide::{Overrides as Options, Severity};
pub use crate::learn::Class;
