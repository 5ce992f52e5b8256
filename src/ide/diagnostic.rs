//! What is reported about a text.

use super::location::{Location, Spot};
use super::prose::Prose;
use crate::corpus::Corpus;
use crate::syntax::{ErrorKind, SyntaxError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Information,
    Hint,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Information => "information",
            Self::Hint => "hint",
        }
    }

    /// Whether it keeps the input from being clean.
    pub fn is_fault(self) -> bool {
        self <= Self::Warning
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    Syntax,
    Limit,
    /// A `%use` whose file cannot be read.
    Unreadable,
    /// A part of a file of another format that cannot be read.
    NotImported,
    /// Two directives that disagree, where neither outranks the other.
    Disagreement,
    /// A directive of a used file that gives way to another.
    Overridden,
    NotLearnable,
    /// So many samples are left out that the class is at fault.
    FarFromClass,
    Undecided,
    /// A grammar that was not proved to have the fewest entries.
    Unproved,
    NotGenerated,
    Overgenerated,
    /// What the last grammar says of an edited line, while a search runs.
    Provisional,
    /// A kept line that a left-out sample conflicts with.
    InConflict,
    /// A written type that no sentence can use.
    Unused,
    /// A sample that alone makes two well-attested kinds of phrase one.
    Collapse,
    /// A use of a word that is probably a mistake, by the counts of the corpus.
    Unusual,
    /// A word that is evidently meant as a sign, such as `＜`.
    Lookalike,
    /// A word that is probably misspelt, or that may be meant as a sign.
    Typo,
    /// What is written as a feature, but is only part of a name.
    Undeclared,
    /// A variable of a meaning that stands just outside its binder.
    Unbound,
}

impl From<ErrorKind> for Code {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::Syntax => Self::Syntax,
            ErrorKind::Limit => Self::Limit,
            ErrorKind::Lookalike => Self::Lookalike,
            ErrorKind::DoubtfulLookalike => Self::Typo,
            ErrorKind::Undeclared => Self::Undeclared,
            ErrorKind::Unbound => Self::Unbound,
        }
    }
}

impl Code {
    pub fn name(self) -> &'static str {
        self.describe().0
    }

    pub fn severity(self) -> Severity {
        self.describe().1
    }

    fn describe(self) -> (&'static str, Severity) {
        match self {
            Self::Syntax => ("syntax", Severity::Error),
            Self::Limit => ("limit", Severity::Error),
            Self::Unreadable => ("unreadable", Severity::Error),
            Self::NotImported => ("not-imported", Severity::Warning),
            Self::Disagreement => ("disagreement", Severity::Warning),
            Self::Overridden => ("overridden", Severity::Information),
            Self::NotLearnable => ("not-learnable", Severity::Warning),
            Self::FarFromClass => ("far-from-class", Severity::Information),
            Self::Undecided => ("undecided", Severity::Warning),
            Self::Unproved => ("unproved", Severity::Warning),
            Self::NotGenerated => ("not-generated", Severity::Warning),
            Self::Overgenerated => ("overgenerated", Severity::Warning),
            Self::Provisional => ("provisional", Severity::Information),
            Self::InConflict => ("in-conflict", Severity::Hint),
            Self::Unused => ("unused", Severity::Hint),
            Self::Collapse => ("collapse", Severity::Information),
            Self::Unusual => ("unusual", Severity::Information),
            Self::Lookalike => ("lookalike", Severity::Warning),
            Self::Undeclared => ("undeclared", Severity::Warning),
            Self::Unbound => ("unbound", Severity::Warning),
            Self::Typo => ("typo", Severity::Information),
        }
    }
}

/// A diagnostic at a place of kind `P`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic<P = Location> {
    pub code: Code,
    pub place: P,
    pub message: Prose,
    pub related: Vec<Related<P>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Related<P = Location> {
    pub place: P,
    pub message: Prose,
}

impl<P> Diagnostic<P> {
    pub fn new(code: Code, place: P, message: impl Into<Prose>) -> Self {
        Self { code, place, message: message.into(), related: Vec::new() }
    }

    pub fn with_related(mut self, place: P, message: impl Into<Prose>) -> Self {
        self.related.push(Related { place, message: message.into() });
        self
    }

    pub fn from_syntax(error: &SyntaxError, place: P) -> Self {
        Self::new(error.kind.into(), place, error.message.as_str())
    }

    pub fn moved<Q>(&self, mut to: impl FnMut(&P) -> Q) -> Diagnostic<Q> {
        let related = self
            .related
            .iter()
            .map(|related| Related { place: to(&related.place), message: related.message.clone() })
            .collect();
        Diagnostic { code: self.code, place: to(&self.place), message: self.message.clone(), related }
    }
}

pub type Finding = Diagnostic<Spot>;

impl Finding {
    /// Whether all of its lines are still there.
    pub fn is_in(&self, corpus: &Corpus) -> bool {
        corpus.contains(self.place.line) && self.related.iter().all(|related| corpus.contains(related.place.line))
    }
}
