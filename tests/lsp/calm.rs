//! What is shown of finished lines while another is typed.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::client::{Client, URI, about, edit, items};

const KEY_TIME: Duration = Duration::from_millis(1000 / 6);
/// A longer wait between two keys, which a busy machine may cause, could count as a pause.
const HITCH: Duration = Duration::from_millis(500);

fn press(client: &mut Client, line: u64, column: u64, key: &str) {
    client.change(URI, json!([edit((line, column), (line, column), key)]));
}

/// Types at the end of a line, and asks for everything after each key. It waits for no answer, so it never pauses.
fn type_on(client: &mut Client, line: u64, column: u64, keys: &str, methods: &[&str]) -> Vec<Vec<Value>> {
    let mut asked = Vec::new();
    for (column, key) in (column..).zip(keys.chars()) {
        press(client, line, column, &key.to_string());
        asked.push(methods.iter().map(|method| client.ask(method, about(URI, 0, 7))).collect::<Vec<_>>());
    }
    asked.into_iter().map(|ids| ids.into_iter().map(|id| client.reply(id)["result"].take()).collect()).collect()
}

fn hints_above(hints: &Value, line: u64) -> Vec<Value> {
    items(hints).filter(|hint| hint["position"]["line"].as_u64() < Some(line)).cloned().collect()
}

#[test]
fn hints_change_only_when_a_line_is_finished() {
    let sentences = [
        "the dog sleeps",
        "the cat sleeps",
        "John sleeps",
        "John sees the dog",
        "the cat sees Mary",
        "the old dog walks",
        "Mary sees the old cat",
    ];
    let (mut client, mut asked, mut last_key) = (Client::editing(""), Vec::new(), Instant::now());
    for (line, sentence) in (0..).zip(sentences) {
        for (column, key) in (0..).zip(sentence.chars().chain(['\n'])) {
            std::thread::sleep(KEY_TIME);
            press(&mut client, line, column, &key.to_string());
            // The search for the last line may end only after the first key of this one.
            let may_change = key == '\n' || column == 0 || last_key.elapsed() > HITCH;
            last_key = Instant::now();
            asked.push((client.ask("textDocument/inlayHint", about(URI, 0, 0)), line, may_change));
        }
    }
    let mut shown = json!([]);
    for (id, line, may_change) in asked {
        let hints = client.reply(id)["result"].take();
        assert!(may_change || hints_above(&hints, line) == hints_above(&shown, line), "on line {line}: {hints}");
        shown = hints;
    }
    let mut fresh = Client::editing(&(sentences.join("\n") + "\n"));
    assert_eq!(client.diagnostics(URI), fresh.diagnostics(URI));
    let hints = client.request_of("textDocument/inlayHint", URI);
    assert!(!hints_above(&hints, 5).is_empty());
    assert_eq!(hints, fresh.request_of("textDocument/inlayHint", URI));
}

#[test]
fn hovers_views_and_warnings_hold_until_a_pause() {
    let methods = ["textDocument/hover", "textDocument/codeLens", "abgram/lexicon", "abgram/derivation"];
    let mut client = Client::editing("John < walks\n* Mary walks\n");
    assert_eq!(client.faults(URI), []);
    let before = methods.map(|method| client.request(method, about(URI, 0, 7)));
    for answers in type_on(&mut client, 2, 0, "Mary < walks", &methods) {
        assert_eq!(answers, before);
    }
    assert_eq!(client.faults(URI), [("overgenerated".into(), 1)]);
    // The one version that stirs the second line is the last, and it was published only with the call to ask again.
    client.until(|client| client.heard_of("workspace/inlayHint/refresh").next().map(|_| ()));
    let mut fresh = Client::editing("John < walks\n* Mary walks\nMary < walks");
    for method in methods.into_iter().chain(["textDocument/inlayHint"]) {
        assert_eq!(client.request(method, about(URI, 0, 7)), fresh.request(method, about(URI, 0, 7)), "{method}");
    }
}

#[test]
fn a_warning_that_a_half_typed_line_causes_is_never_shown() {
    let mut client = Client::editing("John < walks\n* Mary walks\n");
    client.diagnostics(URI);
    type_on(&mut client, 2, 0, "Mary < walksome", &["textDocument/hover"]);
    press(&mut client, 2, 15, "\n");
    assert_eq!(client.faults(URI), []);
    let mut published = client.published(URI).flat_map(|params| items(&params["diagnostics"]));
    assert!(published.all(|diagnostic| diagnostic["range"]["start"]["line"] == 2));
    assert!(client.published(URI).any(|params| params["diagnostics"][0]["code"] == "syntax"));
}

#[test]
fn a_whole_edit_is_shown_at_once_even_if_it_is_one_key() {
    let mut client = Client::editing("John < walks\n* Mary walks\nMary < walk\n");
    client.diagnostics(URI);
    let changes = [edit((2, 11), (2, 11), "s"), edit((2, 5), (2, 6), ">"), edit((2, 5), (2, 6), "<")];
    for (change, is_shared) in changes.into_iter().zip([true, false, true]) {
        client.change(URI, json!([change]));
        assert_eq!(client.hover_text(URI, 0, 1).contains("Shared with `Mary`"), is_shared);
        assert_eq!(client.faults(URI), [("overgenerated".into(), 1)]);
    }
    assert_eq!(client.heard_of("workspace/inlayHint/refresh").count(), 0);
}
