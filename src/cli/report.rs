//! Diagnostics for a terminal, and as JSON.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use serde::Serialize;

use super::Status;
use crate::ide::{Diagnostic, Location, Project, Severity};

/// How many diagnostics a command shows beside its own result.
const SHOWN_ASIDE: usize = 20;
/// How many related lines an excerpt shows.
const RELATED_SHOWN: usize = 12;

pub fn status(diagnostics: &[Diagnostic]) -> Status {
    if diagnostics.iter().any(|diagnostic| diagnostic.code.severity().is_fault()) {
        Status::Faulty
    } else {
        Status::Clean
    }
}

/// For standard output: in colour if that is a terminal.
pub fn renderer() -> Renderer {
    if AutoStream::choice(&io::stdout()) == ColorChoice::Never { Renderer::plain() } else { Renderer::styled() }
}

/// Writes a line to standard error. With that closed there is no one left to tell.
pub fn note(message: impl std::fmt::Display) {
    let _ = writeln!(anstream::stderr(), "{message}");
}

pub fn failure(error: &anyhow::Error) {
    note(Renderer::styled().render(&[Group::with_title(Level::ERROR.primary_title(format!("{error:#}")))]));
}

/// Shows the first of a project's diagnostics on standard error.
pub fn aside(project: &Project) -> Status {
    let (diagnostics, omitted) = project.capped_diagnostics(SHOWN_ASIDE);
    for diagnostic in diagnostics.iter().filter(|diagnostic| diagnostic.code.severity() != Severity::Hint) {
        note(format_args!("{}\n", excerpt(project, diagnostic, &Renderer::styled())));
    }
    match omitted.graver {
        0 => {}
        more => note(format_args!("… and {more} more; `abgram check` lists them all")),
    }
    status(&diagnostics)
}

/// The diagnostic with its source lines and labels.
pub fn excerpt(project: &Project, diagnostic: &Diagnostic, renderer: &Renderer) -> String {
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
        (Snippet::source(lines).line_start(first + 1).path(project.path(location.file).display().to_string()))
            .annotation(kind.span(location.range.start - start..location.range.end - start).label(label))
    };
    let title = level.primary_title(diagnostic.message.to_string()).id(diagnostic.code.name());
    let related = diagnostic.related.iter().take(RELATED_SHOWN);
    let more = diagnostic.related.len().saturating_sub(RELATED_SHOWN);
    let group = (title.element(snippet(&diagnostic.place, AnnotationKind::Primary, None)))
        .elements(
            related.map(|related| snippet(&related.place, AnnotationKind::Context, Some(related.message.to_string()))),
        )
        .elements(
            (more > 0).then(|| Level::NOTE.message(format!("and {more} more lines, which `--format json` lists"))),
        );
    renderer.render(&[group])
}

#[derive(Debug, Serialize)]
struct Place {
    file: String,
    line: usize,
    /// In characters.
    column: usize,
}

impl Place {
    fn new(project: &Project, location: &Location) -> Self {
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
    pub fn new(project: &Project, diagnostic: &Diagnostic) -> Self {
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

    pub fn write_line(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { place: Place { file, line, column }, severity, code, message, .. } = self;
        writeln!(out, "{file}:{line}:{column}: {severity}[{code}]: {message}")
    }
}
