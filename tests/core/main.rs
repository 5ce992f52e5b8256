//! The language, and learning from full structures, held to their manual and to independent oracles.

#[path = "../common/mod.rs"]
mod common;

mod commands;
mod conflicts;
mod directives;
mod edits;
mod examples;
mod learning;
mod limits;
mod lookalikes;
mod membership;
mod near_misses;
mod printing;
mod schemata;
mod semirings;
mod slips;
mod summary;
mod suspects;
mod syntax;
mod treebank_edits;
mod types;
mod typos;

use abgram::budget::Monitor;
use abgram::grammar::print;
use abgram::ide::{self, Location, Severity, Snapshot};
use abgram::syntax::Edit;

/// The grammar as `abgram learn` prints it.
fn printed(project: &Snapshot) -> String {
    print::grammar(project.grammar(), project.notation(project.main_file()))
}

/// The grammar of a text that must be clean.
#[track_caller]
fn learned(text: &str) -> String {
    let project = ide::learn_text(text);
    assert_eq!(faults_of(&project), [], "in\n{text}");
    printed(&project)
}

/// A warning or an error. Lines count from 1.
#[derive(Debug, PartialEq)]
struct Fault {
    line: usize,
    code: &'static str,
    message: String,
    related: Vec<usize>,
}

fn faults_of(project: &Snapshot) -> Vec<Fault> {
    let line = |place: &Location| project.text(place.file).byte_to_line(place.range.start) + 1;
    let faults = ide::diagnostics(project).into_iter().filter(|diagnostic| diagnostic.code.severity().is_fault());
    faults
        .map(|diagnostic| Fault {
            line: line(&diagnostic.place),
            code: diagnostic.code.name(),
            message: diagnostic.message.to_string(),
            related: diagnostic.related.iter().map(|related| line(&related.place)).collect(),
        })
        .collect()
}

/// The line and the code of each fault.
fn codes(text: &str) -> Vec<(usize, &'static str)> {
    faults_of(&ide::learn_text(text)).iter().map(|fault| (fault.line, fault.code)).collect()
}

/// The one fault of a text, which must have this code and say all of this.
#[track_caller]
fn only_fault(text: &str, code: &str, says: &[&str]) -> Fault {
    let mut faults = faults_of(&ide::learn_text(text));
    let is_expected = |fault: &Fault| fault.code == code && says.iter().all(|part| fault.message.contains(part));
    assert!(faults.len() == 1 && is_expected(&faults[0]), "wanted {code} with {says:?} in\n{text}\nfound {faults:#?}");
    faults.remove(0)
}

/// The code and the message of each diagnostic but the hints.
fn notes(text: &str) -> Vec<(&'static str, String)> {
    let shown = ide::diagnostics(&ide::learn_text(text)).into_iter().filter(|it| it.code.severity() != Severity::Hint);
    shown.map(|diagnostic| (diagnostic.code.name(), diagnostic.message.to_string())).collect()
}

/// The title and the resulting text of each quick fix at an offset.
fn fixes(text: &str, offset: usize) -> Vec<(String, String)> {
    let actions = ide::propose(&ide::learn_text(text), offset..offset, true, false).try_out(&Monitor::default());
    actions.into_iter().map(|action| (action.title, Edit::apply_all(&action.edits, text))).collect()
}
