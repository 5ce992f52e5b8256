//! What a hover says.

use crate::client::{Client, URI, position};

/// The hover at `$0`.
fn hover(marked: &str) -> String {
    let (line, column) = position(marked, marked.find("$0").unwrap(), char::len_utf16);
    Client::editing(&marked.replace("$0", "")).hover_text(URI, line, column)
}

#[track_caller]
fn check(marked: &str, parts: &[&str]) {
    let shown = hover(marked);
    parts.iter().for_each(|part| assert!(shown.contains(part), "no {part:?} in:\n{shown}"));
}

#[test]
fn a_word_shows_its_type() {
    check("John : np\nJohn < wa$0lks\n", &["```abgram\nwalks : np\\t\n```"]);
}

#[test]
fn a_bracket_or_mark_shows_its_phrase() {
    check("man : n\nwalks : np\\t\n$0(the > man) < walks\n", &["the man : np"]);
    check("man : n\nwalks : np\\t\n(the $0> man) < walks\n", &["the man : np"]);
}

#[test]
fn a_left_out_sample_shows_the_failed_unification() {
    check("John < walks\nMary < walks\nwal$0ks > John\n", &["left out", "different slashes", "[line 1]"]);
}

#[test]
fn a_check_shows_its_verdict() {
    check("John < walks\n$0? John walks\n", &["Generated as `t`", "───<"]);
    check("John < walks\n$0? John runs\n", &["Not generated: unknown word `runs`"]);
    check("John < walks\n$0* walks John\n", &["as it should be"]);
    check("the : np/n\ndog : n\n$0? the dog\n", &["derives `np` where the goal `t` is wanted"]);
}

#[test]
fn words_stay_text() {
    check("a < b\n$0? \"<b>\" * ` $\n", &["`\"<b>\"`", "`\"*\"`", "`` ` ``", "`$`"]);
    check("a < $0```\n", &["````abgram\n``` : "]);
}
