//! What is offered at the cursor, and in which order.

use crate::client::{Client, URI, items, span, text, unmarked};

const LEXICON: &str =
    "%type vp = np\\t\nJohn, \"New York\" : np\nman : n\nthe : np/n\nwalks, bank@1 : vp\nloves : vp/np\n";

/// The labels at `$0`, with a `!` after those that fit.
fn offered(marked: &str) -> Vec<String> {
    let (source, (line, column)) = unmarked(&format!("{LEXICON}{marked}"));
    let list = Client::editing(&source).request_at("textDocument/completion", URI, line, column);
    let label = |item: &serde_json::Value| {
        let fits = item["detail"].as_str().is_some_and(|detail| detail.ends_with("(fits here)"));
        format!("{}{}", text(&item["label"]), if fits { "!" } else { "" })
    };
    if list.is_null() { Vec::new() } else { items(&list["items"]).map(label).collect() }
}

#[test]
fn words_that_fit_the_gap_come_first() {
    assert_eq!(offered("? the $0 walks")[..2], ["man!", "John"]);
    assert_eq!(offered("John < $0")[..3], ["bank@1!", "walks!", "John"]);
    assert_eq!(offered("John < (loves > (the > $0")[..2], ["man!", "John"]);
    assert_eq!(offered("? the $0")[0], "man!");
    assert_eq!(offered("(the > man) < a$0"), ["bank@1!", "walks!", "man"]);
}

#[test]
fn a_completion_replaces_what_is_typed() {
    for (typed, label) in [("\"New Y", "\"New York\""), ("bank@", "bank@1"), ("jo", "John")] {
        let mut client = Client::editing(&format!("{LEXICON}? 𝔸 {typed}"));
        let item = &client.request_at("textDocument/completion", URI, 6, 99)["items"][0];
        assert_eq!((text(&item["label"]), span(&item["textEdit"]["range"])), (label, [6, 5, 5 + typed.len() as u64]));
    }
}

#[test]
fn types_and_directives_are_completed() {
    assert_eq!(offered("runs : np\\$0"), ["n", "np", "t", "vp", "?X"]);
    assert_eq!(offered("(the > man : v$0"), ["vp"]);
    assert!(offered("runs : $0").contains(&"(np\\t)/np".into()));
    assert_eq!(offered("%le$0")[0], "%learn");
    assert!(offered("%learn $0").contains(&"least-valued".into()));
    assert_eq!(offered("%notation c$0")[0], "ccg");
    ["# the $0", "John < walks # $0", "%budget $0"].into_iter().for_each(|marked| assert!(offered(marked).is_empty()));
}
