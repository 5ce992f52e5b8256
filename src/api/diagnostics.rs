//! What is wrong with the texts.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{Annotation, AnnotationKind, Level, Renderer, Snippet};
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use super::{Corpus, Grammar, Note, Severity};
use crate::formats::visible::visible;
use crate::ide::{self, FileId, Location, Snapshot};

/// How many errors are named beside the answer to a question.
const ERRORS_IN_BRIEF: usize = 3;
/// How many related lines an excerpt shows.
const RELATED_SHOWN: usize = 12;

/// It prints as `check --format short` does, and is serialised as `check --format json` does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    #[serde(flatten)]
    pub place: Place,
    #[serde(serialize_with = "severity_name")]
    pub severity: Severity,
    /// Such as `syntax` or `not-learnable`.
    pub code: &'static str,
    pub message: String,
    pub related: Vec<Related>,
}

/// Another line that has a part in a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Related {
    #[serde(flatten)]
    pub place: Place,
    pub message: String,
}

/// Where a stretch of text starts. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub column: usize,
    /// The whole lines that hold the stretch.
    #[serde(skip)]
    lines: Arc<str>,
    #[serde(skip)]
    span: Range<usize>,
}

/// Whether an excerpt has colours for a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Coloured,
}

impl Grammar {
    /// All that `abgram check` reports, by file and position.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        ide::find_collapses(self.snapshot());
        located(self.snapshot(), &ide::diagnostics(self.snapshot()))
    }
}

impl Corpus {
    /// The `most` gravest diagnostics, and how many more there are besides hints. It is quicker than
    /// [`Grammar::diagnostics`], as it does not search a large corpus for a `collapse`.
    pub(crate) fn gravest_diagnostics(&self, most: usize) -> (Vec<Diagnostic>, usize) {
        let (diagnostics, omitted) = ide::capped_diagnostics(self.snapshot(), most);
        (located(self.snapshot(), &diagnostics), omitted.graver)
    }

    /// Such as "error on line 3 of `a.abg`: …", if some text could not be read and so teaches nothing.
    pub fn first_error(&self) -> Option<String> {
        ide::first_error(self.snapshot()).map(|error| error.to_string())
    }

    /// A line for each of the first errors, and one line for all the other errors and warnings.
    pub fn faults_in_brief(&self) -> Vec<Note> {
        // One more than is shown tells whether there are others.
        let (mut faults, _) = self.gravest_diagnostics(ERRORS_IN_BRIEF + 1);
        faults.retain(|diagnostic| diagnostic.severity.is_fault());
        let errors = faults.iter().filter(|fault| fault.severity == Severity::Error).take(ERRORS_IN_BRIEF);
        let mut notes: Vec<Note> = errors.map(|error| Note::warning(error.to_string())).collect();
        if faults.len() > notes.len() {
            let others = if notes.is_empty() { "warnings" } else { "more errors or warnings" };
            let outcome = self.snapshot().outcome();
            let effect = match outcome.left_out.len() {
                _ if outcome.is_undecided() => ", and learning ran out of budget".into(),
                0 => String::new(),
                1 => ", and its grammar leaves out 1 sample".into(),
                count => format!(", and its grammar leaves out {count} samples"),
            };
            let name = self.name().display();
            notes.push(Note::warning(format!("note: {name} has {others}, which `abgram check` lists{effect}")));
        }
        notes
    }
}

/// The diagnostics as data that needs no snapshot.
pub(super) fn located(snapshot: &Snapshot, diagnostics: &[ide::Diagnostic]) -> Vec<Diagnostic> {
    // A long line may be cited thousands of times, and is copied once.
    let mut copies: FxHashMap<(FileId, usize, usize), Arc<str>> = FxHashMap::default();
    let mut place = |location: &Location| {
        let Location { file, range } = &snapshot.in_original(location);
        let text = snapshot.text(*file);
        let (first, last) = (text.byte_to_line(range.start), text.byte_to_line(range.end));
        let start = text.line_to_byte(first);
        let copy = || String::from(text.byte_slice(start..text.line_to_byte(last + 1))).into();
        Place {
            file: snapshot.path(*file).display().to_string(),
            line: first + 1,
            column: text.byte_to_char(range.start) - text.line_to_char(first) + 1,
            lines: copies.entry((*file, first, last)).or_insert_with(copy).clone(),
            span: range.start - start..range.end - start,
        }
    };
    let located = diagnostics.iter().map(|diagnostic| Diagnostic {
        place: place(&diagnostic.place),
        severity: diagnostic.code.severity(),
        code: diagnostic.code.name(),
        message: diagnostic.message.to_string(),
        related: (diagnostic.related.iter())
            .map(|related| Related { place: place(&related.place), message: related.message.to_string() })
            .collect(),
    });
    located.collect()
}

impl Diagnostic {
    /// With its source lines and labels, as `abgram check` prints it.
    pub fn excerpt(&self, style: Style) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Information => Level::INFO,
            Severity::Hint => Level::HELP,
        };
        let title = level.primary_title(visible(&self.message)).id(self.code);
        let mut group = title.element(self.place.snippet(AnnotationKind::Primary, None));
        for related in self.related.iter().take(RELATED_SHOWN) {
            group = group.element(related.place.snippet(AnnotationKind::Context, Some(&related.message)));
        }
        if self.related.len() > RELATED_SHOWN {
            let more = self.related.len() - RELATED_SHOWN;
            group = group.element(Level::NOTE.message(format!("and {more} more lines, which `--format json` lists")));
        }
        let renderer = if style == Style::Plain { Renderer::plain() } else { Renderer::styled() };
        renderer.render(&[group])
    }
}

impl Place {
    fn snippet<'a>(&'a self, kind: AnnotationKind, label: Option<&'a str>) -> Snippet<'a, Annotation<'a>> {
        let lines = if self.lines.contains('\n') { self.lines.to_string() } else { self.lines.replace('\r', "\n") };
        let shown_at = |offset: usize| visible(&lines[..offset]).len();
        let annotation = kind.span(shown_at(self.span.start)..shown_at(self.span.end)).label(label.map(visible));
        let source = Snippet::source(visible(&lines).into_owned());
        source.line_start(self.line).path(visible(&self.file)).annotation(annotation)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { place: Place { file, line, column, .. }, severity, code, message, .. } = self;
        f.write_str(&visible(&format!("{file}:{line}:{column}: {}[{code}]: {message}", severity.name())))
    }
}

fn severity_name<S: Serializer>(severity: &Severity, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(severity.name())
}
