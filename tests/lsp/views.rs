//! The messages behind the editors' side views.

use serde_json::{Value, json};

use crate::client::{Client, URI, items, range, text};

fn entries(lexicon: &Value) -> Vec<String> {
    let entry = |entry: &Value| {
        let start = &entry["location"]["range"]["start"];
        format!(
            "{} : {} ×{} at {}:{}",
            text(&entry["word"]),
            text(&entry["type"]),
            entry["count"],
            start["line"],
            start["character"]
        )
    };
    lexicon["entries"].as_array().unwrap().iter().map(entry).collect()
}

#[test]
fn the_lexicon_lists_entries_commonest_first() {
    let mut client = Client::editing("John < walks\nMary < walks\nwalks > John\nMary : np\n");
    let lexicon = client.request("abgram/lexicon", json!({"textDocument": {"uri": URI}}));
    assert_eq!(lexicon["summary"], "rigid, 2 of 3 samples, 3 words");
    assert_eq!(entries(&lexicon), ["walks : np\\t ×2 at 0:7", "John : np ×1 at 0:0", "Mary : np ×1 at 3:0"]);

    client.set_text(URI, "%learn optimal\nJohn : np\nJohn < walks\nwalks > John\nMary < walks\n");
    let lexicon = client.request("abgram/lexicon", json!({"textDocument": {"uri": URI}, "query": "alk"}));
    assert_eq!(entries(&lexicon), ["walks : np\\t ×2 at 2:7", "walks : t/np ×1 at 3:0"]);
    let lexicon = client.request("abgram/lexicon", json!({"textDocument": {"uri": URI}, "query": "np", "limit": 1}));
    assert_eq!((entries(&lexicon).len(), &lexicon["total"]), (1, &json!(4)));
}

#[test]
fn a_derivation_comes_in_three_forms_or_with_a_reason() {
    let mut client = Client::editing("\"<b>\" < $ # why\n$ > \"<b>\"\n? $ $\n\na : b\n");
    let drawn = client.request_at("abgram/derivation", URI, 0, 14);
    assert_eq!((&drawn["range"], &drawn["reason"]), (&range((0, 0), (0, 9)), &Value::Null));
    assert!(text(&drawn["text"]).contains("x1\\t"));
    assert!(text(&drawn["svg"]).contains(">&lt;b&gt;</text>") && text(&drawn["svg"]).contains("currentColor"));
    assert!(text(&drawn["latex"]).contains("{\\textless{}b\\textgreater{}} & \\multicolumn{1}{c}{\\$}"));
    for (line, reason) in [(1, "This sample is left out"), (2, "Not generated")] {
        let failed = client.request_at("abgram/derivation", URI, line, 0);
        assert!(failed["svg"].is_null() && text(&failed["reason"]).starts_with(reason));
    }
    [3, 4].into_iter().for_each(|line| assert_eq!(client.request_at("abgram/derivation", URI, line, 0), Value::Null));
}

#[test]
fn the_status_follows_each_version() {
    let mut client = Client::editing("a < b");
    client.set_text(URI, "a < b\nb > a");
    let status = client.until(|client| client.heard_of("abgram/status").find(|status| status["version"] == 2).cloned());
    assert_eq!(
        status,
        json!({"uri": URI, "version": 2, "summary": "rigid, 1 of 2 samples, 2 words", "searching": false})
    );
}

#[test]
fn a_type_is_counted_past_the_limit_and_listed_in_full_on_request() {
    let mut client = Client::editing("a, b, c, d : n\ne, f : np\n");
    let mut listed = |in_full: Value| {
        let params = json!({"textDocument": {"uri": URI}, "limit": 2, "typesInFull": in_full});
        let lexicon = client.request("abgram/lexicon", params);
        let brief = |entry: &Value| format!("{} of {}", text(&entry["word"]), entry["typeTotal"]);
        items(&lexicon["entries"]).map(brief).collect::<Vec<_>>()
    };
    assert_eq!(listed(json!([])), ["a of 4", "b of 4"]);
    assert_eq!(listed(json!(["n"])), ["a of 4", "b of 4", "c of 4", "d of 4"]);
}

const AMBIGUOUS: &str = "%learn optimal\n\
    a : np/n, n\nA : np/n\ncat, \"np\" : n\nnaps : np\\t\nthe : np/n\n\",\" : t\\t\n\
    (the > cat) < naps\n(a > cat) < naps\n((the > a) < naps) < \",\"\n(a > a) < naps\n(a > np) < naps\n";

fn search(client: &mut Client, mut selection: Value) -> Value {
    selection["textDocument"] = json!({"uri": URI});
    client.request("abgram/lexicon", selection)
}

fn found(client: &mut Client, selection: Value) -> Vec<String> {
    let brief = |entry: &Value| {
        let exact = if entry["exact"] == true { "!" } else { "" };
        format!("{}{exact} : {}", text(&entry["word"]), text(&entry["type"]))
    };
    items(&search(client, selection)["entries"]).map(brief).collect()
}

#[test]
fn the_very_word_comes_first_with_its_types_by_count() {
    let mut client = Client::editing(AMBIGUOUS);
    for field in ["word", "query"] {
        let listed = found(&mut client, json!({field: "a"}));
        assert_eq!(listed, ["a! : np/n", "a! : n", "A! : np/n", "naps : np\\t", "cat : n"]);
    }
    assert_eq!(found(&mut client, json!({"word": "A", "limit": 1})), ["A! : np/n"]);
    for comma in [",", "\",\""] {
        assert_eq!(found(&mut client, json!({"word": comma})), ["\",\"! : t\\t"]);
    }
}

#[test]
fn types_are_searched_apart_from_words() {
    let mut client = Client::editing(AMBIGUOUS);
    assert_eq!(found(&mut client, json!({"word": "np"})), ["np! : n"]);
    assert_eq!(found(&mut client, json!({"type": "np \\ t"})), ["naps : np\\t"]);
    assert_eq!(found(&mut client, json!({"type": "n", "limit": 4})), ["a : n", "cat : n", "np : n", "naps : np\\t"]);
    assert_eq!(found(&mut client, json!({"word": "t", "type": "/"})), ["the : np/n"]);
}

#[test]
fn an_entry_lists_the_uses_that_it_counts() {
    let mut client = Client::editing(AMBIGUOUS);
    let mut uses = |entry: Value| {
        let brief = |it: &Value| {
            let [before, word, after] = ["before", "word", "after"].map(|part| text(&it[part]));
            let start = &it["location"]["range"]["start"];
            format!("{}:{} {before}[{word}]{after}", start["line"], start["character"])
        };
        let lexicon = search(&mut client, json!({"usesOf": entry}));
        let listing = items(&lexicon["entries"]).filter(|entry| entry["uses"].is_array());
        listing.flat_map(|entry| items(&entry["uses"])).map(brief).collect::<Vec<_>>()
    };
    assert_eq!(uses(json!({"word": "a", "type": "n"})), ["9:8 the[a]naps ,", "10:5 a[a]naps"]);
    assert_eq!(uses(json!({"word": "a", "type": "np/n", "limit": 2})), ["8:1 [a]cat naps", "10:1 [a]a naps"]);
    assert!(uses(json!({"word": "a", "type": "t"})).is_empty());
}

#[test]
fn a_line_that_has_a_derivation_and_fails_says_so() {
    let mut client =
        Client::editing("a : n {ann}\nb : n\\t {f}\n? a b\n* a b\n* b a\n? a b : t {g(ann)}\n* a b : t {g(ann)}\n");
    let mut failure = |line| client.request_at("abgram/derivation", URI, line, 0)["failure"].clone();
    assert_eq!(failure(3), "This line fails: it is starred, but the grammar generates it.");
    assert!(text(&failure(5)).starts_with("This line fails: no reading has that meaning"));
    assert_eq!([2, 4, 6].map(failure), [Value::Null, Value::Null, Value::Null]);
}
