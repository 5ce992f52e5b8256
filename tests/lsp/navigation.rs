//! Definitions, references, renaming, symbols, selections, folds and links.

use serde_json::{Value, json};

use crate::client::{Client, URI, about, applied, folder, items, span, text, unmarked, uri_of};

const USED: &str = "%type vp = np\\t\nJohn, Mary : np\nwalks : vp\n";
const MAIN: &str = "%use \"used.abg\"\nJohn < walks\n(John : np) < runs@1\nruns@2 : vp\n? John runs\n";

/// A client with the main file open, the two URIs, and the folder.
fn two_files() -> (Client, String, String, tempfile::TempDir) {
    let (folder, path) = folder();
    std::fs::write(path.join("used.abg"), USED).unwrap();
    let (mut client, main) = (Client::full(), uri_of(&path.join("main.abg")));
    client.open(&main, MAIN);
    (client, main, uri_of(&path.join("used.abg")), folder)
}

fn places(locations: &Value) -> Vec<(&str, [u64; 3])> {
    items(locations).map(|at| (text(&at["uri"]).rsplit('/').next().unwrap(), span(&at["range"]))).collect()
}

#[test]
fn definitions_are_found_across_files() {
    let (mut client, main, used, _folder) = two_files();
    let expected = [
        ((1, 9), vec![("used.abg", [2, 0, 5])]),
        ((3, 10), vec![("used.abg", [0, 6, 8])]),
        ((2, 9), vec![("used.abg", [0, 11, 13])]),
        ((4, 8), vec![("main.abg", [2, 14, 20]), ("main.abg", [3, 0, 6])]),
        ((0, 8), vec![("used.abg", [0, 0, 0])]),
    ];
    for ((line, column), definitions) in expected {
        assert_eq!(places(&client.request_at("textDocument/definition", &main, line, column)), definitions);
    }
    let link = &client.request_of("textDocument/documentLink", &main)[0];
    assert_eq!((text(&link["target"]), span(&link["range"])), (&*used, [0, 5, 15]));
}

#[test]
fn references_reach_the_files_that_use_this_one() {
    let (mut client, main, used, _folder) = two_files();
    let john = [("used.abg", [1, 0, 4]), ("main.abg", [1, 0, 4]), ("main.abg", [2, 1, 5]), ("main.abg", [4, 2, 6])];
    assert_eq!(places(&client.request("textDocument/references", about(&main, 1, 0))), john);
    client.open(&used, USED);
    let mut params = about(&used, 1, 0);
    params["context"]["includeDeclaration"] = false.into();
    assert_eq!(places(&client.request("textDocument/references", params)), john[1..]);
    let highlights = client.request_at("textDocument/documentHighlight", &main, 1, 0);
    assert!(items(&highlights).map(|at| span(&at["range"])).eq(john[1..].iter().map(|(_, span)| *span)));
}

#[test]
fn a_renaming_edits_every_file() {
    let (mut client, main, used, _folder) = two_files();
    let changes = &client.request("textDocument/rename", about(&main, 2, 9))["documentChanges"];
    assert_eq!(changes[0]["textDocument"], json!({"uri": used, "version": null}));
    assert_eq!(applied(USED, &changes[0]["edits"]), USED.replace("np", "renamed"));
    assert_eq!(applied(MAIN, &changes[1]["edits"]), MAIN.replace("np", "renamed"));
}

fn renamed(marked: &str, name: &str) -> Result<String, String> {
    let (source, (line, column)) = unmarked(marked);
    let (mut client, mut params) = (Client::editing(&source), about(URI, line, column));
    params["newName"] = name.into();
    let id = client.ask("textDocument/rename", params);
    let reply = client.reply(id);
    let edits = reply["result"]["documentChanges"][0].get("edits");
    edits.map(|edits| applied(&source, edits)).ok_or_else(|| text(&reply["error"]["message"]).into())
}

#[test]
fn a_renaming_keeps_the_meaning() {
    let renamings = [
        (
            "b$0ank@1, n : n\n? bank \"bank\" # bank",
            "New York",
            "\"New York\"@1, n : n\n? \"New York\" \"New York\" # bank",
        ),
        ("a < bank@$01\nbank@2 < bank@1", "river", "a < bank@river\nbank@2 < bank@river"),
        ("$0é < e\u{301}", "*", "\"*\" < \"*\""),
        ("n : $0n\n(a > b : \"n\") < n", "N[sg]", "n : N[sg]\n(a > b : N[sg]) < n"),
        ("a : $0x1\nb : x1\\t", "np", "a : np\nb : np\\t"),
        ("a : np\\$0t\nb < a", "s", "%goal s\na : np\\s\nb < a"),
    ];
    for (marked, name, expected) in renamings {
        assert_eq!(renamed(marked, name).as_deref(), Ok(expected));
    }
    let refusals = [
        ("$0a < b", "b"),
        ("a : $0n, np", "np"),
        ("a : $0n", "t"),
        ("a : $0n", "x1"),
        ("a : $0n", "a/b"),
        ("a@$01 < b", "x y"),
    ];
    refusals.into_iter().for_each(|(marked, name)| assert!(renamed(marked, name).is_err(), "{marked} to {name}"));
    assert_eq!(
        span(&Client::editing("bank@river < b").request_at("textDocument/prepareRename", URI, 0, 7)),
        [0, 5, 10]
    );
}

#[test]
fn symbols_name_words_with_their_types() {
    let (mut client, main, _, _folder) = two_files();
    let symbols = client.request_of("textDocument/documentSymbol", &main);
    let outline: Vec<String> =
        items(&symbols).map(|own| format!("{} : {}", text(&own["name"]), text(&own["detail"]))).collect();
    assert_eq!(outline, ["John : np", "walks : np\\t", "runs@1 : np\\t", "runs@2 : np\\t", "runs : "]);
    let found = client.request("workspace/symbol", json!({"query": "mar"}));
    assert_eq!(places(&json!([found[0]["location"]])), [("used.abg", [1, 6, 10])]);
}

#[test]
fn a_selection_grows_by_brackets() {
    let selections = Client::editing("? a < (b > cc) # why").request("textDocument/selectionRange", about(URI, 0, 12));
    let ranges =
        std::iter::successors(Some(&selections[0]), |inner| inner.get("parent")).map(|own| span(&own["range"]));
    assert_eq!(ranges.collect::<Vec<_>>(), [[0, 11, 13], [0, 7, 13], [0, 6, 14], [0, 2, 14], [0, 0, 14]]);
}

#[test]
fn comments_sections_and_long_statements_fold() {
    let source = "# one\n# two\na < b\n(c <\n  b)\n\n# three\nd < b\n# a remark\ne < b\n";
    let folds = Client::editing(source).request_of("textDocument/foldingRange", URI);
    let lines: Vec<Value> = items(&folds).map(|fold| json!([fold["startLine"], fold["endLine"]])).collect();
    assert_eq!(json!(lines), json!([[0, 1], [1, 4], [3, 4], [6, 9]]));
}

#[test]
fn formatting_comes_as_edits() {
    let source = "𝔸<( b>c )\r\n\r\n\r\n?a  b";
    let edits = Client::editing(source).request_of("textDocument/formatting", URI);
    assert_eq!(applied(source, &edits), "𝔸 < (b > c)\r\n\r\n? a b\r\n");
}
