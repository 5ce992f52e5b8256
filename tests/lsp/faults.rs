//! Twenty ways in which young language servers go wrong.

use serde_json::{Value, json};

use crate::client::{Client, URI, at, edit, folder, position, range, text, uri_of};

const CONFLICT: &str = "John < walks\nMary < walks\nwalks > John\n";

fn fault(code: &str, line: u64) -> Vec<(String, u64)> {
    vec![(code.into(), line)]
}

/// Enough samples that learning them takes a while.
fn large_corpus() -> String {
    (0..20_000).map(|n| format!("(d{} > n{}) < v{}\n", n % 7, n % 5_003, n % 101)).collect()
}

#[test]
fn edits_take_effect_in_order() {
    let typed = CONFLICT.repeat(13);
    let mut client = Client::editing("");
    for (offset, key) in typed.char_indices() {
        let here = position(&typed, offset, char::len_utf16);
        client.change(URI, json!([edit(here, here, &key.to_string())]));
    }
    let mut fresh = Client::editing(&typed);
    assert_eq!(client.hover_text(URI, 38, 1), fresh.hover_text(URI, 38, 1));
    assert_eq!(client.diagnostics(URI), fresh.diagnostics(URI));
}

#[test]
fn each_change_of_a_batch_sees_the_one_before() {
    let mut client = Client::editing("a > b");
    let newlines = edit((0, 12), (0, 12), "\n\n\n");
    client.change(URI, json!([{"text": "John < walks"}, newlines, edit((3, 0), (3, 0), "walks > John")]));
    assert_eq!(client.faults(URI), fault("not-learnable", 3));
}

#[test]
fn columns_count_in_the_agreed_encoding() {
    for (encoding, column) in [("utf-8", 13), ("utf-16", 8)] {
        let mut client = Client::with(json!({"general": {"positionEncodings": [encoding]}}));
        assert_eq!(client.offer["capabilities"]["positionEncoding"], encoding);
        client.open(URI, "é語𝔸 < (a#b > #c)");
        assert_eq!(client.diagnostics(URI)[0]["range"], range((0, column + 6), (0, column + 8)));
        client.change(URI, json!([edit((0, column + 6), (0, column + 7), "")]));
        assert_eq!(client.faults(URI), []);
        assert_eq!(client.hover(URI, 0, column)["range"], range((0, column), (0, column + 3)));
    }
}

#[test]
fn lines_end_at_lf_crlf_and_cr_alone() {
    for line_end in ["\n", "\r\n", "\r"] {
        let mut client = Client::editing(&format!("# a\u{c}b\u{2028}c\u{85}d\n{CONFLICT}").replace('\n', line_end));
        let warning = client.diagnostics(URI).pop().unwrap();
        assert_eq!(warning["range"], range((3, 0), (3, 12)));
        assert_eq!(warning["relatedInformation"][0]["location"]["range"], range((2, 7), (2, 12)));
    }
}

#[test]
fn positions_outside_the_text_are_clamped() {
    let mut client = Client::editing("𝔸 < walks\r\nb < runs");
    assert!(client.hover_text(URI, 0, 500).contains("walks : "));
    assert!(client.hover_text(URI, 0, 1).contains("𝔸 : "));
    assert!(client.hover_text(URI, 9, 0).contains("runs : "));
    client.change(URI, json!([edit((0, 99), (0, 200), "ing"), edit((7, 0), (8, 8), "!")]));
    assert!(client.hover_text(URI, 0, 6).contains("walksing : "));
    assert!(client.hover_text(URI, 1, 5).contains("runs! : "));
    client.set_text(URI, "");
    assert_eq!(client.hover(URI, 3, 3), Value::Null);
}

#[test]
fn versions_never_go_back() {
    let mut client = Client::editing("");
    client.set_text(URI, &(large_corpus() + CONFLICT));
    client.set_text(URI, "John < walks");
    assert_eq!(client.faults(URI), []);
    client.change(URI, json!([]));
    assert_eq!(client.faults(URI), []);
    client.shut_down();
    assert!(client.published(URI).map(|params| params["version"].as_i64().unwrap()).is_sorted());
}

#[test]
fn diagnostics_go_with_their_cause() {
    let mut client = Client::editing(CONFLICT);
    client.open("untitled:other", CONFLICT);
    assert_eq!(client.faults("untitled:other"), fault("not-learnable", 2));
    client.set_text("untitled:other", &(large_corpus() + CONFLICT));
    client.close("untitled:other");
    client.change(URI, json!([edit((2, 0), (3, 0), "")]));
    assert!(client.diagnostics(URI).is_empty());
    client.until(|client| (client.published("untitled:other").next_back()?["diagnostics"] == json!([])).then_some(()));
}

#[test]
fn diagnostics_do_not_flood() {
    let mut client = Client::editing(&"a > b > c\n".repeat(10_000));
    let diagnostics = client.diagnostics(URI);
    assert_eq!(diagnostics.len(), 500);
    assert!(text(&diagnostics[0]["message"]).starts_with("9501 more problems"));
    client.set_text(URI, "a < b\n(c < b\nd < b\n? a b\n");
    assert_eq!(client.faults(URI), fault("syntax", 1));
}

#[test]
fn diagnostics_come_under_the_uri_that_was_sent() {
    let mut client = Client::full();
    let uris = ["file:///nowhere/a%20b%23%C3%A9%25.abg", "file:///c%3A/corpus.abg", "file:///nowhere/%c3%a9.abg"];
    for uri in uris {
        client.open(uri, CONFLICT);
        assert_eq!(client.faults(uri), fault("not-learnable", 2));
        assert_eq!(client.diagnostics(uri).pop().unwrap()["relatedInformation"][0]["location"]["uri"], uri);
    }
    client.shut_down();
    assert_eq!(client.heard_of("textDocument/publishDiagnostics").count(), uris.len());
}

#[test]
fn a_document_need_not_be_on_disk() {
    let mut client = Client::full();
    for uri in ["untitled:Untitled-1", "file://", "file:///no/such/folder/a.abg"] {
        client.open(uri, CONFLICT);
        assert_eq!(client.faults(uri), fault("not-learnable", 2));
        assert!(client.hover_text(uri, 0, 8).contains("walks : x1\\t"));
    }
}

#[test]
fn a_bare_client_is_sent_nothing_that_it_did_not_offer_to_take() {
    let (_folder, path) = folder();
    let (main, used) = (uri_of(&path.join("main.abg")), uri_of(&path.join("used.abg")));
    let mut client = Client::with(json!({"textDocument": {"codeAction": {}}}));
    client.open(&used, "John : np");
    client.open(&main, &format!("%use \"used.abg\"\n{CONFLICT}Sue walks\n"));
    client.set_text(&used, "John : n");
    for line in 0..5 {
        let answers = format!("{:?}", client.ask_everything(&main, line, 2));
        assert!(
            ["markdown", "documentChanges", "insertTextFormat", "quickfix", "refactor"]
                .iter()
                .all(|rich| !answers.contains(rich)),
            "{answers}"
        );
    }
    client.shut_down();
    assert!(client.heard.iter().all(|message| message["method"] == "textDocument/publishDiagnostics"));
}

#[test]
fn hints_follow_a_distant_edit_or_a_refresh_comes() {
    let (_folder, path) = folder();
    let (main, used) = (uri_of(&path.join("main.abg")), uri_of(&path.join("used.abg")));
    let mut client = Client::full();
    client.open(&used, "");
    client.open(&main, "%use \"used.abg\"\nJohn < walks\n");
    assert_eq!(client.request_of("textDocument/inlayHint", &main)[1]["label"], "⌊x1\\t⌋");
    client.set_text(&used, "John : np");
    for method in ["inlayHint/refresh", "semanticTokens/refresh", "codeLens/refresh"] {
        client.until(|client| client.heard_of(&format!("workspace/{method}")).next().map(drop));
    }
    assert_eq!(client.request_of("textDocument/inlayHint", &main)[1]["label"], "⌊np\\t⌋");
    assert_eq!(client.heard_of("client/registerCapability").count(), 1);
}

#[test]
fn a_used_file_is_followed_without_a_watcher() {
    let (_folder, path) = folder();
    let (main, used) = (uri_of(&path.join("main.abg")), path.join("used.abg"));
    std::fs::write(&used, "a < b").unwrap();
    let mut client = Client::with(json!({}));
    client.open(&main, "%use \"used.abg\"\n? c b\n");
    assert_eq!(client.faults(&main), fault("not-generated", 1));
    std::fs::write(&used, "c < b").unwrap();
    client.notify("textDocument/didSave", json!({"textDocument": {"uri": main}}));
    client.diagnostics_when(&main, <[Value]>::is_empty);
    client.open(&uri_of(&used), "a < b");
    client.diagnostics_when(&main, |list| list.len() == 1);
    client.close(&uri_of(&used));
    client.diagnostics_when(&main, <[Value]>::is_empty);
}

#[test]
fn a_burst_of_edits_is_not_analysed_one_by_one() {
    let mut client = Client::editing(&large_corpus());
    (0..50).for_each(|n| client.change(URI, json!([edit((0, 0), (0, 0), &format!("w{n} < v0\n"))])));
    // The library answers this itself, so the reply shows that the message loop is free.
    let unknown = client.ask("abgram/unknown", json!({}));
    assert_eq!(client.reply(unknown)["error"]["code"], -32601);
    assert_eq!(client.faults(URI), []);
    assert!(client.published(URI).count() < 50);
}

#[test]
fn a_cancelled_request_gets_one_reply() {
    let mut client = Client::full();
    client.answers = false;
    client.open(URI, &large_corpus());
    let slow = client.ask("textDocument/hover", at(URI, 0, 1));
    client.notify("$/cancelRequest", json!({"id": slow}));
    let reply = client.reply(slow);
    assert!(reply["error"]["code"] == -32800 || reply.get("result").is_some(), "{reply}");
    [slow, 999].into_iter().for_each(|id| client.notify("$/cancelRequest", json!({"id": id})));
    assert!(client.hover_text(URI, 0, 1).contains("d0 : "));
    for id in client.heard.iter().filter_map(|message| message.get("id").cloned()).collect::<Vec<_>>() {
        client.send(json!({"id": id, "result": null}));
    }
    client.shut_down();
}

#[test]
fn unanswered_requests_block_nothing() {
    let mut client = Client::full();
    client.answers = false;
    client.open(URI, CONFLICT);
    let edit_and_hover = |n| {
        client.change(URI, json!([edit((0, 0), (0, 0), &format!("w{n} < walks\n"))]));
        client.ask("textDocument/hover", at(URI, 0, 0))
    };
    for (n, id) in (0..300).map(edit_and_hover).collect::<Vec<_>>().into_iter().enumerate() {
        assert!(text(&client.reply(id)["result"]["contents"]["value"]).contains(&format!("w{n} : ")));
    }
    client.shut_down();
}

#[test]
fn a_bad_document_harms_no_other() {
    let example =
        "%type vp = np\\t\nJohn, \"é\" : np, _\n(every > (old man : n)) > walks@1 # 𝔸\n? (a\n  b) : _/vp\n* a < b";
    let mut client = Client::editing(CONFLICT);
    for (end, _) in example.char_indices() {
        let uri = format!("untitled:{end}");
        client.open(&uri, &example[..end]);
        assert!(client.faults(&uri).iter().all(|(code, _)| code != "internal"), "{}", &example[..end]);
        client.close(&uri);
    }
    let deep = [format!("a : {}", "(".repeat(100_000)), format!("a : b{}", "/b".repeat(100_000)), "(".repeat(100_000)];
    for (index, text) in deep.iter().enumerate() {
        let uri = format!("untitled:deep{index}");
        client.open(&uri, text);
        assert_eq!(client.faults(&uri), fault("limit", 0));
    }
    assert!(client.hover_text(URI, 0, 8).contains("walks : "));
}

#[test]
fn the_stdio_flag_is_accepted() {
    for arguments in [&["lsp"][..], &["lsp", "--stdio"]] {
        let reply = Client::spawn(arguments).request("initialize", json!({"capabilities": {}}));
        assert_eq!(reply["serverInfo"]["name"], "abgram");
    }
}

#[test]
fn the_process_ends_with_the_right_code() {
    let busy = || Client::editing(&large_corpus().replace(['<', '>', '(', ')'], ""));
    busy().shut_down();

    let mut client = busy();
    client.send(json!({"id": 77, "method": "shutdown"}));
    assert_eq!(client.reply(77).get("result"), Some(&Value::Null));
    client.send(json!({"method": "exit"}));
    assert_eq!(client.exit_code(), Some(0));

    let mut client = busy();
    client.send(json!({"method": "exit"}));
    assert_eq!(client.exit_code(), Some(1));

    let mut client = busy();
    client.close_input();
    assert_eq!(client.exit_code(), Some(1));
}
