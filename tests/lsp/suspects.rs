//! The notes on unusual uses, which follow at a pause.

use serde_json::Value;

use crate::client::{Client, URI, about, span};
use crate::slips::{corpus, treebank, with_grey};
use crate::treebank::line_of;

/// The diagnostics once nothing is pending for this version.
fn settled(client: &mut Client, uri: &str, version: u64) -> Vec<Value> {
    client.until(|client| {
        let status = client.heard_of("abgram/status").next_back()?;
        (status["version"] == version && status["searching"] == false && status["pending"].is_null()).then_some(())
    });
    client.diagnostics(uri)
}

#[test]
fn a_note_follows_at_a_pause_and_its_fix_takes_it_away() {
    let clean = corpus(60) + "(the > dog) < (sees > (a > (old > cat)))  # mine\n";
    let mut client = Client::editing(&clean.replace("old > cat)))  #", "old < cat)))  #"));
    let [note] = &settled(&mut client, URI, 1)[..] else { panic!("one slip was planted") };
    assert_eq!((&note["code"], &note["severity"], span(&note["range"])[0]), (&"unusual".into(), &3.into(), 61));
    assert_eq!(client.published(URI).next().unwrap()["diagnostics"], serde_json::json!([]));
    assert!(client.heard_of("abgram/status").any(|status| status["pending"] == true));

    // An edit elsewhere does not make it flicker.
    client.set_text(URI, &format!("# notes\n{}", client.source()));
    assert_eq!(span(&client.diagnostics(URI)[0]["range"])[0], 62);

    client.choose((62, 0), "Use the likelier analysis");
    assert_eq!(client.source(), format!("# notes\n{clean}"));
    assert_eq!(settled(&mut client, URI, 3), [Value::Null; 0]);
}

#[test]
fn in_a_treebank_it_stands_on_its_word_and_has_no_fix() {
    let (uri, text, mut client) = ("file:///corpora/a.conllu", treebank(100) + &with_grey(6, "det"), Client::full());
    client.open(uri, &text);
    let line = line_of(&text, "grey") - 1;
    let [note] = &settled(&mut client, uri, 1)[..] else { panic!("one slip was planted") };
    assert_eq!((&note["code"], span(&note["range"])), (&"unusual".into(), [line, 2, 6]));
    assert_eq!(client.request("textDocument/codeAction", about(uri, line, 3)), Value::Null);

    client.set_text(uri, &(treebank(100) + &with_grey(6, "amod")));
    assert_eq!(settled(&mut client, uri, 2), [Value::Null; 0]);
}
