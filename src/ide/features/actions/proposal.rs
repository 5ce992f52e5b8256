//! A change to the text, and what is known of it before it is tried.

use crate::ide::diagnostic::Code;
use crate::ide::prose::Prose;
use crate::syntax::Edit;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    pub title: String,
    pub kind: ActionKind,
    /// To the project's main file, in order and disjoint.
    pub edits: Vec<Edit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionKind {
    /// Removes the diagnostic of this code from the statement at this offset.
    Fix(Code, usize),
    /// Adds no diagnostic.
    Refactor,
}

/// Of each family only the first few actions that work are offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    Syntax,
    Flip,
    Rebracket,
    Respell,
    /// A sense that the word has already.
    KnownSense,
    Sense,
    Directive,
    Class,
    Role,
    Other,
}

/// What is known of an action before its trial, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Promise {
    /// It works, and changes nothing that is learned.
    Certain,
    /// The learned grammar generates the new line.
    Generated,
    /// A more specific form of the learned grammar does.
    Unifies,
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Proposal {
    pub action: Action,
    pub family: Family,
    pub promise: Promise,
}

impl Proposal {
    pub fn new(title: impl Into<Prose>, kind: ActionKind, edits: Vec<Edit>, family: Family, promise: Promise) -> Self {
        Self { action: Action { title: title.into().label(), kind, edits }, family, promise }
    }
}
