//! Schemata, features, rules, goals and meanings in checks, held to the manual and to a naive parser.

#[path = "../common/mod.rs"]
mod common;

mod commands;
mod editing;
mod language;
mod naive;
mod properties;
mod recognition;

use abgram::Monitor;
use abgram::ide::{self, Severity};
use abgram::syntax::Edit;

/// The line, code and message of each diagnostic but the hints. Lines count from 1.
fn reports(text: &str) -> Vec<(usize, &'static str, String)> {
    let shown = ide::diagnostics(&ide::learn_text(text)).into_iter().filter(|it| it.code.severity() != Severity::Hint);
    let line = |offset: usize| text[..offset].matches('\n').count() + 1;
    shown.map(|it| (line(it.place.range.start), it.code.name(), it.message.to_string())).collect()
}

#[track_caller]
fn assert_clean(text: &str) {
    assert_eq!(reports(text), [], "in\n{text}");
}

/// The text has one diagnostic, which has this code and says this.
#[track_caller]
fn assert_reports(text: &str, code: &str, says: &str) {
    let found = reports(text);
    let is_expected = matches!(&found[..], [(_, found, message)] if *found == code && message.contains(says));
    assert!(is_expected, "wanted {code} with {says:?} in\n{text}\nfound {found:#?}");
}

/// The text after the action with this in its title, among those that are offered where `at` first stands.
#[track_caller]
fn after_action(text: &str, at: &str, title: &str) -> String {
    let offset = text.find(at).expect("the text holds the place");
    let actions = ide::propose(&ide::learn_text(text), offset..offset, true, true).try_out(&Monitor::default());
    let action = actions.iter().find(|action| action.title.contains(title));
    Edit::apply_all(&action.unwrap_or_else(|| panic!("no {title:?} among {actions:#?}")).edits, text)
}

/// The hover where `at` last stands.
fn hover(text: &str, at: &str) -> String {
    let snapshot = ide::learn_text(text);
    let hover = ide::hover(&snapshot, snapshot.main_file(), text.rfind(at).expect("the text holds the place"));
    ide::plain_text(&snapshot, &hover.expect("there is a hover").blocks, snapshot.main_file())
}
