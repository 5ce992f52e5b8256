//! Diagnostics for a terminal, and as JSON.

use std::fmt;
use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;

use super::Status;
use crate::formats::visible::visible;
use crate::ide;
use crate::ide::{Diagnostic, Location, Severity, Snapshot};

/// How many diagnostics a command shows beside its own result.
const SHOWN_ASIDE: usize = 20;
/// How many errors are named beside the answer to a question.
const ERRORS_IN_BRIEF: usize = 3;
/// How many related lines an excerpt shows.
const RELATED_SHOWN: usize = 12;

pub fn status(diagnostics: &[Diagnostic]) -> Status {
    if diagnostics.iter().any(|diagnostic| diagnostic.code.severity().is_fault()) {
        Status::Faulty
    } else {
        Status::Clean
    }
}

/// Writes a line to standard error, with its control characters made visible.
pub fn note(message: impl fmt::Display) {
    styled_note(&shown(message));
}

/// With standard error closed there is no one left to tell.
fn styled_note(text: &str) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn failure(error: &anyhow::Error) {
    let message = format!("{error:#}");
    styled_note(&Renderer::styled().render(&[Group::with_title(Level::ERROR.primary_title(visible(&message)))]));
}

/// For a command that answers a question: a line for each of the first errors, and one line for all the other faults.
pub fn in_brief(project: &Snapshot) -> Status {
    // The gravest come first, so one more than is shown tells whether there are others.
    let (diagnostics, _) = ide::capped_diagnostics(project, ERRORS_IN_BRIEF + 1);
    let faults = || diagnostics.iter().filter(|diagnostic| diagnostic.code.severity().is_fault());
    let errors: Vec<_> = faults().filter(|it| it.code.severity() == Severity::Error).take(ERRORS_IN_BRIEF).collect();
    for error in &errors {
        note(Record::new(project, error));
    }
    if faults().count() > errors.len() {
        let others = if errors.is_empty() { "warnings" } else { "more errors or warnings" };
        let effect = match project.outcome().left_out.len() {
            _ if project.outcome().is_undecided() => ", and learning ran out of budget".into(),
            0 => String::new(),
            1 => ", and its grammar leaves out 1 sample".into(),
            count => format!(", and its grammar leaves out {count} samples"),
        };
        let name = project.path(project.main_file()).display();
        note(format_args!("note: {name} has {others}, which `abgram check` lists{effect}"));
    }
    status(&diagnostics)
}

/// Shows the first of a project's diagnostics on standard error.
pub fn aside(project: &Snapshot) -> Status {
    let (diagnostics, omitted) = ide::capped_diagnostics(project, SHOWN_ASIDE);
    for diagnostic in diagnostics.iter().filter(|diagnostic| diagnostic.code.severity() != Severity::Hint) {
        styled_note(&(excerpt(project, diagnostic, &Renderer::styled()) + "\n"));
    }
    match omitted.graver {
        0 => {}
        more => note(format_args!("… and {more} more; `abgram check` lists them all")),
    }
    status(&diagnostics)
}

/// The diagnostic with its source lines and labels.
pub fn excerpt(project: &Snapshot, diagnostic: &Diagnostic, renderer: &Renderer) -> String {
    let level = match diagnostic.code.severity() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Information => Level::INFO,
        Severity::Hint => Level::HELP,
    };
    let snippet = |location: &Location, kind: AnnotationKind, label: Option<String>| {
        let text = project.text(location.file);
        let (first, last) = (text.byte_to_line(location.range.start), text.byte_to_line(location.range.end));
        let start = text.line_to_byte(first);
        let lines = String::from(text.byte_slice(start..text.line_to_byte(last + 1)));
        let lines = if lines.contains('\n') { lines } else { lines.replace('\r', "\n") };
        let shown_at = |offset: usize| visible(&lines[..offset - start]).len();
        let span = shown_at(location.range.start)..shown_at(location.range.end);
        let path = shown(project.path(location.file).display());
        let source = Snippet::source(shown(&lines)).line_start(first + 1).path(path);
        source.annotation(kind.span(span).label(label))
    };
    let title = level.primary_title(shown(&diagnostic.message)).id(diagnostic.code.name());
    let related = diagnostic.related.iter().take(RELATED_SHOWN);
    let more = diagnostic.related.len().saturating_sub(RELATED_SHOWN);
    let group = (title.element(snippet(&diagnostic.place, AnnotationKind::Primary, None)))
        .elements(
            related.map(|related| snippet(&related.place, AnnotationKind::Context, Some(shown(&related.message)))),
        )
        .elements(
            (more > 0).then(|| Level::NOTE.message(format!("and {more} more lines, which `--format json` lists"))),
        );
    renderer.render(&[group])
}

fn shown(text: impl fmt::Display) -> String {
    visible(&text.to_string()).into_owned()
}

#[derive(Debug, Serialize)]
struct Place {
    file: String,
    line: usize,
    /// In characters.
    column: usize,
}

impl Place {
    fn new(project: &Snapshot, location: &Location) -> Self {
        let text = project.text(location.file);
        let line = text.byte_to_line(location.range.start);
        let column = text.byte_to_char(location.range.start) - text.line_to_char(line) + 1;
        Self { file: project.path(location.file).display().to_string(), line: line + 1, column }
    }
}

#[derive(Debug, Serialize)]
struct RelatedRecord {
    #[serde(flatten)]
    place: Place,
    message: String,
}

/// A diagnostic as `check --format json` prints it.
#[derive(Debug, Serialize)]
pub struct Record {
    #[serde(flatten)]
    place: Place,
    severity: &'static str,
    code: &'static str,
    message: String,
    related: Vec<RelatedRecord>,
}

impl Record {
    pub fn new(project: &Snapshot, diagnostic: &Diagnostic) -> Self {
        let related = diagnostic.related.iter();
        Self {
            place: Place::new(project, &diagnostic.place),
            severity: diagnostic.code.severity().name(),
            code: diagnostic.code.name(),
            message: diagnostic.message.to_string(),
            related: related
                .map(|related| RelatedRecord {
                    place: Place::new(project, &related.place),
                    message: related.message.to_string(),
                })
                .collect(),
        }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { place: Place { file, line, column }, severity, code, message, .. } = self;
        f.write_str(&visible(&format!("{file}:{line}:{column}: {severity}[{code}]: {message}")))
    }
}
