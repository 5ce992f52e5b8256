//! What the protocol demands, and what editors send that it does not allow.

use serde_json::json;

use crate::client::{Client, URI, folder, text, uri_of};

#[test]
fn an_optional_request_is_refused_and_not_ignored() {
    let mut client = Client::full();
    client.notify("$/unknown", json!({}));
    let id = client.ask("$/unknown", json!({}));
    assert_eq!(client.reply(id)["error"]["code"], -32601);
    client.shut_down();
}

#[test]
fn a_uri_need_not_be_fully_encoded() {
    let (_folder, path) = folder();
    let path = path.join("[é] x");
    std::fs::create_dir(&path).unwrap();
    std::fs::write(path.join("used.abg"), "John : np").unwrap();
    let root = uri_of(path.parent().unwrap()) + "/[é] x";
    let mut client = Client::spawn(&["lsp"]);
    let folders = json!([{"uri": root, "name": "x"}]);
    client.request("initialize", json!({"rootUri": root, "workspaceFolders": folders, "capabilities": {}}));
    let uri = root + "/main.abg";
    client.open(&uri, "%use \"used.abg\"\nJohn < walks\n");
    assert!(client.hover_text(&uri, 1, 8).contains("walks : np\\t"));
    client.until(|client| client.published(&uri_of(&path.join("main.abg"))).next().map(drop));
}

#[test]
fn a_hover_comes_in_the_format_that_the_client_lists_first() {
    for formats in [["plaintext", "markdown"], ["markdown", "plaintext"]] {
        let mut client = Client::with(json!({"textDocument": {"hover": {"contentFormat": formats}}}));
        client.open(URI, "a < b");
        assert_eq!(client.hover(URI, 0, 0)["contents"]["kind"], formats[0]);
    }
}

#[test]
fn a_client_that_knows_only_commands_is_offered_only_those() {
    let mut client = Client::with(json!({"textDocument": {"codeAction": {}}}));
    assert_eq!(client.offer["capabilities"]["codeActionProvider"], true);
    let (_folder, path) = folder();
    let uri = uri_of(&path.join("main.abg"));
    client.open(&uri, "a < b\nb > a");
    let actions = client.actions(&uri, (1, 0));
    assert_eq!(actions.iter().map(|action| text(&action["command"])).collect::<Vec<_>>(), ["abgram.writeGrammar"]);
}

#[test]
fn a_used_file_keeps_its_warning_when_it_is_opened_under_another_spelling() {
    let (_folder, path) = folder();
    let (main, used) = (uri_of(&path.join("main.abg")), uri_of(&path.join("é.abg")));
    std::fs::write(path.join("é.abg"), "walks > John").unwrap();
    let mut client = Client::full();
    client.open(&main, "%use \"é.abg\"\nJohn < walks\nMary < walks\n");
    client.diagnostics(&main);
    let as_neovim_spells_it = used.replace("%C3%A9", "%c3%a9");
    client.open(&as_neovim_spells_it, "walks > John");
    assert_eq!(client.faults(&as_neovim_spells_it), [("not-learnable".into(), 0)]);
    client.change(&main, json!([]));
    client.until(|client| client.published(&used).nth(1).map(drop));
    assert!(client.published(&used).all(|params| params["diagnostics"] != json!([])));
}

#[test]
fn every_trace_level_is_accepted() {
    for level in ["off", "messages", "compact", "verbose"] {
        let mut client = Client::spawn(&["lsp"]);
        let offer = client.request("initialize", json!({"capabilities": {}, "trace": level}));
        assert_eq!(offer["serverInfo"]["name"], "abgram");
        client.notify("$/setTrace", json!({"value": level}));
        client.shut_down();
    }
}
