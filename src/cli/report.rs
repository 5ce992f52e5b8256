//! What is said on standard error, and the exit status that follows from it.

use std::fmt::Display;
use std::io::Write;

use annotate_snippets::{Group, Level, Renderer};
use anyhow::Result;

use super::Status;
use crate::formats::visible::visible;
use crate::{Corpus, Diagnostic, Note, Severity, Style};

/// How many diagnostics a command shows beside its own result.
const SHOWN_ASIDE: usize = 20;

pub fn status(diagnostics: &[Diagnostic]) -> Status {
    if diagnostics.iter().any(|diagnostic| diagnostic.severity.is_fault()) { Status::Faulty } else { Status::Clean }
}

/// Prints a result, and then its notes.
pub fn result(result: impl Display, remarks: &[Note], out: &mut dyn Write) -> Result<Status> {
    write!(out, "{result}")?;
    out.flush()?;
    Ok(notes(remarks))
}

pub fn notes<'a>(notes: impl IntoIterator<Item = &'a Note>) -> Status {
    let mut status = Status::Clean;
    for remark in notes {
        note(remark);
        if remark.is_warning {
            status = Status::Faulty;
        }
    }
    status
}

/// Writes a line to standard error, with its control characters made visible.
pub fn note(message: impl Display) {
    styled_note(&visible(&message.to_string()));
}

/// With standard error closed there is no one left to tell.
fn styled_note(text: &str) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn failure(error: &anyhow::Error) -> Status {
    let message = format!("{error:#}");
    styled_note(&Renderer::styled().render(&[Group::with_title(Level::ERROR.primary_title(visible(&message)))]));
    Status::Failed
}

/// For a command that answers a question.
pub fn in_brief(corpus: &Corpus) -> Status {
    notes(&corpus.faults_in_brief())
}

/// For a command that prints a grammar.
pub fn aside(corpus: &Corpus) -> Status {
    let (diagnostics, more) = corpus.gravest_diagnostics(SHOWN_ASIDE);
    for diagnostic in diagnostics.iter().filter(|diagnostic| diagnostic.severity != Severity::Hint) {
        styled_note(&(diagnostic.excerpt(Style::Coloured) + "\n"));
    }
    if more > 0 {
        note(format_args!("… and {more} more; `abgram check` lists them all"));
    }
    status(&diagnostics)
}
