//! A CoNLL-U file as a document.

use serde_json::{Value, json};

use crate::client::{Client, edit, items, span, text};
use crate::treebank::{line_of, treebank};

const URI: &str = "file:///corpora/a.conllu";

#[test]
fn it_has_hovers_views_and_diagnostics_on_its_own_lines() {
    let (source, mut client) = (treebank(), Client::full());
    client.open(URI, &source);
    let line = |part| line_of(&source, part) - 1;
    let hover = client.hover(URI, line("purrs"), 3);
    assert_eq!(span(&hover["range"]), [line("purrs"), 2, 7]);
    let shown = text(&hover["contents"]["value"]);
    assert!(shown.starts_with("```abgram\npurrs : ") && shown.contains("\\s\n```\n\n```text\nZoë"), "{shown}");
    assert!(shown.contains(&format!("(<{URI}#L{}>)", line("purrs") + 1)), "{shown}");
    assert_eq!(client.hover_text(URI, line("purrs"), 20), shown);
    assert!(client.hover_text(URI, 0, 3).contains("sleeps"));
    assert_eq!([client.hover(URI, 4, 0), client.hover(URI, line("birds"), 3)], [Value::Null, Value::Null]);

    assert_eq!(client.request_at("abgram/derivation", URI, line("sees"), 0)["title"], "Zoë sees the dog");
    let lexicon = client.request_of("abgram/lexicon", URI);
    let entry = items(&lexicon["entries"]).find(|entry| entry["word"] == "Zoë").unwrap();
    assert_eq!((span(&entry["location"]["range"]), text(&entry["location"]["uri"])), ([line("Zoë"), 2, 5], URI));
    assert_eq!(client.faults(URI), [("not-imported".into(), line("birds"))]);
}

#[test]
fn nothing_is_offered_that_would_change_or_colour_it() {
    let mut client = Client::full();
    client.open(URI, &treebank());
    client.diagnostics(URI);
    for (method, outcome) in client.ask_everything(URI, 2, 3) {
        let is_empty = outcome[0].is_null() || outcome[0] == json!([]);
        let shows = method.starts_with("abgram/") || method.ends_with("hover") || method.ends_with("diagnostic");
        assert_eq!(is_empty, !shows, "{method}: {outcome}");
    }
    let mut client = Client::spawn(&["lsp"]);
    let offer = client.request("initialize", json!({"capabilities": {}, "initializationOptions": {"readOnly": true}}));
    let offered: Vec<&String> = offer["capabilities"].as_object().unwrap().keys().collect();
    assert_eq!(offered, ["hoverProvider", "positionEncoding", "textDocumentSync"]);
}

#[test]
fn a_large_one_answers_from_its_last_reading_while_it_is_edited() {
    let once = treebank();
    let (length, mut client) = (once.lines().count() as u64, Client::full());
    // Each copy has a fault, and an editor gets only 500 of those.
    client.open(URI, &format!("{}{}", once.repeat(400), "# padding\n".repeat(20_000)));
    assert_eq!(client.faults(URI).len(), 400);
    let (birds, purrs) = (line_of(&once, "birds") - 1, line_of(&once, "purrs") - 1);
    client.change(
        URI,
        json!([edit((birds, 0), (birds + 1, 0), "# two\n# lines\n1\tbirds\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\n")]),
    );
    let moved = client.hover(URI, length + purrs + 2, 3);
    assert_eq!(span(&moved["range"]), [length + purrs + 2, 2, 7]);
    assert!(text(&moved["contents"]["value"]).contains("purrs : "));

    let faults = client.faults(URI);
    assert_eq!((faults.len(), faults[0].1), (399, length + birds + 2));
    assert!(client.hover_text(URI, birds + 2, 3).contains("birds : "));
}
